// Variables are scoped by blocks and bodies, and inner ones shadow outer ones.
defvar size = 1;
class Local<int n> { defvar size = !add(n, 10); int Size = size; }
multiclass Block { defvar size = 2; def _a { int Size = size; } if 1 then { defvar size = 3; def _b { int Size = size; } } }
def InClass : Local<size>;
defm InBlock : Block;
def Global { int Size = size; }
