// Flags: --gen-records --class Op --discriminant Op.Code
class Op<bits<72> number> { bits<72> Code = number; }
def ADD : Op<0> { let Code{64} = 1; }
