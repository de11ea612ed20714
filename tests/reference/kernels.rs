//! Kernels from CUDA's source on: clang makes IR, ptxas must take the PTX, and the interpreter runs it.
//! The right answers come from `lli-22`, or from the same computation in Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use tdgen_backend::Options;
use tdgen_test_inputs::flow::{self, INPUT_SIZE, OUTPUT_SIZE};
use tdgen_test_inputs::ptx::{self, Float, Machine, Surface};

use crate::assembly::{assemble, compile};
use crate::in_project;
use crate::programs::output_of;

const LEVELS: [&str; 2] = ["-O0", "-O2"];

fn clang(source: &Path, level: &str) -> String {
    let flags = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx78 -nocudainc -nocudalib";
    let mut command = Command::new("clang-22");
    output_of(
        command
            .args(flags.split(' '))
            .args([level, "-g", "-w", "-S", "-emit-llvm", "-o", "-"])
            .arg(source),
    )
}

fn options() -> Options {
    Options::new("nvptx64", "sm_80").features("+ptx78")
}

fn assembled(ir: &str) -> String {
    let ptx = compile(&options(), ir);
    assemble("sm_80", &ptx);
    ptx
}

/// What each kernel writes for its input, when the host runs the same IR.
fn outputs_of_lli(ir: &str, runs: &[(String, Vec<u8>)]) -> Vec<Vec<u8>> {
    let lines = ir.lines().filter(|line| !line.starts_with("target "));
    let mut text = lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace("ptx_kernel", "")
        .replace("\"target-", "\"was-");
    let mut main = String::new();
    for (number, (name, input)) in runs.iter().enumerate() {
        let bytes: String = input.iter().map(|byte| format!("\\{byte:02X}")).collect();
        text += &format!(
            "\n@in.{number} = global [{INPUT_SIZE} x i8] c\"{bytes}\", align 256
            @out.{number} = global [{OUTPUT_SIZE} x i8] zeroinitializer, align 256"
        );
        main += &format!(
            "call void @{name}(ptr @in.{number}, ptr @out.{number})
            call i64 @write(i32 1, ptr @out.{number}, i64 {OUTPUT_SIZE})\n"
        );
    }
    text +=
        &format!("\ndeclare i64 @write(i32, ptr, i64)\ndefine i32 @main() {{\n{main}ret i32 0\n}}");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let output = Command::new("lli-22").arg(file.path()).output().expect("cannot run lli-22");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.stdout.len(), runs.len() * OUTPUT_SIZE);
    output.stdout.chunks(OUTPUT_SIZE).map(<[u8]>::to_vec).collect()
}

/// Gives lli's outputs, once the interpreter has given the same.
fn assert_runs_as_in_lli(label: &str, ir: &str, runs: &[(String, Vec<u8>)]) -> Vec<Vec<u8>> {
    let expected = outputs_of_lli(ir, runs);
    ptx::load(&assembled(ir), |machine| {
        for ((name, input), expected) in runs.iter().zip(&expected) {
            let actual = flow::output(machine, name, input);
            for (index, (actual, expected)) in actual.chunks(8).zip(expected.chunks(8)).enumerate()
            {
                assert!(
                    actual == expected,
                    "{label}: word {index} of @{name} is {actual:02x?}, not {expected:02x?}"
                );
            }
        }
    });
    expected
}

/// `FLOW_SEEDS` asks for a longer run.
#[test]
#[ignore = "needs llvm-22 and ptxas"]
fn random_kernels_run_as_in_lli() {
    const BATCH: u64 = 60;
    let count = std::env::var("FLOW_SEEDS").map_or(2 * BATCH, |count| count.parse().unwrap());
    for first in (0..count).step_by(BATCH as usize) {
        let seeds = first..first + BATCH;
        let ir: String = seeds.clone().map(flow::kernel).collect();
        let runs: Vec<_> =
            seeds.clone().map(|seed| (format!("f{seed}"), flow::input(seed))).collect();
        let outputs = assert_runs_as_in_lli("random", &ir, &runs);
        if first == 0 {
            let answers: String =
                seeds.zip(outputs).map(|(seed, it)| flow::answer(seed, &it)).collect();
            expect_test::expect_file!["../data/answers-of-lli.txt"].assert_eq(&answers);
        }
    }
}

#[test]
#[ignore = "needs clang-22, llvm-22 and ptxas"]
fn cuda_programs_run_as_in_lli() {
    let files =
        std::fs::read_dir(in_project("tests/programs")).unwrap().map(|it| it.unwrap().path());
    let sources: Vec<_> = files.filter(|path| path.extension().unwrap() == "cu").collect();
    assert!(!sources.is_empty());
    let runs: Vec<_> = (0..20).map(|number| ("program".to_owned(), flow::input(number))).collect();
    for source in sources {
        for level in LEVELS {
            assert_runs_as_in_lli(
                &format!("{} {level}", source.display()),
                &clang(&source, level),
                &runs,
            );
        }
    }
}

/// Gives `run` a machine with the kernel of `tests/kernels/`, at each level of optimisation.
fn with_kernel(name: &str, run: impl Fn(&mut Machine)) {
    for level in LEVELS {
        ptx::load(
            &assembled(&clang(&in_project(&format!("tests/kernels/{name}.cu")), level)),
            |machine| {
                machine.library = |name, arguments| {
                    let argument = f32::from_bits(arguments[0] as u32);
                    match name {
                        "__nv_expf" => argument.exp().to_bits().into(),
                        "__nv_sinf" => argument.sin().to_bits().into(),
                        _ => panic!("`{name}` is not defined"),
                    }
                };
                run(machine);
            },
        );
    }
}

fn launch(machine: &mut Machine, name: &str, grid: [u32; 2], block: [u32; 2], arguments: &[u64]) {
    let bytes: Vec<_> = arguments.iter().map(|argument| argument.to_le_bytes()).collect();
    machine.launch(name, grid, block, &bytes.iter().map(|it| &it[..]).collect::<Vec<_>>());
}

/// The nearest half.
fn half(value: f64) -> f64 {
    Float::HALF.value(Float::HALF.round(value, "rn"))
}

fn random_halves(count: usize) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(|_| half(random.f64() * 8.0 - 4.0)).collect()
}

fn bytes_of(halves: &[f64]) -> Vec<u8> {
    halves.iter().flat_map(|&value| (Float::HALF.round(value, "rn") as u16).to_le_bytes()).collect()
}

#[test]
#[ignore = "needs clang-22 and ptxas"]
fn blur_averages_each_texel_with_its_neighbours() {
    let (width, height, radius) = (11_i32, 7, 2);
    let texels = random_halves((width * height) as usize);
    let at =
        |x: i32, y: i32| texels[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize];
    let mut expected = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let around =
            (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| at(x + dx, y + dy)));
        expected.push(half(around.fold(0.0, |sum, texel| half(sum + texel)) / 25.0));
    }
    with_kernel("blur", |machine| {
        let surface = |bytes| Surface { row_size: 2 * width as usize, bytes };
        machine.surfaces = vec![surface(bytes_of(&texels)), surface(vec![0; 2 * texels.len()])];
        launch(
            machine,
            "blur",
            [3, 2],
            [4, 4],
            &[0, 1, width as u64, height as u64, radius as u64],
        );
        assert_eq!(machine.surfaces[1].bytes, bytes_of(&expected));
    });
}

const ROWS: usize = 2;
const COLUMNS: usize = 300;

fn run_softmax(machine: &mut Machine) -> Vec<f32> {
    let input = machine.upload(&bytes_of(&random_halves(ROWS * COLUMNS)));
    let output = machine.upload(&[0; 4 * ROWS * COLUMNS]);
    launch(machine, "softmax", [ROWS as u32, 1], [128, 1], &[input, output, COLUMNS as u64]);
    machine
        .download(output)
        .chunks(4)
        .map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()))
        .collect()
}

/// With the sums in the kernel's order.
fn softmax() -> Vec<f32> {
    let powers: Vec<_> =
        random_halves(ROWS * COLUMNS).into_iter().map(|it| (it as f32).exp()).collect();
    let mut shares = Vec::new();
    for row in powers.chunks(COLUMNS) {
        let mut sums: Vec<f32> =
            (0..128).map(|lane| row[lane..].iter().step_by(128).sum()).collect();
        for step in [64, 32, 16, 8, 4, 2, 1] {
            (0..step).for_each(|lane| sums[lane] += sums[lane + step]);
        }
        shares.extend(row.iter().map(|power| power / sums[0]));
    }
    shares
}

#[test]
#[ignore = "needs clang-22 and ptxas"]
fn softmax_sums_each_row_in_shared_memory() {
    with_kernel("softmax", |machine| assert_eq!(run_softmax(machine), softmax()));
}

#[test]
#[ignore = "needs clang-22 and ptxas"]
fn tone_takes_each_case_of_its_switch() {
    let (texels, before) = (flow::input(1), random_halves(2 * INPUT_SIZE));
    with_kernel("tone", |machine| {
        for mode in [0, 1, 5, 3] {
            let mut expected = Vec::new();
            for (&texel, pair) in texels.iter().zip(before.chunks(2)) {
                let value =
                    f32::from(texel) * [0.5, 1.0, 1.5, 2.0][usize::from(texel >> 6)] / 255.0;
                let curved = match mode {
                    0 => value,
                    1 => value.sin(),
                    5 => (value * value).min(1.0),
                    _ => -value,
                };
                expected.extend([
                    half(pair[0] * half(curved.into()) + 1.0),
                    half(pair[1] * half(curved.into()) - 1.0),
                ]);
            }
            machine.surfaces = vec![Surface { row_size: 32, bytes: texels.clone() }];
            let output = machine.upload(&bytes_of(&before));
            launch(machine, "tone", [4, 1], [64, 1], &[0, output, 32, mode]);
            assert_eq!(machine.download(output), bytes_of(&expected), "mode {mode}");
        }
    });
}

/// The toolkit and the Python package both keep it there.
fn libdevice() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let ptxas =
        std::env::split_paths(&path).find_map(|folder| folder.join("ptxas").canonicalize().ok());
    ptxas
        .expect("ptxas is not on the path")
        .ancestors()
        .nth(2)
        .unwrap()
        .join("nvvm/libdevice/libdevice.10.bc")
}

/// The steps of `docs/backend.md`.
#[test]
#[ignore = "needs clang-22, llvm-22, and ptxas with libdevice"]
fn a_kernel_is_linked_with_libdevice() {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &str| {
        output_of(Command::new(program).current_dir(&folder).args(arguments.split(' ')))
    };
    std::fs::copy(libdevice(), folder.path().join("libdevice.10.bc")).unwrap();
    let own = "define float @own(float %a) { %b = call float @llvm.copysign.f32(float 2.0, float %a) ret float %b }";
    std::fs::write(
        folder.path().join("a.ll"),
        clang(&in_project("tests/kernels/softmax.cu"), "-O2") + own,
    )
    .unwrap();
    run("llvm-link-22", "a.ll libdevice.10.bc -o a.bc");
    let linked = run("opt-22", "-mcpu=sm_80 -passes=nvvm-reflect a.bc -S");
    let ptx = compile(&options().libdevice(true), &linked);
    std::fs::write(folder.path().join("a.ptx"), &ptx).unwrap();
    // Without `-c`, it refuses a function that is not defined.
    run("ptxas", "-O0 -arch sm_80 a.ptx -o a.cubin");
    ptx::load(&ptx, |machine| {
        for (actual, expected) in run_softmax(machine).into_iter().zip(softmax()) {
            assert!((actual / expected - 1.0).abs() < 1e-5, "{actual} is not {expected}");
        }
        assert_eq!(machine.call("own", &[&(-1.0_f32).to_le_bytes()]), (-2.0_f32).to_le_bytes());
    });
}
