// An arm that would divide by zero waits inside !foreach too, and no element takes it.
def Shares { int Parts = 0; list<int> Each = !foreach(n, [Parts], !cond(!eq(n, 0) : 0, true : !div(12, Parts))); }
