// An #ifdef has no #endif.
#ifdef WIDE
def A;
