//! The descriptions in `td/`, compiled. All the files of one size share a module, as a user's may.

#![no_std]

mod hooks;

/// What a predicate of `td/sched.td` asks of an instruction.
pub trait Shape {
    /// How many registers it names.
    fn count(&self) -> usize;
}

macro_rules! generated {
    ($size:literal: $($name:literal),*) => {
        $(include!(concat!(env!("OUT_DIR"), "/", $size, "/", $name, ".rs"));)*
    };
}

/// As `match` code.
pub mod small {
    generated!("small": "fields", "names", "tables", "intrinsics");

    /// Apart, since it has its own `ValueType`.
    pub mod machine {
        generated!("small": "machine");
    }

    /// Another machine.
    pub mod memory {
        generated!("small": "memory");
    }

    /// The machine that `tests/oracle` runs.
    pub mod oracle {
        generated!("small": "oracle");
    }

    /// Patterns with conditions that are easily lost.
    pub mod conditions {
        generated!("small": "conditions");
    }

    /// Calling conventions.
    pub mod calls {
        generated!("small": "calling_conv");
    }

    /// Relations between instructions.
    pub mod related {
        generated!("small": "mappings");
    }

    /// Scheduling models.
    pub mod timed {
        generated!("small": "sched");
    }

    /// A selector that explains itself.
    pub mod explained {
        generated!("small": "why_not");
    }

    /// Tables with every option.
    pub mod options {
        generated!("small": "options");
    }
}

/// As packed data.
pub mod packed {
    generated!("packed": "fields", "names", "tables", "intrinsics");

    /// Apart, since it has its own `ValueType`.
    pub mod machine {
        generated!("packed": "machine");
    }

    /// Another machine.
    pub mod memory {
        generated!("packed": "memory");
    }

    /// The machine that `tests/oracle` runs.
    pub mod oracle {
        generated!("packed": "oracle");
    }

    /// Patterns with conditions that are easily lost.
    pub mod conditions {
        generated!("packed": "conditions");
    }

    /// Calling conventions.
    pub mod calls {
        generated!("packed": "calling_conv");
    }

    /// Relations between instructions.
    pub mod related {
        generated!("packed": "mappings");
    }

    /// Scheduling models.
    pub mod timed {
        generated!("packed": "sched");
    }

    /// A selector that explains itself.
    pub mod explained {
        generated!("packed": "why_not");
    }

    /// Tables with every option.
    pub mod options {
        generated!("packed": "options");
    }
}

/// Only the registers of a machine.
pub mod registers {
    generated!("alone": "registers");
}

/// Its instructions too, and a class whose name is taken.
pub mod instructions {
    generated!("alone": "instructions");
}

/// A legalizer, and the predicates that it names.
pub mod rules {
    generated!("alone": "legalizer");
}

/// A machine that has the classes of conventions, mappings and models, and no def of them.
pub mod untuned {
    generated!("alone": "untuned");
}

/// Conventions and models in LLVM's style, with their hooks unwritten.
pub mod llvm_tuned {
    generated!("alone": "llvm_tuned");
}

/// A machine with nothing in it.
pub mod bare {
    generated!("alone": "bare");
}

/// Assemblers and disassemblers.
#[deny(warnings)]
pub mod machine_code {
    macro_rules! modules {
        ($($name:ident: $summary:literal,)*) => {
            $(#[doc = $summary] pub mod $name {
                include!(concat!(env!("OUT_DIR"), "/mc/", stringify!($name), ".rs"));
            })*
        };
    }

    modules! {
        byte: "Big-endian, with one to three bytes an instruction.",
        printer: "The same with only `--gen-mc-inst`.",
        encoder: "The same with only `--gen-emitter`.",
        decoder: "The same with only `--gen-disassembler`.",
        parser: "The same with only `--gen-asm-matcher`.",
        wide: "Up to 128 bits an instruction.",
        riscv: "That of `examples/riscv`.",
        lowering: "With a selector.",
        corners: "With what is rare in a description.",
        llvm_bare: "A back end in LLVM's style, with its hooks unwritten.",
        llvm_declared: "The same with their meanings.",
        manual: "That which `docs/machine-code.md` starts with.",
    }
}

/// Declares the tests once for each size, which must give the same answers.
#[macro_export]
macro_rules! for_both_sizes {
    (in $module:ident; $($test:item)*) => {
        $crate::for_both_sizes!(@ [$module::] $($test)*);
    };
    (@ [$($path:tt)*] $($test:item)*) => {
        mod small {
            use $crate::small::$($path)* *;
            $($test)*
        }
        mod packed {
            use $crate::packed::$($path)* *;
            $($test)*
        }
    };
    ($($test:item)*) => {
        $crate::for_both_sizes!(@ [] $($test)*);
    };
}
