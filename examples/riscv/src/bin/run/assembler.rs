//! Turns lines into bytes, and then fills in the labels.

use std::collections::HashMap;
use std::error::Error;

use riscv::mc::{Machine, ParseErrorKind};

pub fn assemble(machine: &Machine, source: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut code, mut labels, mut fixups) = (Vec::new(), HashMap::new(), Vec::new());
    for (line, number) in source.lines().zip(1..) {
        if let Some(label) = line.trim().strip_suffix(':') {
            if labels.insert(label, code.len()).is_some() {
                return Err(format!("{number}: `{label}` is defined twice").into());
            }
            continue;
        }
        let parsed = match machine.parse_with_labels(line) {
            Err(error) if error.kind() == ParseErrorKind::Empty => continue,
            result => result.map_err(|error| format!("{number}:{}: {error}", error.column()))?,
        };
        let encoded = machine.encode(parsed.instruction())?;
        for fixup in encoded.fixups() {
            fixups.push((
                code.len(),
                fixup,
                parsed.label(fixup.operand_index()).unwrap_or_default(),
            ));
        }
        code.extend(encoded.bytes());
    }
    for (address, fixup, label) in fixups {
        let target = *labels.get(label).ok_or(format!("there is no label `{label}`"))?;
        machine.apply(fixup, &mut code[address..], address as u64, target as u64)?;
    }
    Ok(code)
}
