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

/// Golly's HashLife has neither marks nor B0.
fn needs_another_algorithm(text: &str) -> bool {
    text.contains("rule = LifeHistory") || text.contains("rule = B0")
}

/// Runs to an absolute generation with the first of Golly's algorithms that can, and returns the cells as RLE.
fn golly_cells(input: &Path, generation: u64, output: &Path) -> Option<String> {
    let rules = format!("{}/Rules/", golly_folder().display());
    ["QuickLife", "Generations", "Larger than Life", "JvN", "RuleLoader"].into_iter().find_map(|algorithm| {
        let _ = fs::remove_file(output);
        let mut command = Command::new("bgolly");
        command.args(["-a", algorithm, "-s", &rules, "-q", "-q", "-m", &generation.to_string(), "-o"]);
        command.args([output, input]).output().unwrap();
        fs::read_to_string(output).ok()
    })
}

#[test]
#[ignore = "needs Golly"]
fn gollys_other_automata_run_to_the_same_states_and_golly_reads_what_is_saved() {
    let scratch = tempfile::tempdir().unwrap();
    let [rle, tree, theirs] = ["ours.rle", "ours.mc", "golly.rle"].map(|name| scratch.path().join(name));
    let is_life = |file: &Path| {
        ["/Life/", "/Life-Like/", "/Non-Totalistic/", "/HashLife/"].iter().any(|it| file.to_string_lossy().contains(it))
    };
    let mut files = files_in(&golly_folder().join("Patterns"), &[".rle", ".mcl", ".rle.gz", ".mc", ".mc.gz"]);
    files.retain(|file| !is_life(file) || needs_another_algorithm(&text_of(file)));
    assert!(files.len() > 140);
    for file in files {
        let generation = ours(&file, 20, &rle).unwrap();
        let expected = golly_cells(&file, generation, &theirs);
        assert!(expected.is_some() && golly_cells(&rle, generation, &theirs) == expected, "{file:?}");
        // Golly's QuickLife and Larger than Life read no macrocell files.
        if file.to_string_lossy().contains(".mc") && !file.to_string_lossy().contains("Larger") {
            ours(&file, 20, &tree).unwrap();
            assert!(golly_cells(&tree, generation, &theirs) == expected, "the macrocell of {file:?}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn soups_of_every_family_run_as_in_golly_on_every_surface() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, written, theirs] = ["input.rle", "ours.rle", "golly.rle"].map(|name| scratch.path().join(name));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let surfaces = [
        "",
        ":T20,16",
        ":P20,16",
        ":T0,16",
        ":P20,0",
        ":T20+3,16",
        ":T20,16-5",
        ":K20*,16",
        ":K20,16*+1",
        ":C20,16",
        ":S20",
    ];
    for (rule, states) in [
        ("B2/S34H", 2),
        ("B13/S012V", 2),
        ("B03/S23", 2),
        ("B0123478/S01234678", 2),
        ("B02/S3H", 2),
        ("B0124-k/S1c25", 2),
        ("W110", 2),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", 2),
        ("MAPaYRhGQ/4", 4),
        ("34/2/4V", 4),
        ("12/2-a/9", 9),
        ("LifeHistory", 7),
        ("Hutton32", 24),
        ("Langtons-Loops", 8),
        ("WireWorld", 4),
        ("R3,C4,M0,S8..19,B9..14,NC", 4),
        ("R2,C0,M1,S4..7,B4..5,NN", 2),
    ] {
        for surface in surfaces.iter().take(if rule.starts_with("R") { 3 } else { usize::MAX }) {
            let mut cell =
                |_| b".ABCDEFGHIJKLMNOPQRSTUVWX"[[0, 1, rng.random_range(0..states)][rng.random_range(0..3)]] as char;
            let rows: Vec<String> = (0..16).map(|_| (0..20).map(&mut cell).collect()).collect();
            fs::write(
                &input,
                format!("#CXRLE Pos=-10,-8\nx = 20, y = 16, rule = {rule}{surface}\n{}!\n", rows.join("$\n")),
            )
            .unwrap();
            ours(&input, 13, &written).unwrap();
            let expected = golly_cells(&input, 13, &theirs);
            assert!(expected.is_some() && golly_cells(&written, 13, &theirs) == expected, "{rule}{surface}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_zips_and_rule_files_open() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, written] = ["input.rle", "ours.rle"].map(|name| scratch.path().join(name));
    let zips = files_in(&golly_folder().join("Patterns"), &[".zip"]);
    let refusals: Vec<String> = zips.iter().filter_map(|zip| ours(zip, 5, &written).err()).collect();
    assert!(zips.len() >= 10 && refusals.iter().all(|message| message.contains("only a Golly script")), "{refusals:?}");
    for file in
        files_in(&golly_folder().join("Rules"), &[".rule"]).iter().filter(|file| !file.ends_with("Worm-shared.rule"))
    {
        fs::write(&input, format!("x = 1, y = 1, rule = {}\no!", file.file_stem().unwrap().display())).unwrap();
        assert_eq!(ours(&input, 5, &written), Ok(5), "{file:?}");
    }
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
        let text = text_of(&file);
        if needs_another_algorithm(&text) {
            continue;
        }
        let generation = ours(&file, GENERATIONS, &written).unwrap();
        fs::write(&input, text).unwrap();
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
    let files = patterns_in(&golly_folder().join("Patterns/HashLife"));
    assert!(files.len() >= 26);
    for file in files {
        let generation = ours(&file, 1000, &written).unwrap();
        assert!(golly(&file, generation, &tree) == golly(&written, generation, &tree), "{file:?}");
    }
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
