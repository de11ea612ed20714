// An operator is misspelt.
defvar a = !strconcatt("a", "b");
