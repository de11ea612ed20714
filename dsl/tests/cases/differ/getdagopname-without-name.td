// The operator has no name, so the result is `?`.
def add;
def A { list<string> Names = [!getdagopname((add 1))]; }
