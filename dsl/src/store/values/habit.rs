//! Tells which values are substituted so often that their results are worth recalling.

/// How often a value has been substituted and, once that is often, which plan recalls its results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Habit(u16);

impl Habit {
    /// It has no plan, and will get none.
    pub const UNPLANNED: Habit = Habit(0);
    pub(super) const NEW: Habit = Habit(1);
    const OFTEN: u16 = 32;

    /// `None` if there are too many plans.
    pub fn with_plan(index: usize) -> Option<Habit> {
        u16::try_from(index + usize::from(Habit::OFTEN) + 1).ok().map(Habit)
    }

    #[inline(always)]
    pub fn plan(self) -> Option<usize> {
        if self.0 > Habit::OFTEN { Some((self.0 - Habit::OFTEN - 1) as usize) } else { None }
    }

    /// Counts a substitution, and tells whether there is a plan or it is time to make one.
    #[inline(always)]
    pub(super) fn count(&mut self) -> bool {
        if self.0 >= Habit::OFTEN {
            return true;
        }
        self.0 += (self.0 != Habit::UNPLANNED.0) as u16;
        false
    }
}
