// Every kind of literal, and comments.
/* Block comments /* nest */ too. */
def Numbers {
  list<int> Decimal = [0, 007, +4, -12, 9223372036854775807, 18446744073709551615,];
  int Hexadecimal = 0xfF;
  bits<4> Binary = 0b0101;
  list<bit> Truth = [true, false];
  int Unset = ?;
  int NeverSet;
}
def Texts {
  string Escapes = "tab\t quote\" apostrophe\' backslash\\";
  string Adjacent = "one" "two";
  code Code = [{ if (x) { return "\n"; } }];
  string CodeInString = [{a}}}];
  code StringInCode = "plain";
}
def 2ndName;
