// Flags: --gen-records --class Regster
class Register;
