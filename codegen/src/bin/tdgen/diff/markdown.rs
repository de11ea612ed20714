//! The report as a pull-request comment.
//!
//! Text from records stands only inside a fence that it cannot close, or as HTML entities.

use std::io::{self, Write};

use super::layout::{Block, Room};
use super::report::Report;
use crate::view::{counted, cut_display};

/// GitHub's limit is in characters, of which there are never more than bytes.
const MOST_BYTES: usize = 65_536;
/// Enough for a section's heading, and for saying what it leaves out.
const BYTES_AROUND_A_SECTION: usize = 200;

pub(super) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let whole =
        (!report.is_long()).then(|| comment(report, false)).filter(|(_, is_whole)| *is_whole);
    out.write_all(whole.unwrap_or_else(|| comment(report, true)).0.as_bytes())
}

/// The comment, and whether it has every group.
fn comment(report: &Report, is_condensed: bool) -> (String, bool) {
    let room = if is_condensed { Room::CONDENSED } else { Room::USUAL };
    let [old, new] = report.labels.map(|label| code(&cut_display(label, 300)));
    let verdict = if report.differs() { report.summary() } else { "No record changes".to_owned() };
    let mut text = format!("### {verdict}\n\n<p>From {old} to {new}</p>\n");
    if is_condensed {
        text +=
            "\n**Condensed to fit a comment.** `--full` and `--format json` leave nothing out.\n";
        text.extend((!report.groups.is_empty()).then(|| details(&report.overview())));
    }

    // The sections take turns, so that a long one leaves room for the others.
    let mut sections: Vec<_> = (report.sections(room).into_iter())
        .map(|section| (section.block_count, section, Vec::new(), true))
        .collect();
    let mut free = MOST_BYTES.saturating_sub(text.len() + sections.len() * BYTES_AROUND_A_SECTION);
    while sections.iter().any(|(.., is_open)| *is_open) {
        for (_, section, shown, is_open) in sections.iter_mut().filter(|(.., is_open)| *is_open) {
            let block = section.blocks.next().map(|block| details(&block));
            let block = block.filter(|block| block.len() <= free);
            free -= block.as_ref().map_or(0, String::len);
            *is_open = block.is_some();
            shown.extend(block);
        }
    }
    let is_whole = sections.iter().all(|(count, _, shown, _)| shown.len() == *count);
    for (count, section, shown, _) in sections {
        text += &format!("\n#### {}\n{}", section.title, shown.concat());
        if shown.len() < count {
            text += &format!(
                "\n**Left out: the last {} of {count}.**\n",
                counted(count - shown.len(), "group")
            );
        }
    }
    (text, is_whole)
}

fn details(block: &Block) -> String {
    let mut body = String::new();
    for line in &block.lines {
        body.extend([line.sign(), ' ']);
        body.extend(line.pieces.iter().map(|piece| piece.1.as_str()));
        body.push('\n');
    }
    let longest_run = body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let title = code(&block.title);
    format!("\n<details><summary>{title}</summary>\n\n{fence}diff\n{body}{fence}\n\n</details>\n")
}

fn code(text: &str) -> String {
    let mut html = String::from("<code>");
    for character in text.chars() {
        match character.is_ascii_punctuation() && !"_.,:-/".contains(character) {
            true => html += &format!("&#{};", u32::from(character)),
            false => html.push(character),
        }
    }
    html + "</code>"
}
