// Two defms make the same def.
multiclass Forms { def rr; }
defm ADD : Forms;
defm ADD : Forms;
