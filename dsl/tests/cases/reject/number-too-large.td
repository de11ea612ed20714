// A number needs more than 64 bits.
defvar a = 18446744073709551616;
