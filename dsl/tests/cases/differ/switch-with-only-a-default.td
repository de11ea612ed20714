// With no case, !switch gives its default.
class Mode<string name> { int Code = !switch(name, 9); }
def Any : Mode<"trap"> { string S = !switch(3, "else"); }
