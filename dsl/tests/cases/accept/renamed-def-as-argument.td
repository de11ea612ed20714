// Only the first copy keeps its number, so only there does the class wait for `NAME`.
class Tag<string name> { string Name = name; }
class Tagged { field Tag Own = Tag<NAME>; }
foreach i = 1...3 in def : Tagged;
