//! The report as a pull-request comment.
//!
//! Text from records stands only inside a fence that it cannot close, or as HTML entities.

use tdgen_views::text::{counted, shortened};

use crate::document::Document;
use crate::layout::{Block, Caps, Section};

/// GitHub's limit is in characters, of which there are never more than bytes.
const MOST_BYTES: usize = 65_536;
/// Enough for a section's heading, and for saying what it leaves out.
const BYTES_AROUND_A_SECTION: usize = 200;

/// How [`Diff::write_markdown`](crate::Diff::write_markdown) writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MarkdownOptions {
    /// What a condensed comment tells its reader about seeing more: a short sentence in markdown.
    pub advice: Option<String>,
}

pub(crate) fn comment(document: &dyn Document, options: &MarkdownOptions) -> String {
    const MOST_REMARKS: usize = 12;
    let heading = document.heading();
    let verdict = if heading.differs { heading.summary() } else { heading.no_changes() };
    let labels = heading.labels.as_ref().map(|label| code(&shortened(label, 300)));
    let mut text = format!("### {verdict}\n\n<p>From {} to {}</p>\n", labels.old, labels.new);
    for remark in heading.why_the_same().iter().chain(&heading.remarks).take(MOST_REMARKS) {
        text += &format!("\n<p>{}</p>\n", escaped(&shortened(remark, 600)));
    }
    if !document.is_long() {
        let sections = fit_sections(document.sections(Caps::USUAL), text.len());
        if sections.iter().all(|section| section.left_out() == 0) {
            text.extend(sections.iter().map(FittedSection::text));
            return text;
        }
    }

    text += "\n**Condensed to fit a comment.**";
    if let Some(advice) = &options.advice {
        text += &format!(" {advice}");
    }
    text += "\n";
    if let Some(overview) = document.overview() {
        text += &details(&overview);
    }
    let sections = fit_sections(document.sections(Caps::CONDENSED), text.len());
    text.extend(sections.iter().map(FittedSection::text));
    text
}

struct FittedSection<'r> {
    section: Section<'r>,
    /// Its first blocks, as markdown.
    shown: Vec<String>,
    /// Whether it has run out of blocks, or met one that does not fit.
    is_done: bool,
}

impl FittedSection<'_> {
    fn left_out(&self) -> usize {
        self.section.block_count - self.shown.len()
    }

    fn text(&self) -> String {
        let mut text = format!("\n#### {}\n{}", self.section.title, self.shown.concat());
        if self.left_out() > 0 {
            let groups = counted(self.left_out(), "group");
            text +=
                &format!("\n**Left out: the last {groups} of {}.**\n", self.section.block_count);
        }
        text
    }
}

/// The sections take turns to add a block, so that a long one leaves room for the others.
fn fit_sections(mut sections: Vec<Section<'_>>, bytes_used: usize) -> Vec<FittedSection<'_>> {
    sections.retain(|section| section.block_count > 0);
    let empty = |section| FittedSection { section, shown: Vec::new(), is_done: false };
    let mut sections: Vec<_> = sections.into_iter().map(empty).collect();
    let mut free = MOST_BYTES.saturating_sub(bytes_used + sections.len() * BYTES_AROUND_A_SECTION);
    while sections.iter().any(|fitted| !fitted.is_done) {
        for fitted in sections.iter_mut().filter(|fitted| !fitted.is_done) {
            match fitted.section.blocks.next().map(|block| details(&block)) {
                Some(block) if block.len() <= free => {
                    free -= block.len();
                    fitted.shown.push(block);
                }
                _ => fitted.is_done = true,
            }
        }
    }
    sections
}

/// A block that opens on a click.
fn details(block: &Block) -> String {
    let mut body = String::new();
    for line in &block.lines {
        body.extend([line.sign(), ' ']);
        body.extend(line.pieces.iter().map(|piece| piece.text.as_str()));
        body.push('\n');
    }
    let longest_run = body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let title = code(&block.title);
    format!("\n<details><summary>{title}</summary>\n\n{fence}diff\n{body}{fence}\n\n</details>\n")
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() && !"_.,:-/".contains(character) {
            html += &format!("&#{};", u32::from(character));
        } else {
            html.push(character);
        }
    }
    html
}
