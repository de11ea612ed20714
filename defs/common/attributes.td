// Which attributes may be passed over. A `*` at the end stands for any text.
//
// A keyword is refused unless it is a `Hint` or the target honours it. An attribute in quotes is
// passed over unless it is a `Demand`, and then the same holds.

class Hint<string text> { string Text = text; }
class Demand<string text> { string Text = text; }

class Identifier<string text> { string Name = !subst("*", "", !subst("-", "_", !subst(".", "_", text))); }
multiclass Hints<list<string> texts> {
  foreach text = texts in def NAME # _ # Identifier<text>.Name : Hint<text>;
}

// Promises about a value, or about the memory that it points to.
defm Value : Hints<["allocalign", "allocptr", "captures", "dead_on_return", "dead_on_unwind",
                    "dereferenceable*", "elementtype", "immarg", "initializes", "noalias", "nocapture",
                    "noext", "nofpclass", "nonnull", "noundef", "range", "readnone", "readonly",
                    "returned", "sret", "writable", "writeonly"]>;

// Promises about a function. Nothing is moved, merged or unwound here.
defm Function : Hints<["allockind", "allocsize", "argmemonly", "convergent", "inaccessiblemem*", "memory",
                       "mustprogress", "nocallback", "nocreateundeforpoison", "nodivergencesource",
                       "noduplicate", "nofree", "nomerge", "norecurse", "noreturn", "nosync", "nounwind",
                       "null_pointer_is_valid", "speculatable", "uwtable", "vscale_range", "willreturn"]>;

// Wishes for an optimiser, or for passes that run before a backend.
defm Wish : Hints<["alwaysinline", "builtin", "cold", "disable_sanitizer_instrumentation", "hot",
                   "inlinehint", "minsize", "no_sanitize_*", "noinline", "nonlazybind", "nooutline",
                   "noprofile", "noredzone", "nosanitize_*", "optdebug", "optforfuzzing", "optnone",
                   "optsize", "sanitize_*", "skipprofile", "amdgpu-agpr-alloc",
                   "amdgpu-flat-work-group-size", "amdgpu-max-num-workgroups", "amdgpu-memory-bound",
                   "amdgpu-unsafe-fp-atomics", "amdgpu-wave-limiter"]>;

// What a symbol is anyway.
defm Symbol : Hints<["default", "dso_local", "dso_preemptable", "externally_initialized",
                     "local_unnamed_addr", "unnamed_addr"]>;

// Every target honours these, wherever they mean something to it.
defm Common : Hints<["align", "alignstack", "inreg", "nobuiltin", "signext", "zeroext"]>;

foreach text = ["nvvm.*", "amdgpu-*", "InitialPSInputAddr", "bss-section", "data-section",
                "relro-section", "rodata-section", "implicit-section-name", "fentry-call",
                "function-instrument", "instrument-function-*", "patchable-function*", "probe-stack",
                "split-stack", "trap-func-name", "zero-call-used-regs"] in
  def Demand_ # Identifier<text>.Name : Demand<text>;
