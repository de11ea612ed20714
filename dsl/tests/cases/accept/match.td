// !match takes POSIX extended regular expressions, with back-references.
class Try<string pattern> {
  list<string> Matches = !filter(s, ["", "abab", "abba", "a-b", "x9 y", "d"], !match(s, pattern));
}
def Anchored : Try<"^(ab|ba){2}$">;
def Classes : Try<"[[:digit:]][[:space:]][^a-c]">;
def NoShorthand : Try<"\\d">;
def Named : Try<"a[[.hyphen.]]">;
def WordStart : Try<"[[:<:]]b">;
def Repeated : Try<"(..)\\1">;
def Mirrored : Try<"^(.)(.)\\2\\1$">;
def Optional : Try<"^x?.*$">;
