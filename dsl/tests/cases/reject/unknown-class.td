// A parent is misspelt.
class Register;
def R0 : Regster;
