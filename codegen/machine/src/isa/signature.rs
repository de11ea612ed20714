//! An instruction's operands: its `outs`, its `ins`, and the `Constraints` between them.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, DagArg, Error, Field, Record};

use super::{Schema, misuse, misuse_of, optional, release};

const OPERAND_CLASSES: [&str; 5] =
    ["DAGOperand", "Operand", "RegisterClass", "PointerLikeRegClass", "unknown_class"];

pub struct Signature<'a> {
    /// The `outs`, and then the `ins`.
    pub operands: Vec<Operand<'a>>,
    output_count: usize,
    /// Any `outs` beyond these have defaults, so a pattern gives them as it does `ins`.
    result_count: usize,
    pub is_variadic: bool,
    /// Positions of machine operands: an input, and the output that it is tied to.
    pub ties: Vec<(usize, usize)>,
    pub early_clobbers: Vec<usize>,
}

pub struct Operand<'a> {
    pub name: &'a str,
    pub def: Record<'a>,
    /// The machine operands that it is made of. With none, it is one itself.
    pub parts: Vec<Part<'a>>,
    /// The position of its first machine operand.
    pub position: usize,
    pub default: Option<Dag<'a>>,
}

pub struct Part<'a> {
    pub def: Record<'a>,
    /// What the operand's own def calls it.
    pub name: Option<&'a str>,
    /// What the instruction calls it, as in `(ins (address $base, $offset):$at)`.
    pub alias: Option<&'a str>,
}

impl Operand<'_> {
    pub fn end(&self) -> usize {
        self.position + self.width()
    }

    /// How many machine operands it is.
    pub fn width(&self) -> usize {
        self.parts.len().max(1)
    }

    /// Its own name, and those that the instruction gives its parts.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| part.alias).chain([self.name])
    }

    fn check_default(&self) -> Result<(), Error> {
        let (name, width) = (self.def.name(), self.width());
        match self.default.map(|default| default.args().len()) {
            Some(count) if count != width => Err(misuse(
                self.def.require_field("DefaultOps")?,
                format!("`{name}` needs one default for each of its parts: {width}, not {count}"),
            )),
            _ => Ok(()),
        }
    }
}

impl<'a> Signature<'a> {
    pub fn read(instruction: Record<'a>, schema: Schema) -> Result<Self, Error> {
        let mut signature = Signature {
            operands: Vec::new(),
            output_count: 0,
            result_count: 0,
            is_variadic: false,
            ties: Vec::new(),
            early_clobbers: Vec::new(),
        };
        signature.add_list(instruction.require_field("OutOperandList")?, "outs")?;
        signature.output_count = signature.operands.len();
        let last_result = signature.operands.iter().rposition(|operand| operand.default.is_none());
        signature.result_count = last_result.map_or(0, |last| last + 1);
        signature.add_list(instruction.require_field("InOperandList")?, "ins")?;
        // LLVM's back ends have defaults of another length, which their C++ puts right.
        if !schema.is_llvm() {
            signature.operands.iter().try_for_each(Operand::check_default)?;
        }
        if let Some(field) = instruction.field("Constraints") {
            let text = field.get::<Option<&str>>()?.unwrap_or_default();
            for constraint in text.split(',').map(str::trim).filter(|text| !text.is_empty()) {
                signature.add_constraint(field, constraint)?;
            }
        }
        Ok(signature)
    }

    pub fn outputs(&self) -> &[Operand<'a>] {
        &self.operands[..self.output_count]
    }

    pub fn results(&self) -> std::slice::Iter<'_, Operand<'a>> {
        self.operands[..self.result_count].iter()
    }

    pub fn inputs(&self) -> &[Operand<'a>] {
        &self.operands[self.result_count..]
    }

    /// The operand called `name`, or an error at `field`.
    pub fn named(&self, name: &str, field: Field<'a>) -> Result<&Operand<'a>, Error> {
        self.operands.iter().find(|operand| operand.name == name).ok_or_else(|| {
            let (field_name, owner) = (field.name(), field.record().name());
            let error = misuse_of(
                field,
                Some(&format!("${name}")),
                format!("`{field_name}` has `${name}`, which is no operand of `{owner}`"),
            );
            let names = self.operands.iter().map(|operand| operand.name);
            match tdgen_dsl::closest_name(name, names) {
                Some(closest) => error.with_help(format!("did you mean `${closest}`?")),
                None => error,
            }
        })
    }

    fn add_list(&mut self, field: Field<'a>, head: &str) -> Result<(), Error> {
        let list: Dag = field.get()?;
        if list.operator().to().map(Record::name) != Some(head) {
            return Err(misuse(field, format!("`{}` must start with `{head}`", field.name())));
        }
        for arg in list.args() {
            if arg.value().to().map(Record::name) == Some(release::MORE_OPERANDS) {
                self.is_variadic = true;
                continue;
            }
            let operand = operand(field, arg, self.operands.last().map_or(0, Operand::end))?;
            let mut taken: Vec<&str> = self.operands.iter().flat_map(Operand::names).collect_vec();
            for name in operand.names() {
                if taken.contains(&name) {
                    let message = format!("two operands are called `${name}`");
                    return Err(misuse_of(field, Some(&format!("${name}")), message));
                }
                taken.push(name);
            }
            self.operands.push(operand);
        }
        Ok(())
    }

    fn add_constraint(&mut self, field: Field<'a>, text: &str) -> Result<(), Error> {
        let wrong = || {
            misuse_of(field, Some(text), format!("`{text}` is not a constraint"))
                .with_help("write `$a = $b` or `@earlyclobber $a`")
        };
        let position = |word: &str| {
            self.position_of(word.trim().strip_prefix('$').ok_or_else(wrong)?.trim(), field)
        };
        let refuse = |reason: &str| Err(misuse_of(field, Some(text), format!("`{text}` {reason}")));
        if let Some(word) = text.strip_prefix("@earlyclobber") {
            let clobbered = position(word)?;
            if self.is_constrained(clobbered) {
                return refuse("is about an operand that has a constraint already");
            }
            self.early_clobbers.push(clobbered);
            return Ok(());
        }

        let (left, right) = text.split_once('=').ok_or_else(wrong)?;
        let (left, right) = (position(left)?, position(right)?);
        let (output, input) = (left.min(right), left.max(right));
        let first_input = self.outputs().last().map_or(0, Operand::end);
        if input == output {
            return refuse("ties an operand to itself");
        } else if output >= first_input {
            return refuse("ties two inputs, but a tie joins an input and an output");
        } else if input < first_input {
            return refuse("ties two outputs, but a tie joins an input and an output");
        } else if self.is_constrained(input) {
            return refuse("ties an input that has a constraint already");
        } else if self.ties.iter().any(|&(_, tied)| tied == output) {
            return refuse("ties an output that is tied already");
        }
        self.ties.push((input, output));
        Ok(())
    }

    fn is_constrained(&self, position: usize) -> bool {
        self.early_clobbers.contains(&position)
            || self.ties.iter().any(|&(input, _)| input == position)
    }

    /// Of the machine operand `name`, `name.part`, or a part that has `name` as its alias.
    fn position_of(&self, name: &str, field: Field<'a>) -> Result<usize, Error> {
        let part_where = |operand: &Operand<'a>, holds: &dyn Fn(&Part<'a>) -> bool| {
            Some(operand.position + operand.parts.iter().position(holds)?)
        };
        let aliased = |operand| part_where(operand, &|part| part.alias == Some(name));
        match (self.operands.iter().find_map(aliased), name.split_once('.')) {
            (Some(position), _) => Ok(position),
            (None, None) => {
                let operand = self.named(name, field)?;
                if operand.width() > 1 {
                    let message =
                        format!("`${name}` has several parts, and a constraint takes one");
                    return Err(misuse(field, message).with_help(format!("write `${name}.part`")));
                }
                Ok(operand.position)
            }
            (None, Some((whole, wanted))) => {
                part_where(self.named(whole, field)?, &|part| part.name == Some(wanted))
                    .ok_or_else(|| misuse(field, format!("`${whole}` has no part `{wanted}`")))
            }
        }
    }
}

fn operand<'a>(field: Field<'a>, arg: DagArg<'a>, position: usize) -> Result<Operand<'a>, Error> {
    let aliases = arg.value().to::<Dag>();
    let def = aliases.map_or(arg.value(), Dag::operator).to::<Record>();
    let is_operand = |def: &Record| OPERAND_CLASSES.iter().any(|class| def.is_subclass_of(class));
    let Some(def) = def.filter(is_operand) else {
        let shown = def.map_or("this".to_owned(), |def| format!("`{}`", def.name()));
        return Err(misuse(field, format!("{shown} is neither an `Operand` nor a register class")));
    };
    let Some(name) = arg.name().filter(|name| !name.is_empty()) else {
        let class = def.name();
        return Err(misuse(field, format!("this `{class}` needs a name, as in `{class}:$a`")));
    };
    let part = |(index, part): (usize, DagArg<'a>)| {
        let wrong = || def.error(format!("each part of `{}` must be a def", def.name()));
        let alias = aliases.and_then(|aliases| aliases.arg(index)?.name());
        Ok::<_, Error>(Part { def: part.value().to().ok_or_else(wrong)?, name: part.name(), alias })
    };
    let parts = optional::<Dag>(def, "MIOperandInfo")?;
    if parts.is_some_and(|parts| parts.operator().to().map(Record::name) != Some("ops")) {
        let field = def.require_field("MIOperandInfo")?;
        return Err(misuse(field, "`MIOperandInfo` must start with `ops`"));
    }
    if let Some(aliases) = aliases {
        let width = parts.map_or(0, |parts| parts.args().len()).max(1);
        let is_bare_name = |arg: DagArg| arg.name().is_some() && arg.value().is_unset();
        if aliases.args().len() != width || !aliases.args().all(is_bare_name) {
            let message =
                format!("`${name}` needs one `$name` for each of its parts, {width} in all");
            return Err(misuse(field, message));
        }
    }
    let parts = parts.into_iter().flat_map(Dag::args);
    Ok(Operand {
        name,
        def,
        parts: parts.enumerate().map(part).try_collect_vec()?,
        position,
        default: optional::<Dag>(def, "DefaultOps")?.filter(|dag| dag.args().len() > 0),
    })
}
