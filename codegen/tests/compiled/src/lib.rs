//! The descriptions in `td/`, compiled. All the files of one size share a module, as a user's may.

#![no_std]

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

/// A machine with nothing in it.
pub mod bare {
    generated!("alone": "bare");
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
