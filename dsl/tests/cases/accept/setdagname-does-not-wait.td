// `?` clears a label, and so does a name that is not known by the time the dag and the key are.
def add;
class Rename<dag d, string name> {
  dag Early = !setdagname((add 1:$a), 0, name);
  dag Late = !setdagname(d, 0, name);
  dag Cleared = !setdagname(d, "a", ?);
}
def Renamed : Rename<(add 1:$a), "b">;
