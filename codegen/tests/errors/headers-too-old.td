// Flags: --gen-register-info
// Up to LLVM 16, a value type does not say what kind it is.
class ValueType { string Namespace = "MVT"; int Size = 0; int Value = 0; }
class RegisterClass;
