// Operators on lists are given what they cannot take.
defvar a = !head([]<int>);
defvar b = !listflatten([]<list<int>>);
defvar c = [];
defvar d = !range(0, 4, 0);
defvar e = !size(1);
defvar f = !foldl(0, [1], total, n, "text");
defvar g = [1]["first"];
