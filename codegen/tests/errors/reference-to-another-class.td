// Flags: --gen-records --class Op --reference Op.Inverse
class Op<string inverse> { string Inverse = inverse; }
def JZ : Op<"Other">;
def Other;
