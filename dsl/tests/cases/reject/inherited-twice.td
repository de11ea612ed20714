// A class is inherited twice.
class Base; class Derived : Base;
def A : Derived, Base;
