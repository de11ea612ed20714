//! Makes a kind of an operand's def: from its own declaration, or from what is said of LLVM's hooks.

use rustc_hash::FxHashSet;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Error, Record};

use super::conditions::ConditionId;
use super::kinds::{Kind, KindId, Name, Number, OperandHooks, Subject, Values, refuse};
use super::meanings::{Fate, Hook, HookName, Job, Layers, operand_hooks};
use super::reader::Reader;
use crate::isa::{is_set, optional};

/// The parser tries each length of a register's name.
pub(super) const LONGEST_NAME: usize = 255;

impl<'a> Reader<'_, 'a> {
    /// `None` if it is no register and no integer.
    pub fn kind(&mut self, mut subject: Subject<'a>) -> Result<Option<KindId>, Error> {
        if !self.isa.schema.is_llvm() {
            let size = if is_set(subject.def, "IsFromEnd")? { subject.size } else { 0 };
            subject = Subject { def: subject.def, whole: None, stored: 0, implied: None, size };
        }
        if let Some(&known) = self.kinds.known.get(&subject) {
            return Ok(known);
        }
        let kind = self.read_kind(subject)?;
        Ok(self.kinds.add(subject, kind))
    }

    /// All that is said of the operand `def`, which may also be called `other_name`.
    pub fn layers(&self, def: Record<'a>, other_name: Option<&str>) -> Result<Layers<'a>, Error> {
        if !self.isa.schema.is_llvm() {
            return Ok(Layers::only(def));
        }
        let hooks = operand_hooks(def)?;
        let names = hooks.iter().map(|hook| &*hook.name).chain([def.name()]).chain(other_name);
        Ok(self.meanings.operands.layers(names))
    }

    fn read_kind(&mut self, subject: Subject<'a>) -> Result<Option<Kind<'a>>, Error> {
        let def = subject.def;
        let mut part_name = None;
        if let Some((whole, part)) = subject.whole {
            let names: Vec<&str> = self.layers(whole, None)?.get("PartNames")?.unwrap_or_default();
            part_name = names.get(part).copied();
        }
        let layers = self.layers(def, part_name)?;
        let mut kind = Kind {
            def,
            values: Values::ALL,
            number: None,
            codes: Vec::new(),
            width: u64::BITS - subject.stored.leading_zeros(),
            names: self.names(&layers)?,
            takes_only_names: layers.is_set("TakesOnlyNames")?,
            prefix: if layers.is_set("HasNoPrefix")? { "" } else { self.format.number_prefix },
            templates: ["AsmString", "ParsedAsmString"].map(|name| layers.text(name)),
            hooks: OperandHooks {
                decoder: layers.code("DecoderCode")?,
                encoder: layers.code("EncoderCode")?,
                predicate: layers.code("ValidWhen")?,
                printer: layers.code("PrintCode")?,
                parser: layers.code("ParserCode")?,
            },
            unwritten: Vec::new(),
            description: layers.get("Description")?.filter(|text: &&str| !text.is_empty()),
        };
        if kind.hooks.decoder.is_some() != kind.hooks.encoder.is_some() {
            let at = layers.field("DecoderCode").map_or(def, |field| field.record());
            return Err(
                at.error("an operand needs both `DecoderCode` and `EncoderCode`, or neither")
            );
        }
        if self.isa.schema.is_llvm() {
            self.settle_hooks(subject, &layers, &mut kind)?;
        } else if self.has_parser && kind.hooks.printer.is_some() && kind.hooks.parser.is_none() {
            let error = def.error(format!("`{}` has `PrintCode`, but no `ParserCode`", def.name()));
            return Err(error.with_help("the parser must be able to read what is printed"));
        }
        match self.register_class(def)? {
            Some(class) if !layers.is_set("IsNumber")? => {
                self.add_registers(class, subject, &layers, &mut kind)?
            }
            _ if !self.add_number(subject, &layers, &mut kind)? => return Ok(None),
            _ => {}
        }
        Ok(Some(kind))
    }

    fn names(&mut self, layers: &Layers<'a>) -> Result<Vec<Name<'a>>, Error> {
        let mut names = Vec::new();
        for def in layers.get::<Vec<Record>>("Names")?.unwrap_or_default() {
            names.push(Name {
                def: Some(def),
                text: def.get::<&str>("Name")?.to_owned(),
                value: def.get("Value")?,
                is_alias: def.get("IsAlias")?,
                condition: self.conditions.of(def)?,
            });
        }
        // One of LLVM's tables can have a name twice, and its C++ then goes by the operand's use.
        if self.isa.schema.is_llvm() {
            return Ok(names);
        }
        let mut by_text = names.iter().collect_vec();
        by_text.sort_by_key(|name| &name.text);
        for pair in by_text
            .windows(2)
            .filter(|pair| pair[0].text == pair[1].text && pair[0].value != pair[1].value)
        {
            if self.conditions.can_both_hold(pair[0].condition, pair[1].condition)? {
                let message = format!("two values are called `{}`", pair[0].text.escape_debug());
                return refuse(layers.field("Names"), layers.defs[0], &message);
            }
        }
        Ok(names)
    }

    /// Makes each of LLVM's hooks that no declaration covers a method, or notes that it is unwritten.
    fn settle_hooks(
        &self,
        subject: Subject<'a>,
        layers: &Layers<'a>,
        kind: &mut Kind<'a>,
    ) -> Result<(), Error> {
        let mut hooks =
            operand_hooks(subject.def)?.into_iter().map(|hook| (subject.def, hook)).collect_vec();
        // The first part answers for the whole. A method there could only print.
        if let Some((whole, 0)) = subject.whole {
            for mut hook in operand_hooks(whole)? {
                if hook.job != Job::Print && hook.job != Job::Parse {
                    hook.job = Job::Declare;
                }
                hooks.push((whole, hook));
            }
        }
        if kind.hooks.printer.is_some() && kind.hooks.parser.is_none() {
            let name = format!("the ParserCode of {}", subject.def.name());
            kind.unwritten.extend(self.has_parser.then_some(HookName { job: Job::Parse, name }));
        }
        if layers.is_set("IsLeftOut")? {
            kind.unwritten
                .push(HookName { job: Job::Declare, name: subject.def.name().to_owned() });
        }
        for (owner, hook) in
            hooks.into_iter().filter(|(_, hook)| self.has_parser || hook.job != Job::Parse)
        {
            match self.meanings.fate(&self.meanings.operands, owner, &hook) {
                Fate::Declared => {}
                Fate::Unwritten(hook) => kind.unwritten.push(hook),
                Fate::Method(_) if hook.job == Job::Parse && subject.whole.is_some() => {
                    kind.unwritten.push(hook)
                }
                Fate::Method(hook) => kind.hooks.set_method(hook),
            }
        }
        Ok(())
    }

    /// The index of the class of `def`, if it is a register.
    fn register_class(&self, def: Record<'a>) -> Result<Option<usize>, Error> {
        let parts = optional::<Dag>(def, "MIOperandInfo")?.filter(|parts| parts.args().len() == 1);
        let def = parts.and_then(|parts| parts.arg(0)?.value().to()).unwrap_or(def);
        let class = optional(def, "RegClass")?.unwrap_or(def);
        Ok(self.isa.registers.classes.iter().position(|it| it.def == class))
    }

    fn add_registers(
        &self,
        class: usize,
        subject: Subject<'a>,
        layers: &Layers<'a>,
        kind: &mut Kind<'a>,
    ) -> Result<(), Error> {
        let (class, all) = (&self.isa.registers.classes[class], &self.isa.registers.all);
        let (scale, bias) =
            (layers.get("Scale")?.unwrap_or(1_i64), layers.get("Bias")?.unwrap_or(0_i64));
        if class.members.is_empty() {
            return Err(class
                .def
                .error(format!("`{}` is an operand, but has no registers", class.def.name())));
        } else if scale == 0 {
            return refuse(layers.field("Scale"), kind.def, "`Scale` cannot be 0");
        }
        let (by_position, format) =
            (layers.is_set("IsByPosition")?, layers.get::<&str>("RegisterFormat")?);
        let by_encoding = std::mem::take(&mut kind.names);
        for (position, &member) in class.members.iter().enumerate() {
            let (value, encoding) = (member as i64, i64::from(all[member].encoding));
            let code = if by_position {
                position as i64
            } else {
                encoding.wrapping_sub(bias).wrapping_div(scale)
            };
            kind.codes.push((value, code as u64));
            let own = by_encoding.iter().filter(|name| name.value == encoding);
            kind.names.extend(own.map(|name| Name { value, ..name.clone() }));
            kind.names.extend(format.map(|format| Name {
                def: None,
                text: format.replace("%u", &encoding.to_string()),
                value,
                condition: ConditionId::ALWAYS,
                is_alias: false,
            }));
        }
        // What is said of the class's own decoder is that the first register with some bits is meant.
        let decoder = format!("Decode{}RegisterClass", class.def.name());
        let mut seen = FxHashSet::default();
        if self.isa.schema.is_llvm() && !self.meanings.operands.layers([&*decoder]).defs.is_empty()
        {
            kind.codes.retain(|&(_, code)| seen.insert(code & subject.stored));
            seen.clear();
        }
        kind.codes.sort_unstable();
        kind.values = Values::listed(kind.codes.iter().map(|&(member, _)| member).collect_vec());
        kind.takes_only_names = false;
        if !self.isa.schema.is_llvm() {
            return Ok(());
        }

        // LLVM has C++ for each class. Only where the encodings do not tell the members apart is it needed.
        let is_unique = kind.codes.iter().all(|&(_, code)| seen.insert(code & subject.stored));
        let has_name = |&member: &usize| {
            !all[member].asm_name.is_empty()
                || kind.names.iter().any(|it| it.value == member as i64)
        };
        let mut needed = Vec::new();
        if !is_unique && !kind.hooks.is_coded() && kind.unwritten.is_empty() {
            let job = if subject.stored == 0 { Job::Declare } else { Job::Decode };
            needed.push(HookName { job, name: decoder });
        }
        if kind.hooks.printer.is_none()
            && kind.unwritten.is_empty()
            && !class.members.iter().all(has_name)
        {
            needed.push(HookName { job: Job::Print, name: format!("print{}", class.def.name()) });
        }
        for hook in needed {
            match self.meanings.fate_without_declaration(hook) {
                Fate::Method(hook) => kind.hooks.set_method(hook),
                Fate::Unwritten(hook) => kind.unwritten.push(hook),
                Fate::Declared => {}
            }
        }
        Ok(())
    }

    /// Whether it is a number.
    fn add_number(
        &self,
        subject: Subject<'a>,
        layers: &Layers<'a>,
        kind: &mut Kind<'a>,
    ) -> Result<bool, Error> {
        let def = kind.def;
        let mut number = if self.isa.schema.is_llvm() {
            Number::in_field(subject.stored)
        } else if def.is_subclass_of("NumberFormat") {
            Number::plain(0, false)
        } else {
            // An operand such as `i32imm` says only what its type is.
            let ty = optional::<Record>(def, "Type")?.filter(|ty| ty.is_subclass_of("VTInt"));
            match ty.map(|ty| ty.get::<u32>("Size")).transpose()? {
                Some(width @ 1..=64) => Number::plain(width, width > 1),
                _ => return Ok(false),
            }
        };
        number.declare(layers, def, subject.size, kind.hooks.is_coded())?;
        number.bias = number
            .bias
            .wrapping_add(number.scale.wrapping_mul(subject.implied.unwrap_or(0) as i64));
        if kind.takes_only_names && number.takes_label {
            return refuse(
                layers.field("TakesLabel"),
                def,
                "an operand that takes only names cannot take a label",
            );
        }
        kind.values = number.values(layers, def, kind.hooks.is_coded())?;
        if subject.stored == 0 && subject.implied.is_some() && kind.only_value().is_none() {
            kind.values = Values::listed(vec![number.bias]);
        }

        let fits = |name: &Name| {
            kind.values.contains(name.value) && number.field_of(name.value) & number.holes == 0
        };
        if self.isa.schema.is_llvm() {
            // One hook serves fields of several widths.
            kind.names.retain(fits);
        } else if let Some(name) = kind.names.iter().find(|name| !fits(name)) {
            let message = format!(
                "`{}` is {}, which `{}` cannot hold",
                name.text.escape_debug(),
                name.value,
                def.name()
            );
            return refuse(layers.field("Names"), def, &message);
        }
        if kind.takes_only_names {
            kind.values = Values::listed(kind.names.iter().map(|name| name.value).collect_vec());
        }
        if kind.values.min > kind.values.max {
            return Err(def.error(format!("`{}` has no value that it can take", def.name())));
        }
        if self.isa.schema.is_llvm()
            && subject.stored == 0
            && kind.only_value().is_none()
            && kind.unwritten.is_empty()
        {
            kind.unwritten.push(HookName { job: Job::Declare, name: def.name().to_owned() });
        }
        (kind.width, kind.number) = (number.width, Some(number));
        Ok(true)
    }
}

impl OperandHooks<'_> {
    fn set_method(&mut self, hook: HookName) {
        let place = match hook.job {
            Job::Decode => &mut self.decoder,
            Job::Encode => &mut self.encoder,
            Job::Print => &mut self.printer,
            _ => &mut self.parser,
        };
        *place = Some(Hook::Method(hook));
    }
}
