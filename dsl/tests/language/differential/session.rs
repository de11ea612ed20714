//! A session that follows random edits must always end as a fresh run does.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use tdgen_dsl::session::Session;
use tdgen_dsl::{Diagnostic, Loader, Records};

use super::{originals, program, seeds, tokens};
use crate::common::{Choose, Dump};

const ROOT: &str = "root.td";

#[test]
fn a_session_ends_as_a_fresh_run_after_any_edits() {
    let originals = originals();
    let (mut accepted, mut resumed) = (0, 0);
    let seeds = seeds(40);
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let text = match random.bool() {
            true => program::generate(seed),
            false => random.pick(&originals).unwrap(),
        };
        let first: Vec<_> = text.lines().map(str::to_owned).collect();
        let (layout, mut lines) = (Layout::new(&first, &mut random), first.clone());
        let mut project = Project::new(layout.files(&lines));
        for step in 0..8 {
            let at = random.usize(..lines.len());
            match random.u8(..10) {
                0..3 => lines = first.clone(),
                3 => lines[at].clear(),
                4 => lines[at] += &format!(" /* {} */", "room ".repeat(random.usize(..2_000))),
                5 => lines[at].insert(0, ' '),
                _ if lines[at].trim().is_empty() => {}
                _ => lines[at] = tokens::mutate(&lines[at], &mut random),
            }
            project.edit(layout.files(&lines));
            resumed += usize::from(project.session.mentions().next().is_some());
            // At times the next edit comes before the run has ended, and interrupts it.
            if random.percent(25) {
                project.checks_until_interrupt.store(random.usize(1..40), Ordering::Relaxed);
                (0..random.usize(..4)).for_each(|_| project.session.advance());
                continue;
            }
            accepted += usize::from(project.check(&format!("seed {seed}, step {step}")));
        }
    }
    // Agreeing would prove little if all were refused, or started anew.
    assert!(accepted > seeds.clone().count() && resumed > seeds.count(), "{accepted} {resumed}");
}

#[test]
fn an_edit_goes_back_only_as_far_as_it_must() {
    let files = |last: &str| {
        let text = format!("def A;\n{}def B;\n{}{last}", padding(0), padding(1));
        BTreeMap::from([(ROOT.into(), text)])
    };
    let mut project = Project::new(files("def C;"));
    assert!(project.check("before"));
    project.edit(files("def D;"));
    assert_eq!(format!("{:?}", Vec::from_iter(project.session.records().defs())), "[A, B]");
    assert!(project.check("after"));
}

#[test]
fn a_class_that_was_declared_ahead_loses_its_body_again() {
    let files = |body: &str| {
        let (before, after) = ("class P; class A; class B : A;", "def C : B;");
        let text = format!("{before}\n{}{body}\n{after}", padding(0));
        BTreeMap::from([(ROOT.into(), text)])
    };
    let mut project = Project::new(files("class A : P { int X = 1; }"));
    for body in ["class A { int X = 2; }", "", "class A : P;"] {
        assert!(project.check(body));
        project.edit(files(body));
    }
    assert!(project.check("last"));
}

#[test]
fn a_file_that_comes_or_goes_is_noticed() {
    let mut files = BTreeMap::from([(PathBuf::from(ROOT), "include \"part.td\"".to_owned())]);
    let mut project = Project::new(files.clone());
    assert!(!project.check("missing"));
    files.insert("part.td".into(), "def A;".into());
    project.edit(files.clone());
    assert!(project.check("present"));
    files.remove(Path::new("part.td"));
    project.edit(files);
    assert!(!project.check("missing again"));
}

/// A statement with enough tokens to end a chunk, so that a checkpoint follows it.
fn padding(number: usize) -> String {
    format!("defvar padding{number} = {};\n", "\"\"".repeat(3 << 10))
}

/// How a program's lines are spread over two files and several chunks.
struct Layout {
    padded: Vec<usize>,
    included: std::ops::Range<usize>,
}

impl Layout {
    fn new(lines: &[String], random: &mut Rng) -> Layout {
        let starts_statement = |&index: &usize| {
            ["def", "class ", "multiclass "].iter().any(|word| lines[index].starts_with(word))
                && index.checked_sub(1).is_none_or(|before| !lines[before].ends_with("in"))
        };
        let starts: Vec<_> = (0..lines.len()).filter(starts_statement).collect();
        let mut start = || random.pick(&starts).unwrap_or(0);
        let (one, other) = (start(), start());
        Layout {
            padded: (0..4).map(|_| start()).collect(),
            included: one.min(other)..one.max(other),
        }
    }

    fn files(&self, lines: &[String]) -> BTreeMap<PathBuf, String> {
        let (mut root, mut part) = (String::new(), String::from("#ifndef PART\n#define PART\n"));
        for (index, line) in lines.iter().enumerate() {
            if index == self.included.start {
                root += "include \"part.td\"\ninclude \"part.td\"\n";
            }
            let file = if self.included.contains(&index) { &mut part } else { &mut root };
            if self.padded.contains(&index) {
                *file += &padding(index);
            }
            *file += &format!("{line}\n");
        }
        BTreeMap::from([(ROOT.into(), root), ("part.td".into(), part + "#endif\n")])
    }
}

struct Project {
    files: Arc<Mutex<BTreeMap<PathBuf, String>>>,
    loader: Loader,
    session: Session,
    /// Zero for never.
    checks_until_interrupt: Arc<AtomicUsize>,
}

impl Project {
    fn new(files: BTreeMap<PathBuf, String>) -> Project {
        let files = Arc::new(Mutex::new(files));
        let shared = files.clone();
        let loader = super::loader().read_with(move |path| {
            let text = shared.lock().unwrap().get(path).cloned();
            text.map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
        });
        let checks_until_interrupt = Arc::new(AtomicUsize::new(0));
        let checks = checks_until_interrupt.clone();
        let interrupt = move || {
            let count_down = |left: usize| left.checked_sub(1);
            checks.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down) == Ok(1)
        };
        let session = Session::new(&loader, Path::new(ROOT), Arc::new(interrupt));
        Project { files, loader, session, checks_until_interrupt }
    }

    fn edit(&mut self, files: BTreeMap<PathBuf, String>) {
        *self.files.lock().unwrap() = files;
        self.session.refresh(&|_| true);
    }

    /// Tells whether the program is accepted.
    fn check(&mut self, what: &str) -> bool {
        let mut fresh = Session::new(&self.loader, Path::new(ROOT), Arc::new(|| false));
        for session in [&mut self.session, &mut fresh] {
            finish(session);
        }
        let loaded = self.loader.load_file(ROOT);
        let expected =
            loaded.as_ref().map_or_else(|error| error.diagnostics(), Records::diagnostics);
        assert_eq!(self.session.diagnostics().collect::<Vec<Diagnostic>>(), expected, "{what}");
        assert_eq!(describe(&self.session), describe(&fresh), "{what}");
        if let Ok(records) = &loaded {
            assert_eq!(Dump::Text.of(self.session.records()), Dump::Text.of(records), "{what}");
        }
        loaded.is_ok()
    }
}

fn finish(session: &mut Session) {
    while !session.is_done() {
        session.advance();
    }
}

/// All that a session tells besides its diagnostics, which a loader has no answer to after an error.
fn describe(session: &Session) -> Vec<String> {
    let mut lines = vec![Dump::Text.of(session.records())];
    for def in session.records().defs() {
        lines.push(format!("{def:?} {} {}", def.location(), def.was_read()));
    }
    for it in session.mentions() {
        lines.push(format!(
            "{} {:?} {:?} {:?}",
            it.name(),
            it.kind(),
            it.place(),
            it.declared_at()
        ));
    }
    lines
}
