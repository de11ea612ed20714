// Conditional regions nest, and what they skip need not be TableGen.
#define FAST
#ifdef FAST // a comment may follow
  #ifndef SMALL
def FastAndLarge;
  #else
this is never read
  #endif
#else
#define SMALL
#endif
/* first */ #ifdef SMALL
def Small;
#endif
