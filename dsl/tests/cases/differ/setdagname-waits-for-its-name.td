// Only `?` clears a label. A name that is not known yet is waited for.
def add;
class Rename<dag d, string name> {
  dag Early = !setdagname((add 1:$a), 0, name);
  dag Late = !setdagname(d, 0, name);
  dag Cleared = !setdagname(d, "a", ?);
}
def Renamed : Rename<(add 1:$a), "b">;
