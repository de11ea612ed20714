//! The first stages of loading, each by itself, for the targets under `fuzz/`.
//!
//! They run on the caller's stack, so the `nesting` limit must be low.

use std::path::Path;

use crate::diagnostic::Problem;
use crate::source::{IncludeSearch, SourceFile};
use crate::syntax::{self, Piece, Preprocessor};
use crate::{Diagnostic, Limits};

/// Reads `text` to its end. Any file that it includes holds `included`.
pub fn preprocess(text: &[u8], included: &[u8], limits: Limits) -> Vec<Diagnostic> {
    run(text, included, limits, |preprocessor| {
        let mut chunks = std::iter::from_fn(|| preprocessor.next_chunk().transpose());
        Vec::from_iter(chunks.find_map(Result::err).map(|problem| *problem))
    })
}

/// Like [`preprocess`], and builds the syntax trees.
pub fn parse(text: &[u8], included: &[u8], limits: Limits) -> Vec<Diagnostic> {
    run(text, included, limits, |preprocessor| {
        let problems = syntax::pieces(preprocessor).filter_map(|piece| match piece {
            Piece::Tree(_) => None,
            Piece::Broken { problem, .. } => Some(*problem),
        });
        problems.take(20).collect()
    })
}

fn run(
    text: &[u8],
    included: &[u8],
    limits: Limits,
    stage: impl FnOnce(&mut Preprocessor) -> Vec<Problem>,
) -> Vec<Diagnostic> {
    let included = included.to_vec();
    let read = move |_: &Path| Ok(included.clone());
    let mut preprocessor =
        Preprocessor::new(IncludeSearch::new(&[], &[], std::sync::Arc::new(read)), &[], limits);
    let problems = match preprocessor.open(SourceFile::new("a.td".into(), text.into(), true), None)
    {
        Ok(()) => stage(&mut preprocessor),
        Err(problem) => vec![*problem],
    };
    let sources = preprocessor.into_sources();
    problems.into_iter().map(|problem| problem.into_diagnostic(&sources)).collect()
}
