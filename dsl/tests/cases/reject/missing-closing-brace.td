// The mistake shows at the next keyword, though what follows it could be a field.
class A {
  int N = 1;

def B;
def C : A;
