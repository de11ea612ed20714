//! Reads the tables in the C++ that `llvm-tblgen` writes.

/// What lies between the line that has `opening` and the next `};`. Empty if there is no such line.
pub fn table<'t>(cpp: &'t str, opening: &str) -> &'t str {
    let Some((_, rest)) = cpp.split_once(opening) else { return "" };
    let rest = rest.split_once("};").unwrap().0;
    rest.split_once('\n').map_or("", |(_, rows)| rows)
}

/// The items of a list, without its braces and comments.
pub fn items(text: &str) -> Vec<&str> {
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let items = code.flat_map(|line| line.split([',', '{', '}']));
    let items = items.map(|item| item.rsplit("*/").next().unwrap().trim());
    items.filter(|item| !item.is_empty()).collect()
}

pub fn numbers(text: &str) -> Vec<i64> {
    items(text).into_iter().map(|item| item.parse().unwrap()).collect()
}

/// `R0`, of `Toy::R0`.
pub fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap()
}

/// The enumerators of the first enum, up to `last`, which counts them. There may be no enum.
pub fn first_enum<'t>(cpp: &'t str, last: &str) -> Vec<&'t str> {
    let Some(opening) = cpp.lines().find(|line| line.trim_start().starts_with("enum ")) else {
        return Vec::new();
    };
    let names = items(table(cpp, opening)).into_iter();
    let names = names.map(|item| item.split_whitespace().next().unwrap());
    names.take_while(|&name| name != last).collect()
}
