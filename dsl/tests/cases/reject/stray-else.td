// An #else has no #ifdef.
#else
