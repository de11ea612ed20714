// Only outside a multiclass does `?` as a name make a def anonymous.
multiclass Forms { def ?; }
defm ADD : Forms;
