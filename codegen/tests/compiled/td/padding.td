// Enough further rows that a table is packed.

#ifdef PADDED
defvar Padding = !range(700);
#else
defvar Padding = []<int>;
#endif
