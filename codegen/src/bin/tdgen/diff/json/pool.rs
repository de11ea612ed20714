//! Lends caches and buffers to threads, so that they outlive one piece of work.

use std::sync::Mutex;

use crate::diff::side::unlocked;

#[derive(Default)]
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    pub fn take(&self) -> T {
        unlocked(&self.0).pop().unwrap_or_default()
    }

    pub fn give_back(&self, item: T) {
        unlocked(&self.0).push(item);
    }

    /// Which item `work` gets depends on timing, so its result must not.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut item = self.take();
        let result = work(&mut item);
        self.give_back(item);
        result
    }

    pub fn for_each(&self, visit: impl FnMut(&mut T)) {
        unlocked(&self.0).iter_mut().for_each(visit);
    }
}
