//! What the backend answers from `defs/nvptx/`.

use tdgen_backend::nvptx::{
    Intrinsic, IntrinsicProperty, IntrinsicType, LibdeviceCalls, MathOp, ValueType, libdevice_call,
};

#[test]
fn every_surface_family_is_whole() {
    let count = |prefix| {
        Intrinsic::ALL.iter().filter(|intrinsic| intrinsic.name().starts_with(prefix)).count()
    };
    assert_eq!(
        ["llvm.nvvm.suld.", "llvm.nvvm.sust.b.", "llvm.nvvm.sust.p."].map(count),
        [165, 165, 45]
    );
}

#[test]
fn a_surface_access_takes_a_handle_an_address_and_its_lanes() {
    use ValueType::{I16, I32, I64};
    let load = Intrinsic::from_name("llvm.nvvm.suld.2d.array.v2i8.trap").unwrap();
    assert_eq!(load.results(), [I16, I16].map(IntrinsicType::Value));
    assert_eq!(load.params(), [I64, I32, I32, I32].map(IntrinsicType::Value));

    let store = Intrinsic::from_name("llvm.nvvm.sust.b.1d.v2i64.zero").unwrap();
    assert!(store.results().is_empty());
    assert_eq!(store.params(), [I64, I32, I64, I64].map(IntrinsicType::Value));
}

#[test]
fn only_an_access_that_traps_may_not_return() {
    for intrinsic in Intrinsic::ALL.iter().filter(|it| it.name().starts_with("llvm.nvvm.su")) {
        assert_ne!(
            intrinsic.has(IntrinsicProperty::IntrWillReturn),
            intrinsic.name().ends_with(".trap"),
            "{intrinsic:?}"
        );
    }
}

/// The file holds what `mlir-opt-22 --convert-gpu-to-nvvm` calls for each operation.
#[test]
fn libdevice_calls_are_those_of_mlir() {
    let rows: Vec<_> = include_str!("../data/libdevice.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), LibdeviceCalls::LEN);
    for row in rows {
        let [op, ty, fastmath, callee, extended] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        let op = *MathOp::ALL.iter().find(|candidate| candidate.mlir_name() == op).expect(row);
        let call =
            libdevice_call(op, ValueType::from_name(ty).expect(row), fastmath == "afn").expect(row);
        assert_eq!((call.callee, call.extended_to_f32), (callee, extended == "yes"), "{row}");
    }
    assert_eq!(libdevice_call(MathOp::Sin, ValueType::I32, false), None);
}
