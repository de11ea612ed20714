// `else` goes with the nearest `if`, and a condition may wait for a template argument.
if 1 then if 0 then def Wrong; else def Nearest;
multiclass Sized<int n> {
  if !lt(n, 0) then def _negative;
  else if n then { def _some; def _more; }
  else def _none;
}
foreach n = [-1, 0, 1] in defm S # !add(n, 1) : Sized<n>;
