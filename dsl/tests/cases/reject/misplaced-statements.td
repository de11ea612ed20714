// Statements stand where they cannot.
foreach n = [1] in class A;
if 1 then multiclass B { def a; }
multiclass C { defset list<A> S = {} }
multiclass D { deftype T = int; }
