// Flags: --gen-records --class Op --discriminant Op.Code
class Op<bits<8> number> { bits<8> Code = number; string Text = NAME; }
def ADD : Op<?>;
