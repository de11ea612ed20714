//! What `tdgen-tables` and `tdgen-machine` both need to read records. It may change in any release.
//!
//! With this apart, Cargo can compile those two at once. It also starts first on whatever the most
//! crates wait for, and this one puts the dependencies of `tdgen-dsl` ahead of syn.

#[doc(hidden)]
pub mod blame;
#[doc(hidden)]
pub mod fields;
#[doc(hidden)]
pub mod interner;
#[doc(hidden)]
pub mod intrinsic_names;
#[doc(hidden)]
pub mod numbered;
