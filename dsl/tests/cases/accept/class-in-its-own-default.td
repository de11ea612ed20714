// A class is used as a value in the default of its own argument, before it has any.
class Node<list<Node> next = [Node<>]> { list<Node> Next = next; }
