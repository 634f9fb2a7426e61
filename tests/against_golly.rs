//! Runs Golly's own collection through both programs. It needs `bgolly`, so it runs only when asked for:
//! `cargo test --release --test against_golly -- --ignored`.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const GENERATIONS: u64 = 150;
/// What the message must name, for the files that are on other surfaces or under other kinds of rule.
const REFUSALS: [&str; 6] = ["Klein bottle", "cross-surface", "sphere", "shifted edge", "tube", "B0"];

fn golly_folder() -> PathBuf {
    let bin = env::split_paths(&env::var_os("PATH").unwrap()).find(|folder| folder.join("bgolly").is_file());
    bin.expect("bgolly is not installed").canonicalize().unwrap().join("../share/golly")
}

fn patterns_in(path: &Path) -> Vec<PathBuf> {
    files_in(path, &[".rle", ".lif", ".rle.gz", ".mc", ".mc.gz"])
}

fn files_in(path: &Path, endings: &[&str]) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path(), endings)).collect(),
        Err(_) => {
            endings.iter().filter(|end| path.to_string_lossy().ends_with(*end)).map(|_| path.to_owned()).collect()
        }
    }
}

fn text_of(path: &Path) -> String {
    let (bytes, mut inflated) = (fs::read(path).unwrap(), Vec::new());
    let is_gzip = flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut inflated).is_ok();
    String::from_utf8_lossy(if is_gzip { &inflated } else { &bytes }).into_owned()
}

fn ours(input: &Path, generations: u64, output: &Path) -> Result<u64, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
    let done = command
        .args(["life", "--json", "--generations", &generations.to_string(), "--output"])
        .args([output, input])
        .output()
        .unwrap();
    let report = serde_json::from_slice::<serde_json::Value>(&done.stdout)
        .map_err(|_| String::from_utf8_lossy(&done.stderr).into_owned());
    Ok(report?["generation"].as_u64().unwrap())
}

/// Runs to an absolute generation, and writes a macrocell tree, which shows the position as well as the cells.
fn golly(input: &Path, generation: u64, output: &Path) -> Vec<String> {
    let mut command = Command::new("bgolly");
    command.args(["-a", "HashLife", "-q", "-q", "-m", &generation.to_string(), "-o"]).args([output, input]);
    assert!(command.output().unwrap().status.success(), "bgolly could not run {input:?}");
    text_of(output).lines().filter(|line| !line.starts_with("#C")).map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Golly"]
fn gollys_collection_runs_to_the_same_cells_in_the_same_place() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, written, tree, reread] =
        ["input", "ours.rle", "golly.mc", "reread.rle"].map(|name| scratch.path().join(name));
    let files = ["Life", "Life-Like", "Non-Totalistic"]
        .map(|folder| patterns_in(&golly_folder().join("Patterns").join(folder)))
        .concat();
    assert!(files.len() > 150);
    for file in files {
        let generation = match ours(&file, GENERATIONS, &written) {
            Ok(generation) => generation,
            Err(message) => {
                assert!(REFUSALS.iter().any(|name| message.rsplit("\": ").next().unwrap().contains(name)), "{message}");
                continue;
            }
        };
        let text = text_of(&file);
        // HashLife has two states only. The collection's one LifeHistory torus draws its live cells with A.
        fs::write(&input, text.replace("LifeHistory", "B3/S23")).unwrap();
        let ours_as_golly_reads_it = golly(&written, generation, &tree);
        assert!(golly(&input, generation, &tree) == ours_as_golly_reads_it, "{file:?}");

        ours(&tree, 0, &reread).unwrap();
        let cells = |path| {
            text_of(path)
                .lines()
                .filter(|line| !line.starts_with("#C ") && !line.starts_with("#N") && *line != "#C")
                .collect::<String>()
        };
        assert!(cells(&reread) == cells(&written), "the macrocell of {file:?}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_hashlife_folder_runs_to_the_same_tree() {
    let scratch = tempfile::tempdir().unwrap();
    let [written, tree] = ["ours.mc", "golly.mc"].map(|name| scratch.path().join(name));
    let mut opened = 0;
    for file in patterns_in(&golly_folder().join("Patterns/HashLife")) {
        match ours(&file, 1000, &written) {
            Ok(generation) => {
                assert!(golly(&file, generation, &tree) == golly(&written, generation, &tree), "{file:?}")
            }
            Err(message) => {
                assert!(message.contains("Wolfram"), "{message}");
                continue;
            }
        }
        opened += 1;
    }
    assert!(opened >= 25);
}

#[test]
#[ignore = "needs Golly"]
fn a_spelling_that_both_accept_is_the_same_rule() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, written, theirs] = ["input.rle", "ours.rle", "golly.rle"].map(|name| scratch.path().join(name));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let row =
        |rng: &mut Xoshiro256PlusPlus| (0..40).map(|_| ["b", "b", "o"][rng.random_range(0..3)]).collect::<String>();
    let soup = (0..40).map(|_| row(&mut rng)).collect::<Vec<_>>().join("$\n");
    let words = ["2", "2", "3", "3", "4", "2a", "2c", "2-a", "2-c", "3-ai", "3k", "-", "e"];
    let mut agreed = 0;
    for _ in 0..600 {
        let mut half = || {
            let letter = ["B", "S", "b", "s", ""][rng.random_range(0..5)].to_owned();
            (0..rng.random_range(0..4)).fold(letter, |half, _| half + words[rng.random_range(0..words.len())])
        };
        let rule = [half(), half()].join(["/", "/", "", "_"][rng.random_range(0..4)]);
        fs::write(&input, format!("x = 40, y = 40, rule = {rule}\n{soup}!\n")).unwrap();
        let step_in_golly = |file: &Path| {
            let _ = fs::remove_file(&theirs);
            Command::new("bgolly").args(["-q", "-q", "-m", "1", "-o"]).args([&theirs, file]).output().unwrap();
            fs::read_to_string(&theirs).ok().map(|text| text.lines().skip(1).collect::<String>())
        };
        if let (Ok(_), Some(expected)) = (ours(&input, 1, &written), step_in_golly(&input)) {
            assert!(step_in_golly(&written) == Some(expected), "{rule}");
            agreed += 1;
        }
    }
    assert!(agreed > 80, "{agreed}");
}

#[test]
#[ignore = "needs Golly"]
fn none_of_gollys_scripts_opens_as_a_pattern() {
    let scratch = tempfile::tempdir().unwrap();
    let scripts =
        ["Scripts", "Patterns"].map(|folder| files_in(&golly_folder().join(folder), &[".lua", ".py"])).concat();
    assert!(scripts.len() > 30);
    for script in scripts {
        assert!(ours(&script, 0, &scratch.path().join("ours.rle")).is_err(), "{script:?}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn hensel_rules_are_run_and_spelled_as_golly_does() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, written, tree] = ["input.rle", "ours.rle", "golly.mc"].map(|name| scratch.path().join(name));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        let mut half = || -> String {
            let letters = ["ce", "nkieca", "yrqnkjieca", "zywtrqnkjieca", "yrqnkjieca", "nkieca", "ce"];
            let some = |(count, letters): (u32, &str)| {
                let kept: String = letters.chars().filter(|_| rng.random_bool(0.5)).collect();
                if kept.is_empty() { kept } else { format!("{count}{kept}") }
            };
            (1..).zip(letters).map(some).collect()
        };
        let rule = format!("B{}/S{}", half(), half());
        let rows: Vec<String> =
            (0..30).map(|_| (0..30).map(|_| if rng.random() { 'o' } else { 'b' }).collect()).collect();
        fs::write(&input, format!("x = 30, y = 30, rule = {rule}\n{}!\n", rows.join("$\n"))).unwrap();
        ours(&input, 5, &written).unwrap();
        let theirs = golly(&input, 5, &tree);
        assert!(theirs == golly(&written, 5, &tree), "{rule}");
        let their_spelling = theirs.iter().find_map(|line| line.strip_prefix("#R ")).unwrap();
        assert!(text_of(&written).contains(&format!("rule = {their_spelling}\n")), "{rule}");
    }
}
