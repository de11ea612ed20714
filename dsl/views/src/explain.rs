//! `--explain` of a `defm` or a multiclass: the arguments of each expansion, and the defs that it made.

use tdgen_dsl::dependencies::{Expansion, Tracer};
use tdgen_dsl::{Location, Records};

use crate::text::{counted, printable};
use crate::uses::name_of;

/// What the `defm` or the multiclass called `name` expands to, as text for people. `None` if there is
/// no such multiclass, and no such `defm` has made a def.
///
/// ```
/// let text = "multiclass Pair<int n> { def _x; def _y { int N = n; } } defm A : Pair<7>;";
/// let records = tdgen_dsl::Loader::new().load_str("a.td", text)?;
/// let explanation = tdgen_views::explain_expansions(&records, "A").unwrap();
/// assert!(explanation.contains("n = 7") && explanation.contains("def A_y"));
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
pub fn explain_expansions(records: &Records, name: &str) -> Option<String> {
    let mut tracer = Tracer::new(records)?;
    let expansions = tracer.expansions(name);
    let mut blocks = Vec::new();
    if let Some(location) = tracer.multiclass(name) {
        let own: Vec<_> = expansions.iter().filter(|it| it.multiclass == name).collect();
        blocks.push(format!(
            "multiclass {}  {}\n{} in {}\n",
            printable(name),
            place(&location),
            counted(own.iter().map(|expansion| expansion.defs.len()).sum(), "def"),
            counted(own.len(), "expansion"),
        ));
    }
    for expansion in &expansions {
        blocks.push(tree(expansion, tracer.multiclass(&expansion.multiclass)));
    }
    (!blocks.is_empty()).then(|| blocks.join("\n"))
}

fn tree(expansion: &Expansion, multiclass: Option<Location>) -> String {
    let name = printable(expansion.name.as_deref().unwrap_or("without a name"));
    let mut text = format!("defm {name}  {}\n", place(&expansion.location));
    let multiclass = multiclass.as_ref().map(place).unwrap_or_default();
    text += &format!("└─ multiclass {}  {multiclass}\n", printable(&expansion.multiclass));
    for (parameter, value) in &expansion.arguments {
        text += &format!("   │   {parameter} = {}\n", printable(value));
    }
    for (index, &def) in expansion.defs.iter().enumerate() {
        let branch = if index + 1 == expansion.defs.len() { "└─" } else { "├─" };
        text += &format!("   {branch} def {}  {}\n", name_of(def), place(&def.location()));
    }
    text
}

fn place(location: &Location) -> String {
    printable(format_args!("{}:{}", location.path().display(), location.line()))
}
