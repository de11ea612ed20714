//! The report as a pull-request comment.
//!
//! Text from records stands only inside a fence that it cannot close, or as HTML entities.

use tdgen_views::text::{counted, shortened};

use crate::blame::Sources;
use crate::layout::{self, Block, Caps, Context, Section};
use crate::report::Report;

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

pub(crate) fn comment<'a>(
    report: &Report<'a>,
    sources: &Sources<'a>,
    options: &MarkdownOptions,
) -> String {
    let verdict = if report.differs() {
        layout::summary(report.counts())
    } else {
        "No record changes".to_owned()
    };
    let labels = report.labels.as_ref().map(|label| code(&shortened(label, 300)));
    let mut text = format!("### {verdict}\n\n<p>From {} to {}</p>\n", labels.old, labels.new);
    if !report.is_long() {
        let sections = fit_sections(Context { report, sources, caps: Caps::USUAL }, text.len());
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
    if let Some(overview) = layout::overview(report) {
        text += &details(&overview);
    }
    let sections = fit_sections(Context { report, sources, caps: Caps::CONDENSED }, text.len());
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
fn fit_sections<'r>(context: Context<'r, '_>, bytes_used: usize) -> Vec<FittedSection<'r>> {
    let empty = |section| FittedSection { section, shown: Vec::new(), is_done: false };
    let mut sections: Vec<_> = layout::sections(context).into_iter().map(empty).collect();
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
    let mut html = String::from("<code>");
    for character in text.chars() {
        if character.is_ascii_punctuation() && !"_.,:-/".contains(character) {
            html += &format!("&#{};", u32::from(character));
        } else {
            html.push(character);
        }
    }
    html + "</code>"
}
