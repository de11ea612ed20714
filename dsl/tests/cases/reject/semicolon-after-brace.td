// A semicolon follows a body.
class A { int X; };
