// Enough further rows that a table is packed, under the limit that `build/main.rs` sets.

#ifdef PADDED
defvar Padding = !range(700);
#else
#ifdef LIGHTLY_PADDED
defvar Padding = !range(100);
#else
defvar Padding = []<int>;
#endif
#endif
