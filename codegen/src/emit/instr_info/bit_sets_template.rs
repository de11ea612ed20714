/// A set of the variants of one enum. Its methods are called by their paths, since a predicate can be
/// a method of `Features` too.
macro_rules! __bit_set {
    ($(#[$doc:meta])* $set:ident of $member:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(unused, clippy::all, clippy::pedantic)]
        pub struct $set([u64; $member::ALL.len() / 64 + 1]);

        #[allow(unused, bindings_with_variant_name, clippy::all, clippy::pedantic)]
        const _: () = {
            impl $set {
                /// The set with no member.
                pub const EMPTY: Self = Self([0; $member::ALL.len() / 64 + 1]);

                /// Whether it has `member`.
                #[inline]
                pub const fn contains(&self, member: $member) -> bool {
                    self.0[member as usize / 64] >> (member as usize % 64) & 1 == 1
                }

                /// Whether it has each of `members`.
                pub fn contains_all(&self, members: &[$member]) -> bool {
                    members.iter().all(|&member| Self::contains(self, member))
                }

                /// Adds just `member`.
                pub fn insert(&mut self, member: $member) {
                    self.0[member as usize / 64] |= 1 << (member as usize % 64);
                }

                /// Removes just `member`.
                pub fn remove(&mut self, member: $member) {
                    self.0[member as usize / 64] &= !(1 << (member as usize % 64));
                }

                /// Its members, in order.
                pub fn iter(self) -> impl Iterator<Item = $member> {
                    let all = $member::ALL.iter().copied();
                    all.filter(move |&member| Self::contains(&self, member))
                }
            }

            impl Default for $set {
                fn default() -> Self {
                    Self::EMPTY
                }
            }

            impl Extend<$member> for $set {
                fn extend<I: IntoIterator<Item = $member>>(&mut self, members: I) {
                    members.into_iter().for_each(|member| Self::insert(self, member));
                }
            }

            impl ::core::iter::FromIterator<$member> for $set {
                fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                    let mut set = Self::EMPTY;
                    Extend::extend(&mut set, members);
                    set
                }
            }

            impl ::core::fmt::Debug for $set {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_set().entries(Self::iter(*self)).finish()
                }
            }
        };
    };
}

__bit_set! {
    /// The features that a subtarget has.
    Features of Feature
}

__bit_set! {
    /// The predicates that hold.
    Predicates of Predicate
}
