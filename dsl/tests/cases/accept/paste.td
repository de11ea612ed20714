// `#` joins strings or lists. On its right, and in a record's name, a global name is plain text.
defvar suffix = "_global";
def Unit;
class Label<string stem, int n> { string Text = stem # "." # n # suffix # Unit; list<int> Both = [n] # [2]; }
def Plain # suffix : Label<"v", 1> { string Trailing = "end" #; string Left = suffix # 0b11; }
foreach n = [1] in def "R" # n # !add(n, 1);
