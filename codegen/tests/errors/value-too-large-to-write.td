// Flags: --gen-records --class Tree
def node;
class Tree { dag Shape = !foldl((node "a leaf, of which there are 2 to the power of 50"), !range(50), half, i, (node half, half)); }
def Full : Tree;
