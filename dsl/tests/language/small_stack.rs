//! Where address space is short, loading is done on the caller's thread and does not overflow it.

use std::process::Command;
use std::{env, thread};

use tdgen_dsl::{Error, ErrorKind, Loader, Records};

const IS_CHILD: &str = "TDGEN_TEST_IS_SHORT_OF_MEMORY";

/// Runs itself again, under `ulimit -v`.
#[test]
fn deep_input_gets_a_located_error() {
    if env::var_os(IS_CHILD).is_some() {
        let ordinary_thread = thread::Builder::new().stack_size(2 << 20);
        return ordinary_thread.spawn(load_deep_inputs).unwrap().join().unwrap();
    }
    let test = "small_stack::deep_input_gets_a_located_error";
    let script = format!(r#"ulimit -v 1000000; exec "$0" --exact {test}"#);
    let mut command = Command::new("sh");
    command.args(["-c", &script]).arg(env::current_exe().unwrap()).env(IS_CHILD, "1");
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

fn load(text: &str) -> Result<Records, Error> {
    let caller = thread::current().id();
    let text = text.to_owned();
    let loader = Loader::new().read_with(move |_| {
        assert_eq!(thread::current().id(), caller);
        Ok(text.clone().into_bytes())
    });
    loader.load_str("a.td", r#"include "b.td""#)
}

fn load_deep_inputs() {
    let countdown = "class F<int n> { int V = !if(n, F<!sub(n, 1)>.V, 7); }";
    let records = load(&format!("{countdown} def A : F<20>;")).unwrap();
    assert_eq!(records.require_def("A").unwrap().get::<i64>("V").unwrap(), 7);

    let nested = |open: &str, middle: &str, close: &str, depth| {
        [&open.repeat(depth), middle, &close.repeat(depth)].concat()
    };
    let runaway = "class R<int n> { int V = !head(!foreach(x, [n], R<!add(x, 1)>.V)); }";
    for text in [
        format!("defvar a = {};", nested("[", "1", "]", 9_999)),
        format!("defvar a = {};", nested("!cond(1 : ", "1", ")", 9_999)),
        format!("{runaway} defvar a = {};", nested("!cond(1 : ", "R<0>.V", ")", 30)),
        format!("{runaway} {}", nested("foreach i = [0] in {", "def A : R<0>;", "}", 14)),
    ] {
        let error = load(&text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert!(error.diagnostics()[0].location().is_some(), "{error}");
        let says_why = error.to_string().contains("`nesting` was held to");
        assert_eq!(says_why, !cfg!(feature = "switch-stacks"), "{error}");
    }
}
