//! Diffs and stable dumps do not depend on anonymous numbers, and lose nothing else with them.

use crate::diff::sides;

/// Whether the diff and the stable dumps, which must agree, tell the texts apart.
#[track_caller]
fn differ(old: &str, new: &str) -> bool {
    let project = sides(old, new);
    let dumps = ["a", "b"].map(|side| project.run(&format!("{side}.td --stable")).output());
    let diff = project.run("--diff a.td b.td");
    assert_eq!(diff.status, Some(i32::from(dumps[0] != dumps[1])), "{}{}", dumps[0], diff.stdout);
    dumps[0] != dumps[1]
}

#[test]
fn digits_after_a_number_are_no_part_of_it() {
    for value in [
        r#"NAME # "7""#,
        r#"NAME # 1 # 7 # "rr""#,
        r#"!strconcat(!strconcat(NAME, "1"), "7")"#,
        r#"!interleave([NAME, "7"], "")"#,
        r#"!toupper(NAME # "7")"#,
    ] {
        let family = format!(r#"multiclass M {{ def "16" {{ string S = {value}; }} }}"#);
        let others = "def; ".repeat(30);
        let text = format!("{family} defm : M; {others}");
        assert!(!differ(&text, &format!("{family} {others} defm : M;")), "{value}");
        assert!(differ(&text, &text.replace('7', "8")), "{value}");
    }
}

fn ring(members: [(char, u32, char); 3]) -> String {
    let def = |(name, value, next)| format!(r#"def {name} : B<{value}, NAME # "{next}">;"#);
    format!(
        "class B<int value, string next> {{ int Value = value; string Next = next; }}
        multiclass M {{ {} }} defm : M;",
        members.map(def).concat()
    )
}

#[test]
fn defs_that_name_one_another_may_come_in_any_order() {
    let text = ring([('a', 1, 'b'), ('b', 2, 'c'), ('c', 3, 'a')]);
    assert!(!differ(&text, &ring([('c', 3, 'a'), ('b', 2, 'c'), ('a', 1, 'b')])));
    assert!(!differ(&text, &ring([('y', 2, 'z'), ('x', 1, 'y'), ('z', 3, 'x')])));
    assert!(differ(&text, &ring([('a', 1, 'b'), ('b', 2, 'c'), ('c', 4, 'a')])));
    assert!(differ(&text, &ring([('a', 1, 'c'), ('b', 2, 'a'), ('c', 3, 'b')])));
}
