defvar count = 0;
def Taken { int N = !cond(count : 0, true : !div(12, count)); }
def Tested { int N = !cond(!div(1, count) : 0, true : 1); }
def Only { int N = !cond(true : !div(2, count)); }
def Misspelt { int N = !cond(true : 1, false : cuont); }
class Open<bit b> { int N = !cond(b : 1, true : !div(3, count)); }
def Fine : Open<true>;
def Late : Open<false>;
