// A string has an escape that the language lacks.
def A { string S = "\d"; }
