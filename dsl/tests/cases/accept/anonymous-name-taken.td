// A def has taken the name that a class used as a value then gets.
class Box; def anonymous_0;
defvar box = Box<>;
