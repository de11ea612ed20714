include "padding.td"

// Each of these names is one that Rust, or the generated code, has a use for.
class Option {
  string Name = "field";
  int type = 1;
  int Self = 2;
  int ALL = 3;
  int isFP = 4;
  int is_fp = 5;
  int 3d = 6;
  int from_name = 7;
  int clone = 8;
}
def None : Option;
def self : Option;
def 2nd : Option;
def "" : Option;
def add_rr : Option;
def ADD_RR : Option;
def "a`b\n/// c" : Option;
foreach i = [-2, 2] in def Step # i : Option;
def : Option;

class Odd;
class ODD;
def Both : Odd, ODD;

class Quote<string text> { string Text = text; list<string> Texts = [text]; }
def Escapes : Quote<"\"\\\n\t*/ \\u{0} {}">;
def Placeholder : Quote<[{
static X: u8 = BULK_0;
}]>;
def Unicode : Quote<"é 中 🦀">;
def Spaces : Quote<!interleave(!listsplat(" ", 300), "")>;

foreach i = Padding in {
  def PadOption # i : Option;
  def PadQuote # i : Quote<"">;
}
