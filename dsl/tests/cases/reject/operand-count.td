// An operator has too few operands.
defvar a = !if(1, 2);
