// Flags: --gen-records --class Op --derive Display;fn
class Op<bits<8> number> { bits<8> Code = number; string Text = NAME; }

