//! Whatever decodes can be printed, and encodes to bytes that decode the same.
//! `RANDOM_WORDS` says how many words are tried on each back end.

const USUAL_COUNT: u64 = 200_000;
/// Other features are drawn after this many words.
const WORDS_FOR_A_MACHINE: u64 = 5_000;

fn word_count() -> u64 {
    match std::env::var("RANDOM_WORDS") {
        Ok(text) => text.parse().expect("RANDOM_WORDS must be a number"),
        Err(_) => USUAL_COUNT,
    }
}

macro_rules! round_trips {
    ($($back_end:ident)*) => {$(
        #[test]
        fn $back_end() {
            use llvm_mc::$back_end::{mc, Feature, Features};

            let (mut random, count) = (fastrand::Rng::with_seed(1), word_count());
            let mut machine = mc::Machine::new(Features::EMPTY);
            let (mut features, mut decoded_count, mut text) = (Features::EMPTY, 0_u64, String::new());
            for index in 0..count {
                if index % WORDS_FOR_A_MACHINE == 0 {
                    // From few features to nearly all, whether or not they go together.
                    let share = random.f32();
                    features = Features::EMPTY;
                    for &feature in Feature::ALL.iter().filter(|_| random.f32() < share) {
                        features.enable(feature);
                    }
                    machine = mc::Machine::new(features);
                }
                let bytes = random.u64(..).to_le_bytes();
                let decoded = machine.decode(&bytes).map(|it| (it.instruction, it.size));
                let opcode = decoded.map(|(instruction, size)| (instruction.opcode(), size));
                assert_eq!(machine.decode_opcode(&bytes), opcode, "{bytes:02x?} with {features:?}");
                let Ok((instruction, _)) = decoded else { continue };

                for aliases in [true, false] {
                    text.clear();
                    machine.printer().aliases(aliases).write(&instruction, &mut text).unwrap();
                    assert!(!text.is_empty(), "{instruction:?}");
                }
                let encoded = machine
                    .encode(instruction)
                    .unwrap_or_else(|error| panic!("{bytes:02x?} with {features:?}: {error}"));
                let again = machine.decode(encoded.bytes()).map(|it| (it.instruction, it.size));
                assert_eq!(again, decoded, "{bytes:02x?} with {features:?}");
                decoded_count += 1;
            }
            println!("{}: {decoded_count} of {count} words decode", stringify!($back_end));
            assert!(decoded_count > count / 100);
        }
    )*};
}

round_trips!(aarch64 loongarch riscv);
