// POSIX lets a range start with the `-` that opens the brackets.
def Range {
  bit Inside = !match("0", "[--a]");
  bit Outside = !match("b", "[--a]");
}
