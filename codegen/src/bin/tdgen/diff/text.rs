//! The report for a terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use super::changes::Mark;
use super::layout::Room;
use super::report::Report;
use crate::view::harmless;

pub(super) fn write(
    out: &mut impl Write,
    report: &Report,
    is_full: bool,
    is_colored: bool,
) -> io::Result<()> {
    // Like diff(1), it says nothing if there is nothing to say.
    if !report.differs() {
        return Ok(());
    }
    let shown = |style| if is_colored { style } else { Style::new() };
    let bold = shown(Style::new().bold());
    let color = |mark| match mark {
        Mark::Same => Style::new(),
        Mark::Removed => AnsiColor::Red.on_default(),
        Mark::Added => AnsiColor::Green.on_default(),
    };
    writeln!(out, "{bold}{}{bold:#}", report.summary())?;
    writeln!(out, "--- {}\n+++ {}", harmless(report.labels[0]), harmless(report.labels[1]))?;
    let room = match (is_full, report.is_long()) {
        (true, _) => Room::FULL,
        (false, false) => Room::USUAL,
        (false, true) => {
            writeln!(
                out,
                "This report is condensed: narrow it with --class, --field or --name, or add --full."
            )?;
            Room::CONDENSED
        }
    };
    let overview = (report.is_long() && !report.groups.is_empty()).then(|| report.overview());
    for block in
        overview.into_iter().chain(report.sections(room).into_iter().flat_map(|it| it.blocks))
    {
        writeln!(out, "\n{bold}{}{bold:#}", block.title)?;
        for line in &block.lines {
            let style = shown(color(line.mark));
            write!(out, "{style}{}{style:#} ", line.sign())?;
            for (mark, text) in &line.pieces {
                let style = shown(match (line.mark, *mark) {
                    (Mark::Same, mark) | (mark, Mark::Same) => color(mark),
                    (_, mark) => color(mark).invert(),
                });
                write!(out, "{style}{text}{style:#}")?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}
