// Flags: --gen-records --class Op --doc Op.Txt
class Op<bits<8> number> { bits<8> Code = number; string Text = NAME; }

