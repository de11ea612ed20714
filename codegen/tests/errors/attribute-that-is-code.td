// Flags: --gen-records --class Op --attribute #[a]fn
class Op<bits<8> number> { bits<8> Code = number; string Text = NAME; }

