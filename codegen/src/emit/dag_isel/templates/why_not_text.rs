impl ::core::fmt::Display for Explanation {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let has_misses = self.closest[0].is_some();
        let selected = Form::all().find(|form| Some(form.pattern()) == self.selected);
        match (selected, self.kind) {
            (Some(form), _) => ::core::write!(f, "{} is selected.", form)?,
            (None, Some(kind)) if has_misses => {
                ::core::write!(f, "No pattern matches this `{}`.", kind.name())?
            }
            (None, Some(kind)) => {
                ::core::write!(f, "No pattern has `{}` at its root.", kind.name())?
            }
            (None, None) => {
                f.write_str("No pattern matches, and `Dag::kind` gives the root no kind.")?
            }
        }
        if has_misses {
            f.write_str(" These came closest:")?;
        }
        self.misses().try_for_each(|miss| ::core::write!(f, "\n- {}", miss))
    }
}

impl ::core::fmt::Debug for Explanation {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        ::core::fmt::Display::fmt(self, f)
    }
}

impl ::core::fmt::Display for Form {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        ::core::write!(f, "{:?}{}", self.pattern(), origin_note(self.origin()))
    }
}

impl ::core::fmt::Display for Miss {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let value = ValueAt(self.path);
        ::core::write!(f, "{}: ", self.form)?;
        match self.reason {
            Reason::NoOperand => ::core::write!(f, "there is no {}", value),
            Reason::Node { wanted, found: Some(found) } => {
                ::core::write!(f, "{} is `{}`, not `{}`", value, found.name(), wanted.name())
            }
            Reason::Node { wanted, .. } => ::core::write!(f, "{} is no `{}`", value, wanted.name()),
            Reason::Type { wanted, found } => {
                let found = found.map_or("none", ValueType::name);
                ::core::write!(f, "the type of {} is `{}`, not `{}`", value, found, wanted.name())
            }
            Reason::Number { what, wanted, found: Some(found) } => {
                ::core::write!(f, "the {} of {} is {}, not {}", what, value, found, wanted)
            }
            Reason::Number { what, wanted, .. } => {
                ::core::write!(f, "{} is not the {} {}", value, what, wanted)
            }
            Reason::Differs { what, wanted, found } => {
                ::core::write!(f, "the {} of {} is `{}`, not `{}`", what, value, found, wanted)
            }
            Reason::Predicate(predicate) => write_needs(f, &[predicate]),
            Reason::Mode(mode) => {
                ::core::write!(f, "it is for the mode `{}`, and ", mode.name())?;
                write_needs(f, mode.predicates())
            }
            Reason::Hook(name) => {
                ::core::write!(f, "the hook `{}` refuses", name)?;
                if !self.path.is_empty() {
                    ::core::write!(f, " {}", value)?;
                }
                let is_unwritten =
                    (0..HOOK_COUNT).any(|hook| hook_name(hook) == name && hook_is_unwritten(hook));
                f.write_str(if is_unwritten { ", as it does until it is written" } else { "" })
            }
            Reason::Unanswered(method) => {
                ::core::write!(
                    f,
                    "`Dag::{}` gives `None` for {}, as it does until it is written",
                    method,
                    value
                )
            }
            Reason::CannotFold => {
                ::core::write!(
                    f,
                    "`Dag::can_fold` refuses {}, as it does until it is written",
                    value
                )
            }
            Reason::Other(words) => ::core::write!(f, "{} {}", value, words),
            Reason::Outranked(winner) => {
                let (ours, theirs) = (self.pattern().complexity(), winner.complexity());
                ::core::write!(
                    f,
                    "it matches, but is tried later; its complexity is {} against {}",
                    ours,
                    theirs
                )
            }
            Reason::__Future => Ok(()),
        }
    }
}

impl ::core::fmt::Debug for Miss {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        ::core::fmt::Display::fmt(self, f)
    }
}

fn write_needs(
    f: &mut ::core::fmt::Formatter<'_>,
    predicates: &[Predicate],
) -> ::core::fmt::Result {
    for (position, &predicate) in predicates.iter().enumerate() {
        let start = if position == 0 { "it needs" } else { ", and" };
        ::core::write!(
            f,
            "{} `{}`{}",
            start,
            predicate.name(),
            predicate_note(predicate as usize)
        )?;
    }
    Ok(())
}

/// The value at the end of a path.
struct ValueAt(&'static [usize]);

impl ::core::fmt::Display for ValueAt {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let Some((last, above)) = self.0.split_last() else { return f.write_str("the root") };
        ::core::write!(f, "operand {}", last)?;
        above.iter().rev().try_for_each(|index| ::core::write!(f, " of operand {}", index))
    }
}
