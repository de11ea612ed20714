//! The library, as a build script uses it. One program holds all these tests, since it is linked only once.

mod anonymous;
mod build_script;
mod generator;
mod hooks;
mod identifiers;
mod imports;
mod patterns;
mod prelude;
mod rustdoc;
mod threads;
