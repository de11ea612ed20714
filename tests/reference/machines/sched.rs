//! Scheduling models: each opcode's timing and itinerary in each model that a processor has.
//!
//! Of an opcode with variants, all the timings that some answers of the predicates lead to are compared.

use std::collections::{BTreeMap, BTreeSet};

use tdgen::Generator;
use tdgen::dsl::{Dag, Record};

use super::{Facts, Machine, cpp, differences, facts_of, sorted};

/// What LLVM has for the micro-ops of a class without a timing, and of one with variants.
const NO_TIMING: [i64; 2] = [8191, 16383];
const VARIANT: [i64; 2] = [8190, 16382];
/// An instruction's forwarding to itself is compared for this many reads.
const READS: i64 = 6;

/// `Answers` gives those of a list to the hooks in turn, and adds `false` where the list ends.
const PROGRAM: &str = r#"
    use sched::*;
    #[derive(Default)]
    struct Answers(std::cell::RefCell<(Vec<bool>, usize)>);
    impl Answers {
        fn next(&self) -> Option<bool> {
            let (answers, asked) = &mut *self.0.borrow_mut();
            *asked += 1;
            answers.resize(answers.len().max(*asked), false);
            Some(answers[*asked - 1])
        }
    }
    impl Hooks for Answers { METHODS }
    let _ = Answers::default().next();

    fn describe(it: Timing) -> String {
        let flags = [it.begins_group(), it.ends_group(), it.retires_out_of_order()].map(i64::from);
        let usages = it.usages().iter();
        let usages = usages.map(|it| format!("{:?}:{}-{}", it.resource(), it.acquire_at(), it.release_at()));
        let writes = it.write_latencies().enumerate().map(|(write, latency)| {
            (latency, (0..READS).map(|read| it.operand_latency(write, it, read).unwrap()).collect())
        });
        let writes: Vec<(_, Vec<_>)> = writes.collect();
        format!("{}{flags:?}{writes:?}{}", it.micro_ops(), sorted(usages)).replace(' ', "_")
    }
    let mut models = std::collections::BTreeMap::new();
    for &processor in Processor::ALL {
        models.extend(Model::of(processor).map(|model| (model, processor)));
        println!("model of {processor:?}\t{}", Model::of(processor).map_or("", Model::name));
    }
    for &model in models.keys() {
        let numbers = [model.issue_width(), model.micro_op_buffer_size(), model.loop_micro_op_buffer_size()];
        let more = [model.load_latency(), model.high_latency(), model.mispredict_penalty()];
        println!("numbers of {model:?}\t{:?}", [numbers, more].concat());
        for it in model.resources() {
            println!("resource {it:?} of {model:?}\t{} {:?}", it.units(), it.buffer_size());
        }
        for &opcode in Opcode::ALL {
            let (answers, mut timings) = (Answers::default(), std::collections::BTreeSet::new());
            loop {
                let timing = model.resolve(opcode, &answers).ok();
                timings.extend(timing.filter(|it| it.write_latencies().len() > 0).map(describe));
                let (list, asked) = &mut *answers.0.borrow_mut();
                let Some(last) = list.iter().rposition(|&answer| !answer) else { break };
                list.truncate(last);
                list.push(true);
                *asked = 0;
            }
            if !timings.is_empty() {
                println!("{opcode:?} in {model:?}\t{}", sorted(timings.iter()));
            }
            if let Some(it) = model.itinerary(opcode).filter(|it| !it.stages().is_empty()) {
                let stages = it.stages().iter().map(|it| (it.start(), it.cycles(), it.units()));
                let (stages, operands) = (stages.collect::<Vec<_>>(), it.operand_cycles());
                println!("stages of {opcode:?} in {model:?}\t{:?} {stages:?} {operands:?}", it.micro_ops());
            }
        }
    }
"#;

pub fn compare(machine: &Machine) -> Vec<String> {
    let code = machine.generate(Generator::new().sched_models());
    let hooks = code.split_once("mod __sched_hooks").unwrap().1;
    let hooks = hooks.split_once("impl Hooks for ()").unwrap().0.lines();
    let names = hooks.filter_map(|line| line.trim().strip_prefix("fn ")?.split('(').next());
    let methods: String = names
        .map(|name| format!("fn {name}(&self, _: Opcode) -> Option<bool> {{ self.next() }}"))
        .collect();
    let program = PROGRAM.replace("METHODS", &methods).replace("READS", &READS.to_string());
    let (ours, mut theirs) = (facts_of(&code, &program), theirs(machine));
    // LLVM ignores this field.
    for def in machine.records.derived_from("InstRW").unwrap() {
        if def.get("Unsupported").unwrap() {
            let model: Record = def.get("SchedModel").unwrap();
            for opcode in def.get::<Dag>("Instrs").unwrap().args() {
                theirs.remove(&format!("{} in {}", opcode.value(), model.name()));
            }
        }
    }
    println!("{} facts are compared", theirs.len());
    differences(&ours, &theirs)
}

fn theirs(machine: &Machine) -> Facts {
    let (text, instructions) =
        (machine.reference("--gen-subtarget"), machine.reference("--gen-instr-info"));
    let mut classes = Vec::new();
    for (row, comment) in instructions.lines().filter_map(|line| line.split_once("// Inst #")) {
        let class: usize = cpp::items(row)[4].parse().unwrap();
        classes.push((comment.split_once(" = ").unwrap().1, class));
    }

    let (tables, mut facts, mut models) = (Tables::read(&text), Facts::new(), BTreeSet::new());
    for row in cpp::table(&text, "SubTypeKV[] = {").lines() {
        let items = cpp::items(row);
        let model = items[items.len() - 1].trim_start_matches('&');
        let name = if model == "NoSchedModel" { "" } else { own_name(machine, model) };
        facts.insert(format!("model of {}", items[0].trim_matches('"')), name.to_owned());
        models.extend((!name.is_empty()).then_some((model, name)));
    }
    for (model, name) in models {
        let fields = cpp::items(cpp::table(&text, &format!("MCSchedModel {model} = {{")));
        let numbers = fields.iter().zip([1, 0, 0, 4, 10, 10]);
        let numbers: Vec<i64> = numbers.map(|(it, usual)| it.parse().unwrap_or(usual)).collect();
        facts.insert(format!("numbers of {name}"), format!("{numbers:?}"));

        let mut resources = Vec::new();
        for row in cpp::table(&text, &format!(" {model}ProcResources[] = {{")).lines() {
            let row = cpp::items(row);
            resources.push(row[0].trim_matches('"'));
            if resources.len() > 1 {
                let fact = format!("{} {:?}", row[1], row[3].parse::<usize>().ok());
                facts.insert(format!("resource {} of {name}", row[0].trim_matches('"')), fact);
            }
        }
        let rows = cpp::table(&text, &format!(" {model}SchedClasses[] = {{")).lines();
        let rows = rows.filter_map(|row| row.split("//").next()?.rsplit_once(')'));
        let rows: Vec<_> = rows.map(|(_, row)| numbers_in(row)).collect();
        let model = Model { id: fields[9], rows, resources };
        let itinerary = format!(" {}[] = {{", fields[fields.len() - 2]);
        let itineraries: Vec<_> = cpp::table(&text, &itinerary).lines().collect();
        for &(opcode, class) in &classes {
            let timings = tables.timings(&model, class);
            if !timings.is_empty() {
                facts.insert(format!("{opcode} in {name}"), sorted(timings));
            }
            if let Some(fact) = itineraries.get(class).and_then(|row| tables.itinerary(row)) {
                facts.insert(format!("stages of {opcode} in {name}"), fact);
            }
        }
    }
    facts
}

/// LLVM makes up a model for a processor that has only itineraries.
fn own_name<'t>(machine: &Machine, model: &'t str) -> &'t str {
    let is_def = machine.records.def(model).is_some();
    if is_def { model } else { model.strip_suffix("Model").unwrap() }
}

fn numbers_in(row: &str) -> Vec<i64> {
    cpp::numbers(&row.replace("false", "0").replace("true", "1"))
}

/// The classes that a class can turn into in a model. A case whose condition is `false`, or is that of
/// an earlier case, is never taken.
fn variants(text: &str) -> BTreeMap<(usize, &str), Vec<usize>> {
    let resolver = text.split_once("::resolveSchedClass(unsigned").unwrap().1;
    let resolver = resolver.split_once("::resolveSchedClass\n").unwrap().0;
    let (mut variants, mut class, mut model) = (BTreeMap::<_, Vec<_>>::new(), 0, "");
    let (mut condition, mut seen) = (String::new(), BTreeSet::new());
    for line in resolver.lines().map(str::trim) {
        let between = |start, end| Some(line.strip_prefix(start)?.split_once(end)?.0);
        class = between("case ", ':').and_then(|it| it.parse().ok()).unwrap_or(class);
        if let Some(id) = between("if (SchedModel->getProcessorID() == ", ')') {
            (model, condition) = (id, String::new());
        } else if let Some(variant) = between("return ", ';').and_then(|it| it.parse().ok()) {
            let condition = std::mem::take(&mut condition);
            if condition != "if (false)" && seen.insert((class, model, condition)) {
                variants.entry((class, model)).or_default().push(variant);
            }
        } else {
            condition += line;
        }
    }
    variants
}

struct Model<'t> {
    id: &'t str,
    /// For each class.
    rows: Vec<Vec<i64>>,
    resources: Vec<&'t str>,
}

/// Those that the models share.
struct Tables<'t> {
    usages: Vec<Vec<i64>>,
    latencies: Vec<Vec<i64>>,
    advances: Vec<Vec<i64>>,
    stages: Vec<Vec<&'t str>>,
    operand_cycles: Vec<&'t str>,
    /// The classes that a class can turn into in a model.
    variants: BTreeMap<(usize, &'t str), Vec<usize>>,
}

impl<'t> Tables<'t> {
    fn read(text: &'t str) -> Self {
        let rows = |opening| cpp::table(text, opening).lines().map(numbers_in).collect();
        Tables {
            usages: rows("WriteProcResTable[] = {"),
            latencies: rows("WriteLatencyTable[] = {"),
            advances: rows("ReadAdvanceTable[] = {"),
            stages: cpp::items(cpp::table(text, "Stages[] = {"))
                .chunks(4)
                .map(<[_]>::to_vec)
                .collect(),
            operand_cycles: cpp::items(cpp::table(text, "OperandCycles[] = {")),
            variants: variants(text),
        }
    }

    fn timings(&self, model: &Model<'t>, class: usize) -> BTreeSet<String> {
        match model.rows.get(class) {
            Some(row) if VARIANT.contains(&row[0]) => {
                let variants = &self.variants[&(class, model.id)];
                variants.iter().flat_map(|&variant| self.timings(model, variant)).collect()
            }
            Some(row) if !NO_TIMING.contains(&row[0]) => {
                self.timing(model, row).into_iter().collect()
            }
            _ => BTreeSet::new(),
        }
    }

    /// A row without writes is left out, since LLVM has one both for no cost and for no information.
    fn timing(&self, model: &Model<'t>, row: &[i64]) -> Option<String> {
        let part = |at: usize| row[at] as usize..(row[at] + row[at + 1]) as usize;
        let usage =
            |it: &Vec<i64>| format!("{}:{}-{}", model.resources[it[0] as usize], it[2], it[1]);
        let usages = sorted(self.usages[part(4)].iter().map(usage));
        let mut writes = Vec::new();
        for write in &self.latencies[part(6)] {
            let forwarded = |read| {
                let applies = |it: &&Vec<i64>| it[0] == read && (it[1] == 0 || it[1] == write[1]);
                let advance = self.advances[part(8)].iter().find(applies).map_or(0, |it| it[2]);
                (write[0] - advance).max(0)
            };
            writes.push((write[0], (0..READS).map(forwarded).collect::<Vec<_>>()));
        }
        let is_known = !writes.is_empty() && writes.iter().all(|write| write.0 >= 0);
        is_known.then(|| format!("{}{:?}{writes:?}{usages}", row[0], &row[1..4]).replace(' ', "_"))
    }

    fn itinerary(&self, row: &str) -> Option<String> {
        let row = cpp::numbers(row);
        let (mut stages, mut start) = (Vec::new(), 0);
        for stage in &self.stages[row[1] as usize..row[2] as usize] {
            let units: Vec<_> = stage[1].split('|').map(|it| cpp::unqualified(it.trim())).collect();
            stages.push(format!("({start}, {}, [{}])", stage[0], units.join(", ")));
            start += stage[2].parse::<usize>().or(stage[0].parse()).unwrap();
        }
        let operands = self.operand_cycles[row[3] as usize..row[4] as usize].join(", ");
        let micro_ops = usize::try_from(row[0]).ok();
        (!stages.is_empty()).then(|| format!("{micro_ops:?} [{}] [{operands}]", stages.join(", ")))
    }
}
