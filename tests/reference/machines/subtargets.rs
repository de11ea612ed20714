//! Features and processors, each with all the features that it brings.

use std::collections::{BTreeMap, BTreeSet};

use super::{Facts, Machine, cpp, sorted};

/// LLVM's tables leave out a feature that has no name.
pub const PROGRAM: &str = r#"
    let flags = |features: Features| {
        sorted(features.iter().map(Feature::flag).filter(|flag| !flag.is_empty()))
    };
    for &it in Feature::ALL.iter().filter(|it| !it.flag().is_empty()) {
        let features = Features::EMPTY.with_flags(&format!("+{}", it.flag())).unwrap();
        println!("feature {}\t{}", it.flag(), flags(features));
    }
    for &it in Processor::ALL {
        println!("processor {}\t{}", it.name(), flags(Features::of(it)));
    }
"#;

struct Feature<'t> {
    flag: &'t str,
    implies: Vec<usize>,
}

pub fn theirs(machine: &Machine) -> Facts {
    let cpp = machine.reference("-gen-subtarget");
    let names = cpp::first_enum(&cpp, "NumSubtargetFeatures");
    let mut features = BTreeMap::new();
    // A description can hold anything, so a row is read from its ends.
    for row in rows(&cpp, "FeatureKV[] =") {
        let (before, mask) = row.rsplit_once(", { { {").unwrap();
        let number = names.iter().position(|&name| name == cpp::unqualified(before)).unwrap();
        features.insert(number, Feature { flag: first_string(row), implies: bits(mask) });
    }

    let mut facts = Facts::new();
    for (&number, feature) in &features {
        facts.insert(format!("feature {}", feature.flag), with_implied(vec![number], &features));
    }
    for row in rows(&cpp, "SubTypeKV[] =") {
        // Its features, and those that it is tuned with.
        let stated = row.split(", { { {").skip(1).flat_map(bits).collect();
        facts.insert(format!("processor {}", first_string(row)), with_implied(stated, &features));
    }
    facts
}

fn rows<'t>(cpp: &'t str, opening: &str) -> impl Iterator<Item = &'t str> {
    let rest = cpp.split_once(opening).map_or("", |(_, rest)| rest);
    rest.lines().skip(1).take_while(|&line| line != "};")
}

fn first_string(row: &str) -> &str {
    row.split('"').nth(1).unwrap()
}

fn bits(mask: &str) -> Vec<usize> {
    let words = cpp::items(mask).into_iter().filter_map(|item| item.strip_prefix("0x"));
    let mut bits = Vec::new();
    for (at, word) in words.enumerate() {
        let word = u64::from_str_radix(word.trim_end_matches("ULL"), 16).unwrap();
        bits.extend((0..64).filter(|bit| word >> bit & 1 == 1).map(|bit| at * 64 + bit));
    }
    bits
}

fn with_implied(mut waiting: Vec<usize>, features: &BTreeMap<usize, Feature<'_>>) -> String {
    let mut flags = BTreeSet::new();
    while let Some(number) = waiting.pop() {
        if let Some(feature) = features.get(&number)
            && flags.insert(feature.flag)
        {
            waiting.extend(&feature.implies);
        }
    }
    sorted(flags)
}
