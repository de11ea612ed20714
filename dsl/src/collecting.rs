//! Collects an iterator into a `Vec` with a plain loop.
//!
//! Each `collect` of the standard library compiles to about twenty functions, which only an optimiser
//! removes. Those would be an eighth of what a build script has to compile.

/// The ways to call `collect` that give a `Vec`.
#[allow(clippy::while_let_on_iterator, reason = "`for` compiles one more function")]
pub trait Collect: Iterator + Sized {
    /// All items.
    fn collect_vec(mut self) -> Vec<Self::Item> {
        let mut items = Vec::with_capacity(self.size_hint().0);
        while let Some(item) = self.next() {
            items.push(item);
        }
        items
    }

    /// All items, or the first error.
    ///
    /// # Errors
    ///
    /// If an item is one. No later item is made.
    fn try_collect_vec<T, E>(mut self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut items = Vec::new();
        while let Some(item) = self.next() {
            items.push(item?);
        }
        Ok(items)
    }
}

impl<I: Iterator> Collect for I {}
