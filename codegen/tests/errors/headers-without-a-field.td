// Flags: --gen-register-info
class ValueType { string Namespace = "MVT"; bit isOverloaded = false; }
class RegisterClass;
