impl Model {
    /// The model of `processor`, if it has one.
    pub fn of(processor: Processor) -> Option<Self> {
        MODELS[processor as usize]
    }

    /// What `opcode` costs, whatever its operands are.
    ///
    /// # Errors
    ///
    /// If the model does not tell, or if it takes [`resolve`](Self::resolve) to tell.
    pub fn timing(self, opcode: Opcode) -> Result<Timing, NoTiming> {
        self.__follow(opcode, &|_| Err(NoTiming::Variant))
    }

    /// What one `instruction` with this opcode costs. It is asked only if the model has variants.
    ///
    /// # Errors
    ///
    /// If the model does not tell, or a hook has no answer.
    pub fn resolve(
        self,
        opcode: Opcode,
        instruction: &(impl Hooks + ?Sized),
    ) -> Result<Timing, NoTiming> {
        self.__follow(opcode, &|hook| {
            __holds(instruction, hook, opcode).map_err(NoTiming::UnsupportedHook)
        })
    }

    /// The stages of `opcode`, in a model of LLVM's older kind. Most of those have no timings.
    pub fn itinerary(self, opcode: Opcode) -> Option<Itinerary> {
        ITINERARIES.get(self.__itinerary(opcode).checked_sub(1)?).copied()
    }

    fn __follow(
        self,
        opcode: Opcode,
        holds: &dyn Fn(usize) -> Result<bool, NoTiming>,
    ) -> Result<Timing, NoTiming> {
        let mut row = self.__entry(opcode);
        loop {
            row = match ENTRIES[row] {
                Entry::Undescribed => return Err(NoTiming::Undescribed),
                Entry::Unsupported => return Err(NoTiming::Unsupported),
                Entry::UnknownLatency => return Err(NoTiming::UnknownLatency),
                Entry::Fixed(costs) => return Ok(Timing { model: self, costs }),
                Entry::Choice(hook, then, otherwise) => {
                    (if holds(hook as usize)? { then } else { otherwise }) as usize
                }
            };
        }
    }
}

/// What an instruction costs in a [`Model`].
///
/// Its writes and its reads are each counted from 0, in the order in which the model lists them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Timing {
    model: Model,
    costs: Costs,
}

impl Timing {
    /// The cycles until all its results are ready.
    pub fn latency(self) -> usize {
        self.write_latencies().max().unwrap_or(0)
    }

    /// The cycles until each result is ready.
    pub fn write_latencies(self) -> impl ExactSizeIterator<Item = usize> + Clone {
        WRITES[self.costs.2 as usize].iter().map(|write| write.0 as usize)
    }

    /// The cycles from its start to that of `reader`, whose `read` takes the result of this one's
    /// `write`. That is the write's latency, less any `ReadAdvance`. `None` if there is no such write.
    pub fn operand_latency(self, write: usize, reader: Timing, read: usize) -> Option<usize> {
        let &Write(latency, names) = WRITES[self.costs.2 as usize].get(write)?;
        let applies = |it: &&Advance| {
            it.0 as usize == read && it.1.map_or(true, |name| names.contains(&name))
        };
        let advance = ADVANCES[reader.costs.4 as usize].iter().find(applies).map_or(0, |it| it.2);
        Some(latency.saturating_add_signed(-advance) as usize)
    }

    /// How many micro-ops it is.
    pub fn micro_ops(self) -> usize {
        self.costs.0 as usize
    }

    /// The resources that it keeps busy. One that it names also counts for its
    /// [`parent`](Resource::parent), and for each group that takes it in.
    pub fn usages(self) -> &'static [Usage] {
        USAGES[self.costs.3 as usize]
    }

    /// The cycles for each, in a long run of independent ones: what the scarcest resource allows, or
    /// the issue width if it uses none.
    pub fn reciprocal_throughput(self) -> f64 {
        let busy = self.usages().iter().filter(|usage| usage.cycles() > 0);
        let cycles =
            busy.map(|usage| usage.cycles() as f64 / usage.resource().units().max(1) as f64);
        cycles
            .reduce(f64::max)
            .unwrap_or(self.micro_ops() as f64 / self.model.issue_width().max(1) as f64)
    }

    /// Whether it must be the first of those that are dispatched together.
    pub fn begins_group(self) -> bool {
        self.costs.1 & 1 != 0
    }

    /// Whether it must be the last of them.
    pub fn ends_group(self) -> bool {
        self.costs.1 & 2 != 0
    }

    /// Whether it can retire before earlier instructions.
    pub fn retires_out_of_order(self) -> bool {
        self.costs.1 & 4 != 0
    }
}

impl ::core::fmt::Debug for Timing {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.debug_struct("Timing")
            .field("latency", &self.latency())
            .field("micro_ops", &self.micro_ops())
            .field("usages", &self.usages())
            .finish_non_exhaustive()
    }
}

/// When an instruction keeps one unit of a resource busy, in cycles from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Usage(Resource, u32, u32);

impl Usage {
    /// The resource, which may be a group.
    pub const fn resource(self) -> Resource {
        self.0
    }

    /// The first cycle in which it is busy.
    pub const fn acquire_at(self) -> usize {
        self.1 as usize
    }

    /// The first cycle in which it is free again.
    pub const fn release_at(self) -> usize {
        self.2 as usize
    }

    /// For how long it is busy.
    pub const fn cycles(self) -> usize {
        self.release_at() - self.acquire_at()
    }
}

/// Why a model gives no [`Timing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoTiming {
    /// It says nothing of the instruction, or has only an [`Itinerary`] for it.
    Undescribed,
    /// It says that its processors lack the instruction.
    Unsupported,
    /// It gives a result a negative latency, which stands for one that is not known.
    UnknownLatency,
    /// The timing depends on more than the opcode. Call [`Model::resolve`].
    Variant,
    /// The timing depends on this method of [`Hooks`], which gave no answer.
    UnsupportedHook(&'static str),
    #[doc(hidden)]
    __Future,
}

impl ::core::fmt::Display for NoTiming {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        match self {
            NoTiming::Unsupported => f.write_str("the processor lacks this instruction"),
            NoTiming::UnknownLatency => f.write_str("the latency of this instruction is not known"),
            NoTiming::Variant => f.write_str("the timing depends on more than the opcode"),
            NoTiming::UnsupportedHook(hook) => write!(f, "unsupported: `{}` gave no answer", hook),
            _ => f.write_str("the model has no timing for this instruction"),
        }
    }
}

impl ::core::error::Error for NoTiming {}

/// The way of an instruction through a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Itinerary(Option<u16>, &'static [Stage], &'static [i32]);

impl Itinerary {
    /// How many micro-ops it is, unless that depends on its operands.
    pub fn micro_ops(self) -> Option<usize> {
        self.0.map(usize::from)
    }

    /// In the order in which they start.
    pub const fn stages(self) -> &'static [Stage] {
        self.1
    }

    /// For each operand, the cycle in which it is written or read.
    pub const fn operand_cycles(self) -> &'static [i32] {
        self.2
    }

    /// The cycles until it has left every stage.
    pub fn latency(self) -> usize {
        self.1.iter().map(|stage| stage.start() + stage.cycles()).max().unwrap_or(0)
    }
}

/// A stretch of an [`Itinerary`], for which an instruction takes one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage(u32, u16, bool, &'static [FuncUnit]);

impl Stage {
    /// In cycles from the start of the instruction.
    pub const fn start(self) -> usize {
        self.0 as usize
    }

    /// For how long it takes the unit.
    pub const fn cycles(self) -> usize {
        self.1 as usize
    }

    /// Whether it only reserves the unit, which other reservations can share.
    pub const fn is_reservation(self) -> bool {
        self.2
    }

    /// The units, of which any one will do.
    pub const fn units(self) -> &'static [FuncUnit] {
        self.3
    }
}

#[derive(Clone, Copy)]
enum Entry {
    Undescribed,
    Unsupported,
    UnknownLatency,
    Fixed(Costs),
    /// A hook, the entry if it holds, and the entry if not.
    Choice(u32, u32, u32),
}

/// The micro-ops, the flags, and rows of `WRITES`, `USAGES` and `ADVANCES`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Costs(u32, u8, u32, u32, u32);

/// The latency of a result, and the numbers by which an `Advance` knows it.
struct Write(u32, &'static [u32]);

/// A read, the write that it gets early or else every one, and by how many cycles.
struct Advance(u32, Option<u32>, i32);
