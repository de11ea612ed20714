//! Every statement of an input in one list, each with the statements around it.

use std::io;
use std::mem::take;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::eval::Evaluator;
use crate::source::{IncludeSearch, SourceMap, Span};
use crate::store::Symbol;
use crate::syntax::ast::{Declaration, RecordBody, Statement, StatementKind};
use crate::syntax::{self, Piece, Preprocessor};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StatementId(usize);

/// A statement without those in its body.
pub(super) struct Flat {
    pub kind: StatementKind,
    pub extent: Span,
    /// The nearest `defvar` before it in its scope, or else the statement around it.
    pub outer: Option<StatementId>,
}

#[derive(Default)]
pub(super) struct Program {
    statements: Vec<Flat>,
    /// By the position that a record's origin gives for it.
    by_position: FxHashMap<u32, StatementId>,
    /// The top-level `defvar`s and the `defset`s.
    pub globals: FxHashMap<Symbol, StatementId>,
    pub type_aliases: FxHashMap<Symbol, StatementId>,
    multiclasses: FxHashMap<Symbol, (StatementId, Span)>,
}

/// Where the next statement stands.
#[derive(Clone, Copy)]
struct Surroundings {
    outer: Option<StatementId>,
    is_global: bool,
}

impl Program {
    /// The positions are those of the first parse. `evaluator` learns the texts and the type aliases.
    pub fn parse(sources: &SourceMap, evaluator: &mut Evaluator) -> Option<Program> {
        let no_file = |_: &Path| Err(io::ErrorKind::NotFound.into());
        let mut search = IncludeSearch::new(&[], &[], std::sync::Arc::new(no_file));
        search.known = sources.files_in_order().into_iter();
        let root = search.known.next()?;
        let mut preprocessor = Preprocessor::new(search, &sources.macros, sources.limits);
        preprocessor.open(root, None).ok()?;

        let mut program = Program::default();
        for piece in syntax::pieces(&mut preprocessor) {
            let Piece::Tree(tree) = piece else { return None };
            for text in tree.new_texts.iter() {
                evaluator.texts.push(evaluator.store.values.symbol(text));
            }
            let top = Surroundings { outer: None, is_global: true };
            program.add_all(tree.statements, top, evaluator);
        }
        Some(program)
    }

    fn add_all(&mut self, all: Vec<Statement>, mut around: Surroundings, names: &mut Evaluator) {
        for Statement { mut kind, extent } in all {
            let id = StatementId(self.statements.len());
            self.index(id, &kind, extent, around.is_global, names);
            let is_local_variable = matches!(kind, StatementKind::Defvar(_)) && !around.is_global;
            let (blocks, opens_scope) = take_blocks(&mut kind);
            self.statements.push(Flat { kind, extent, outer: around.outer });
            let inside =
                Surroundings { outer: Some(id), is_global: around.is_global && !opens_scope };
            for block in blocks {
                self.add_all(block, inside, names);
            }
            if is_local_variable {
                around.outer = Some(id);
            }
        }
    }

    fn index(
        &mut self,
        id: StatementId,
        kind: &StatementKind,
        extent: Span,
        is_global: bool,
        evaluator: &mut Evaluator,
    ) {
        let mut positions = vec![extent.start];
        match kind {
            StatementKind::Class { name, .. } => positions.push(name.span.start),
            StatementKind::Def { name: Some(name), .. } => positions.push(name.span.start),
            StatementKind::Defm { parents, .. } => {
                positions.extend(parents.iter().map(|parent| parent.name.span.start));
            }
            StatementKind::Multiclass { name, parents, .. } => {
                positions.extend(parents.iter().map(|parent| parent.name.span.start));
                self.multiclasses.insert(evaluator.name(*name), (id, name.span));
            }
            StatementKind::Defvar(defvar) if is_global => {
                self.globals.insert(evaluator.name(defvar.name), id);
            }
            StatementKind::Defset { name, .. } => {
                _ = self.globals.insert(evaluator.name(*name), id)
            }
            StatementKind::Deftype { name, ty } if evaluator.deftype(*name, ty).is_ok() => {
                self.type_aliases.insert(evaluator.name(*name), id);
            }
            _ => {}
        }
        self.by_position.extend(positions.into_iter().map(|position| (position, id)));
    }

    pub fn get(&self, id: StatementId) -> &Flat {
        &self.statements[id.0]
    }

    /// The statement of a step of a record's origin.
    pub fn at(&self, span: Span) -> Option<StatementId> {
        self.by_position.get(&span.start).copied()
    }

    /// With the place of its name.
    pub fn multiclass(&self, name: Symbol) -> Option<(StatementId, Span)> {
        self.multiclasses.get(&name).copied()
    }

    /// The statements around `id` and the variables before it, the nearest first.
    pub fn around(&self, id: StatementId) -> impl Iterator<Item = (StatementId, &Flat)> {
        let ids = std::iter::successors(self.get(id).outer, |&outer| self.get(outer).outer);
        ids.map(|id| (id, self.get(id)))
    }

    pub fn body(&self, id: StatementId) -> Option<&RecordBody> {
        match &self.get(id).kind {
            StatementKind::Class { body, .. } | StatementKind::Def { body, .. } => Some(body),
            _ => None,
        }
    }

    pub fn parameters(&self, id: StatementId) -> &[Declaration] {
        match &self.get(id).kind {
            StatementKind::Class { parameters, .. }
            | StatementKind::Multiclass { parameters, .. } => parameters,
            _ => &[],
        }
    }
}

/// The statements inside one, and whether their variables are their own.
fn take_blocks(kind: &mut StatementKind) -> (Vec<Vec<Statement>>, bool) {
    match kind {
        StatementKind::Multiclass { body, .. } | StatementKind::Foreach { body, .. } => {
            (vec![take(body)], true)
        }
        StatementKind::If { then, otherwise, .. } => {
            (vec![take(then), take(otherwise).unwrap_or_default()], true)
        }
        StatementKind::Let { body, braced, .. } => (vec![take(body)], *braced),
        StatementKind::Defset { body, .. } => (vec![take(body)], false),
        _ => (Vec::new(), false),
    }
}
