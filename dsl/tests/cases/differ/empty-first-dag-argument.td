// Empty brackets cannot be a slice of the operator, so they are its first argument.
def op;
def A {
  dag Bits = (op {}, 1);
  dag List = (op []<int>, 1);
}
