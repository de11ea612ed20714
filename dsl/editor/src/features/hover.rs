//! What a statement makes, what a field comes to, and what a name stands for.

use gen_lsp_types::{Hover, MarkupContent, MarkupKind};
use tdgen_dsl::lossless::{Node, NodeKind, Token};
use tdgen_dsl::session::NameKind;
use tdgen_dsl::{Field, Record, ValueKind};
use tdgen_views::text::{counted, printable, shortened, with_commas};

use super::scope::{Expected, Scope};
use super::statements;
use super::subject::{Subject, receivers};
use crate::view::View;

const MOST_RECORDS: usize = 40;
const MOST_FIELDS: usize = 30;
const MOST_VALUES: usize = 6;
const LONGEST_VALUE: usize = 160;

pub fn hover(view: View<'_>, offset: usize) -> Option<Hover> {
    let token = view.text.token_at(offset)?;
    let subject = Subject::at(view, token).into_iter().find(|it| it.kind != NameKind::Text);
    let maker = statements::maker_named_by(token);
    let mut page = Page::default();
    match (maker, subject) {
        (Some(maker), subject) if subject.is_none() || maker.kind() == NodeKind::Foreach => {
            show_made(view, maker, &mut page);
        }
        (_, Some(subject)) if subject.kind == NameKind::Def => {
            show_def(view, view.records().def(&subject.name)?, &mut page);
        }
        (_, Some(subject)) => {
            show_declaration(view, &subject, &mut page);
            match subject.kind {
                NameKind::Field => show_values(view, token, &mut page),
                NameKind::Global | NameKind::Variable => show_value(view, token, &mut page),
                _ => {}
            }
        }
        (_, None) => {}
    }
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: page.0.join("\n\n") };
    (!page.0.is_empty())
        .then(|| Hover { contents: contents.into(), range: Some(view.text.range(token.range())) })
}

/// Paragraphs of Markdown. Whatever the user wrote is inside a fence.
#[derive(Default)]
struct Page(Vec<String>);

impl Page {
    fn fenced(&mut self, language: &str, text: &str) {
        let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        if !text.is_empty() {
            self.0.push(format!("{fence}{language}\n{}\n{fence}", text.trim_end()));
        }
    }

    fn code(&mut self, text: &str) {
        self.fenced("tablegen", text);
    }
}

fn show_made(view: View<'_>, maker: Node<'_>, page: &mut Page) {
    let mut defs = view.defs_made_in(statements::header(maker));
    match defs[..] {
        [] => return page.0.push("Makes no records.".to_owned()),
        [only] => return show_def(view, only, page),
        _ => page.0.push(format!("Makes {}:", counted(defs.len(), "record"))),
    }
    defs.sort_by_key(|def| def.is_anonymous());
    let mut lines: Vec<_> = defs.iter().take(MOST_RECORDS).map(|&def| one_line(def)).collect();
    if defs.len() > MOST_RECORDS {
        lines.push(format!("// and {} more", with_commas(defs.len() - MOST_RECORDS)));
    }
    page.code(&lines.join("\n"));
}

/// A pattern has no name, and is known by its first dag.
fn one_line(def: Record<'_>) -> String {
    let mut dags =
        def.fields().map(Field::value).filter(|it| matches!(it.kind(), ValueKind::Dag(_)));
    match dags.next() {
        Some(dag) if def.is_anonymous() => {
            format!("{};  // {}", heading(def), shortened(dag, LONGEST_VALUE))
        }
        _ => heading(def) + ";",
    }
}

fn heading(def: Record<'_>) -> String {
    let parents: Vec<_> = def.parents().map(Record::name).collect();
    let colon = if parents.is_empty() { "" } else { " : " };
    printable(format_args!("def {}{colon}{}", def.name(), parents.join(", ")))
}

/// Of its fields, those that are not as the class which declares them has them.
fn show_def(view: View<'_>, def: Record<'_>, page: &mut Page) {
    let classes = def.superclasses();
    let is_default = |field: &Field| {
        let declared = classes.iter().find_map(|class| class.field(field.name()));
        field.value().is_unset()
            || declared.is_some_and(|declared| declared.value() == field.value())
    };
    let fields: Vec<_> =
        def.fields().filter(|field| !is_default(field)).take(MOST_FIELDS).collect();
    let mut text = heading(def) + " {\n";
    for field in &fields {
        text += &format!(
            "  {} {} = {};\n",
            field.ty(),
            field.name(),
            shortened(field.value(), LONGEST_VALUE)
        );
    }
    if def.fields().len() > fields.len() {
        text +=
            &format!("  // and {}\n", counted(def.fields().len() - fields.len(), "other field"));
    }
    page.fenced("text", &view.host.draw_encoding(def).unwrap_or_default());
    page.code(&(text + "}"));
    page.fenced("text", &def.doc());
}

fn show_declaration(view: View<'_>, subject: &Subject, page: &mut Page) {
    use NodeKind::{
        Class, Defset, Deftype, Defvar, Field, Foreach, Multiclass, Operation, Parameter,
    };
    let Some(span) = subject.declarations(view).into_iter().next() else { return };
    let kinds = [Class, Defset, Deftype, Defvar, Field, Foreach, Multiclass, Operation, Parameter];
    let Some(node) = statements::around(&span, &kinds) else { return };
    let text = match node.kind() {
        Class | Multiclass => {
            let keyword = if node.kind() == Class { "class" } else { "multiclass" };
            let parameters: Vec<_> =
                statements::parameters(node).into_iter().map(statements::on_one_line).collect();
            let parents = node.child(NodeKind::Parents).map(statements::on_one_line);
            let parents = parents
                .map(|it| format!("\n    {}", shortened(it, LONGEST_VALUE)))
                .unwrap_or_default();
            match parameters.len() {
                0 => format!("{keyword} {}{parents}", subject.name),
                1..=3 => format!("{keyword} {}<{}>{parents}", subject.name, parameters.join(", ")),
                _ => format!(
                    "{keyword} {}<\n    {}>{parents}",
                    subject.name,
                    parameters.join(",\n    ")
                ),
            }
        }
        Defset | Foreach => {
            shortened(span.text.as_str()[statements::header(node)].trim_end(), LONGEST_VALUE)
        }
        _ => shortened(statements::on_one_line(node), LONGEST_VALUE),
    };
    page.code(&format!("// {}\n{text}", printable(span.label())));
    if node.kind() != Operation {
        page.fenced("text", &statements::comment(node));
    }
}

fn show_value(view: View<'_>, token: Token<'_>, page: &mut Page) {
    let Some(value) = view.mentions_in(token.range()).first().map(|it| it.value()) else { return };
    if let Some(ty) = value.ty() {
        page.code(&format!("{ty} {} = {}", token.text(), shortened(value, 4 * LONGEST_VALUE)));
    }
}

/// Each value that the field ends up with in the records of the statement, and what set it last.
fn show_values(view: View<'_>, token: Token<'_>, page: &mut Page) {
    let mut groups: Vec<(Field, usize)> = Vec::new();
    let mut others = 0;
    for field in owners(view, token).into_iter().filter_map(|record| record.field(token.text())) {
        let is_alike =
            |first: Field| first.value() == field.value() && first.position() == field.position();
        match groups.iter().position(|&(first, _)| is_alike(first)) {
            Some(index) => groups[index].1 += 1,
            None if groups.len() < MOST_VALUES => groups.push((field, 1)),
            None => others += 1,
        }
    }
    let mut text = String::new();
    for (field, count) in groups {
        let (record, value) =
            (printable(field.record().name()), shortened(field.value(), LONGEST_VALUE));
        let more = if count > 1 {
            format!("  // and in {} more", with_commas(count - 1))
        } else {
            String::new()
        };
        let location = field.location();
        let (place, line) =
            (printable(view.expansion.span_of(&location).label()), location.line_text().trim());
        text += &format!("{record}.{} = {value}{more}\n", field.name());
        text += &format!("  // set at {place}: {}\n", shortened(line, LONGEST_VALUE));
    }
    if others > 0 {
        text += &format!("// and other values in {}", counted(others, "record"));
    }
    page.code(&text);
}

/// The records whose field `token` is.
fn owners<'a>(view: View<'a>, token: Token<'_>) -> Vec<Record<'a>> {
    let scope = Scope::at(view.text, token.range().start);
    if scope.expected() == Expected::FieldAfterDot {
        return receivers(view, &scope);
    }
    for node in statements::ancestors(token) {
        let is_in_body = node.parent().is_some_and(|parent| parent.kind() == NodeKind::Body);
        match node.kind() {
            NodeKind::Class => {
                return statements::name(node)
                    .and_then(|it| view.records().class(it.text()))
                    .into_iter()
                    .collect();
            }
            NodeKind::Def => return view.defs_made_in(statements::header(node)),
            NodeKind::Let if !is_in_body => return view.defs_made_in(node.range()),
            _ => {}
        }
    }
    Vec::new()
}
