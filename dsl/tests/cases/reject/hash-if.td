#if WIDE
def A;
#endif
