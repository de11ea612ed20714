// The NAME of an anonymous defm is not settled outside its defs.
multiclass Show { dump NAME; def _a; }
defm : Show;
