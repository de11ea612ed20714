//! The read API: looking up records, and reading their fields as Rust values.

use std::hash::{BuildHasher, RandomState};
use std::io;

use expect_test::expect;
use tdgen_dsl::{
    Bit, Bits, Dag, ErrorKind, List, Loader, OriginKind, Record, Records, Severity, TypeKind,
    Value, ValueKind,
};

const REGISTERS: &str = r#"class Named<string name = "none"> { string Name = name; }
class Reg<int index> : Named<"r" # index> { int Index = index; Reg Alias = ?; }
class Saved : Named;
multiclass Bank<list<int> indexes> {
  foreach index = indexes in if index then def "" # index : Reg<index>;
}
multiclass Outer : Bank<[10, 2]>;
let Alias = Reg<0> in defm R : Outer;
def Both : Reg<1>, Saved;
defvar width = 32;
"#;

fn load(text: &str) -> Records {
    Loader::new().load_str("test.td", text).unwrap()
}

fn names<'a>(records: impl IntoIterator<Item = Record<'a>>) -> Vec<&'a str> {
    records.into_iter().map(Record::name).collect()
}

#[test]
fn records_are_listed_by_name() {
    let records = load(REGISTERS);
    assert_eq!(names(records.classes()), ["Named", "Reg", "Saved"]);
    assert_eq!(names(records.defs()), ["Both", "R10", "R2", "anonymous_0"]);
    assert_eq!(names(records.derived_from("Reg").unwrap()), ["Both", "R2", "R10", "anonymous_0"]);
    assert_eq!(records.derived_from("Missing").unwrap_err().kind(), ErrorKind::Absent);

    let mut in_source_order: Vec<_> = records.defs().collect();
    in_source_order.sort_by_key(|def| def.sequence());
    assert_eq!(names(in_source_order), ["anonymous_0", "R10", "R2", "Both"]);
}

#[test]
fn classes_defs_and_globals_are_looked_up_apart() {
    let records = load(REGISTERS);
    assert!(records.class("Reg").unwrap().is_class());
    assert_eq!((records.def("Reg"), records.class("R2"), records.global("R2")), (None, None, None));
    assert_eq!(records.global("width").unwrap().to(), Some(32));
    assert!(records.def("anonymous_0").unwrap().is_anonymous());
    assert!(!records.def("R2").unwrap().is_anonymous());

    let error = records.require_class("Nammed").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Absent);
    assert!(error.to_string().contains("did you mean `Named`?"), "{error}");
    assert_eq!(records.require_def("Reg").unwrap_err().kind(), ErrorKind::Absent);
}

#[test]
fn a_superclass_reached_twice_is_listed_once() {
    let records = load(REGISTERS);
    let both = records.def("Both").unwrap();
    assert_eq!(names(both.parents()), ["Reg", "Saved"]);
    assert_eq!(names(both.superclasses()), ["Named", "Reg", "Saved"]);
    assert!(both.is_subclass_of("Named"));
    assert!(!records.class("Reg").unwrap().is_subclass_of("Reg"));
    assert!(!both.inherits_from(load(REGISTERS).class("Reg").unwrap()));
}

#[test]
fn a_class_shows_its_arguments_and_expressions() {
    let records = load(REGISTERS);
    let (named, reg) = (records.class("Named").unwrap(), records.class("Reg").unwrap());
    let argument = named.template_args().next().unwrap();
    assert_eq!(argument.to_string(), r#"string name = "none""#);
    assert_eq!(argument.location().to_string(), "test.td:1:20");
    let kinds: Vec<_> = reg.fields().map(|field| (field.name(), field.value().kind())).collect();
    assert_eq!(
        kinds,
        [
            ("Name", ValueKind::Unresolved),
            ("Index", ValueKind::Variable("Reg:index")),
            ("Alias", ValueKind::Unset)
        ]
    );
    assert_eq!(reg.as_value(), None);
}

#[test]
fn numbers_are_read_only_if_they_fit() {
    let records = load(
        "def A { int Big = 300; int Minus = -1; bit On = 1; bits<2> Open = { 1, ? };
                 bits<64> Ones = -1; bits<65> Wide = { 1, Ones }; }",
    );
    let a = records.def("A").unwrap();
    assert_eq!(a.get::<u16>("Big").unwrap(), 300);
    assert_eq!((a.get::<bool>("On").unwrap(), a.get::<u8>("On").unwrap()), (true, 1));
    assert_eq!((a.get::<u64>("Ones").unwrap(), a.get::<i64>("Ones").unwrap()), (u64::MAX, -1));
    assert_eq!(a.get::<u128>("Wide").unwrap(), (1 << 65) - 1);
    for error in [
        a.get::<u8>("Big").unwrap_err(),
        a.get::<bool>("Big").unwrap_err(),
        a.get::<u64>("Minus").unwrap_err(),
        a.get::<u64>("Wide").unwrap_err(),
        a.get::<Option<u8>>("Open").unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::WrongType, "{error}");
    }
}

#[test]
fn unset_and_absent_are_different_answers() {
    let records = load("def A { int Cost; bits<2> Mask; list<int> Some = [1, ?]; }");
    let a = records.def("A").unwrap();
    assert_eq!(a.get::<Option<u8>>("Mask").unwrap(), None);
    assert_eq!(a.get::<i64>("Cost").unwrap_err().kind(), ErrorKind::Unset);
    assert_eq!(a.get::<Option<i64>>("Cast").unwrap_err().kind(), ErrorKind::Absent);
    assert_eq!(a.get::<Vec<Option<i64>>>("Some").unwrap(), [Some(1), None]);
    assert_eq!(a.get::<Vec<i64>>("Some").unwrap_err().kind(), ErrorKind::WrongType);
}

#[test]
fn strings_keep_their_kind() {
    let records = load("def A { string Code = [{x}]; }");
    let a = records.def("A").unwrap();
    assert_eq!(a.get::<Value>("Code").unwrap().kind(), ValueKind::Code("x"));
    assert_eq!(a.get::<String>("Code").unwrap(), "x");
}

#[test]
fn half_a_character_is_an_error_wherever_it_is_read() {
    let records = load(
        r#"defvar cut = !substr("aé", 0, 2); def op; class C; foreach n = [cut] in def X # n : C;
        def Broken {
          string Text = cut;
          list<list<string>> Nested = [["a"], ["b", cut]];
          dag Argument = (op (op cut));
          dag Label = !dag(op, [1], [cut]);
          list<C> Defs = [!cast<C>(!strconcat("X", cut))];
        }
        def Whole { string Joined = cut # !substr("é", 1); string Replacement = "�"; }"#,
    );
    let broken = records.def("Broken").unwrap();
    assert_eq!(broken.fields().len(), 5);
    for (field, line) in broken.fields().zip(3..) {
        for error in [field.check_utf8().unwrap_err(), field.get::<Value>().unwrap_err()] {
            let diagnostic = &error.diagnostics()[0];
            assert!(diagnostic.message().ends_with(r#"a\xc3", which is not UTF-8"#), "{error}");
            assert_eq!(diagnostic.location().unwrap().line(), line);
        }
    }
    assert_eq!(broken.get::<&str>("Text").unwrap_err().kind(), ErrorKind::Invalid);
    let error = records.derived_from("C").unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), r"the name `Xa\xc3` is not UTF-8");

    let whole = records.def("Whole").unwrap();
    assert_eq!(whole.get::<&str>("Joined").unwrap(), "aé");
    assert_eq!(whole.get::<&str>("Replacement").unwrap(), "\u{FFFD}");
}

#[test]
fn bits_name_the_fields_that_they_come_from() {
    let records = load(
        "def A { bits<2> rd; bit w; int n; field bits<6> Inst = { !eq(n, 1), w, rd{1}, ?, 1, 0 }; }",
    );
    let field = records.def("A").unwrap().field("Inst").unwrap();
    let inst: Bits = field.get().unwrap();
    let (rd, w) = (Bit::Field { name: "rd", index: 1 }, Bit::Field { name: "w", index: 0 });
    assert_eq!(inst.iter().take(5).collect::<Vec<_>>(), [Bit::Zero, Bit::One, Bit::Unset, rd, w]);
    assert!(matches!(inst.get(5), Some(Bit::Unresolved(bit)) if bit.to_string() == "!eq(n, 1)"));
    assert_eq!((inst.width(), inst.get(6), inst.to_u128()), (6, None, None));
    assert!(field.has_field_keyword());
}

#[test]
fn lists_and_dags_are_walked() {
    let records = load("def add; def A { list<dag> L = [(add:$r 1:$a, $b, (add))]; }");
    let list: List = records.def("A").unwrap().get("L").unwrap();
    assert_eq!((list.len(), list.is_empty(), list.get(1)), (1, false, None));
    let dag: Dag = list.get(0).unwrap().to().unwrap();
    assert_eq!(Some(dag.operator()), records.def("add").unwrap().as_value());
    assert_eq!((dag.name(), dag.position("b"), dag.position("r")), (Some("r"), Some(1), None));
    let args: Vec<_> = dag.args().map(|arg| format!("{} {:?}", arg.value(), arg.name())).collect();
    assert_eq!(args, [r#"1 Some("a")"#, r#"? Some("b")"#, "(add) None"]);
    assert_eq!((dag.arg(2), dag.arg(3)), (dag.args().next_back(), None));
}

#[test]
fn a_value_may_have_a_narrower_type_than_its_field() {
    let records = load("class A; class B; def X : B, A; def Y { A One = X; list<bits<2>> L; }");
    let (a, b) = (records.class("A").unwrap(), records.class("B").unwrap());
    let [one, list] = ["One", "L"].map(|name| records.def("Y").unwrap().field(name).unwrap());
    assert_eq!(one.ty().kind(), TypeKind::Record(vec![a]));
    assert_eq!(one.value().ty().unwrap().kind(), TypeKind::Record(vec![a, b]));
    assert!(matches!(list.ty().kind(), TypeKind::List(it) if it.kind() == TypeKind::Bits(2)));
    assert_eq!(list.value().ty(), None);
}

#[test]
fn values_are_equal_by_content_within_one_load() {
    const TEXT: &str = "defvar a = [1, 2]; defvar b = !range(1, 3); defvar c = [2, 1];";
    let (records, again) = (load(TEXT), load(TEXT));
    let [a, b, c] = ["a", "b", "c"].map(|name| records.global(name).unwrap());
    let hasher = RandomState::new();
    assert_eq!((a, hasher.hash_one(a)), (b, hasher.hash_one(b)));
    assert_ne!(a, c);
    assert_ne!(records.global("a"), again.global("a"));
}

#[test]
fn origins_lead_outward_from_the_def() {
    let records = load(REGISTERS);
    let origins = records.def("R2").unwrap().origins();
    let lines: Vec<_> = origins.iter().map(|origin| origin.location().line()).collect();
    assert_eq!(lines, [5, 5, 5, 7, 8]);
    let kinds: Vec<_> = origins.iter().map(|origin| origin.kind()).collect();
    assert!(
        matches!(
            kinds[..],
            [
                OriginKind::Def,
                OriginKind::If,
                OriginKind::Foreach { variable: "index", value, .. },
                OriginKind::Inheritance { multiclass: "Bank", .. },
                OriginKind::Defm { multiclass: "Outer", .. },
            ] if value.to() == Some(2)
        ),
        "{kinds:?}"
    );
    assert_eq!(records.def("anonymous_0").unwrap().origins()[0].kind(), OriginKind::ClassValue);
}

#[test]
fn a_field_is_located_where_it_was_last_set() {
    let records = load(REGISTERS);
    let place = |def, field| records.def(def).unwrap().field(field).unwrap().location();
    assert_eq!(place("Both", "Alias").to_string(), "test.td:2:68");
    let by_let = place("R2", "Alias");
    assert_eq!((by_let.line(), &by_let.line_text()[by_let.marked()]), (8, "Alias"));
}

#[test]
fn a_backend_error_shows_how_the_record_came_to_be() {
    let records = load("multiclass M { def _a { int N = 1; } }\ndefm X : M;");
    let def = records.def("X_a").unwrap();
    expect![[r#"
        error: the field `N` of `X_a` should be a string, but it is `1` of type `int`
         --> test.td:1:29
          |
        1 | multiclass M { def _a { int N = 1; } }
          |                             ^
          |
        note: in this def
         --> test.td:1:20
          |
        1 | multiclass M { def _a { int N = 1; } }
          |                    ^^
        note: in multiclass `M`, expanded here
         --> test.td:2:10
          |
        2 | defm X : M;
          |          ^"#]]
    .assert_eq(&def.get::<&str>("N").unwrap_err().to_string());

    let warning = def.diagnostic(Severity::Warning, "unused");
    assert_eq!((warning.location(), warning.notes().len()), (Some(&def.location()), 1));
    let error = def.field("N").unwrap().error("too small").with_help("use 2");
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.diagnostics()[0].notes().last().unwrap().message(), "use 2");
    assert_eq!(format!("{error:?}").trim_start(), error.to_string());
}

#[test]
fn a_failing_writer_fails_the_dump() {
    let records = load(REGISTERS);
    let mut room = [0; 10];
    assert_eq!(records.write_text(&mut room[..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
    assert_eq!(records.write_json(&mut room[..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn records_are_shared_between_threads() {
    let records = load(REGISTERS);
    let def = records.def("R10").unwrap();
    let index = std::thread::scope(|scope| scope.spawn(|| def.get::<u8>("Index")).join());
    assert_eq!(index.unwrap().unwrap(), 10);
}
