//! The report for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tdgen_views::text::printable;

use crate::changes::Mark;
use crate::document::Document;
use crate::layout::{Block, Caps};

/// How [`Diff::write_text`](crate::Diff::write_text) writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TextOptions {
    /// Lists every group, change and record. Otherwise a report of over 300 groups is condensed.
    pub full: bool,
    /// Uses ANSI colours.
    pub color: bool,
    /// What a condensed report tells its reader about seeing more.
    pub advice: Option<String>,
}

pub(crate) fn write(
    out: &mut impl Write,
    document: &dyn Document,
    options: &TextOptions,
) -> io::Result<()> {
    let heading = document.heading();
    // Like diff(1), it says nothing if there is nothing to list.
    if !heading.lists_anything() {
        return Ok(());
    }
    let bold = options.style(Style::new().bold());
    writeln!(out, "{bold}{}{bold:#}", heading.summary())?;
    writeln!(out, "--- {}", printable(&heading.labels.old))?;
    writeln!(out, "+++ {}", printable(&heading.labels.new))?;
    for remark in &heading.remarks {
        writeln!(out, "{}", printable(remark))?;
    }
    let caps = if options.full {
        Caps::FULL
    } else if document.is_long() {
        match &options.advice {
            Some(advice) => writeln!(out, "This report is condensed: {advice}")?,
            None => writeln!(out, "This report is condensed.")?,
        }
        Caps::CONDENSED
    } else {
        Caps::USUAL
    };
    if document.is_long()
        && let Some(overview) = document.overview()
    {
        write_block(out, &overview, options)?;
    }
    for section in document.sections(caps) {
        for block in section.blocks {
            write_block(out, &block, options)?;
        }
    }
    Ok(())
}

fn write_block(out: &mut impl Write, block: &Block, options: &TextOptions) -> io::Result<()> {
    let bold = options.style(Style::new().bold());
    writeln!(out, "\n{bold}{}{bold:#}", block.title)?;
    for line in &block.lines {
        let style = options.style(color_of(line.mark));
        write!(out, "{style}{}{style:#} ", line.sign())?;
        for piece in &line.pieces {
            let style = options.style(match (line.mark, piece.mark) {
                (Mark::Same, mark) | (mark, Mark::Same) => color_of(mark),
                // The edited words stand out from the rest of their line.
                (_, mark) => color_of(mark).invert(),
            });
            write!(out, "{style}{}{style:#}", piece.text)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

impl TextOptions {
    fn style(&self, colored: Style) -> Style {
        if self.color { colored } else { Style::new() }
    }
}

fn color_of(mark: Mark) -> Style {
    match mark {
        Mark::Same => Style::new(),
        Mark::Removed => AnsiColor::Red.on_default(),
        Mark::Added => AnsiColor::Green.on_default(),
    }
}
