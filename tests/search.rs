//! `beaconfall search`, checked on the real binary.

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::Value;

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
    command.args(arguments.split_whitespace()).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn json(output: Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn report(folder: &Path, arguments: &str) -> Value {
    json(command(folder, &format!("{arguments} --json")).output().unwrap())
}

#[test]
fn a_seed_gives_one_census_on_any_number_of_cores_and_when_kept_and_resumed() {
    let home = tempfile::tempdir().unwrap();
    let on_cores = |cores| {
        json(
            command(home.path(), "search --soups 400 --seed 2 --json")
                .env("RAYON_NUM_THREADS", cores)
                .output()
                .unwrap(),
        )
    };
    let whole = on_cores("1");
    assert!(whole == on_cores("7") && whole["soups"] == 400 && whole["census"]["xs4_33"].as_u64() > Some(2000));
    report(home.path(), "search --soups 150 --seed 2 --keep mine.json");
    assert_eq!(report(home.path(), "search --soups 400 --keep mine.json --csv finds.csv"), whole);
    let table = fs::read_to_string(home.path().join("finds.csv")).unwrap();
    assert_eq!(table.lines().count(), 1 + whole["census"].as_object().unwrap().len());
    assert!(table.contains(&format!("\nxs4_33,Block,{},1,,", whole["census"]["xs4_33"])));
}

#[test]
fn the_soup_that_is_shown_makes_the_rarest_find() {
    let home = tempfile::tempdir().unwrap();
    let flags = "--rule HighLife --size 21 --density 45 --symmetry d4 --seed 3";
    let found = report(home.path(), &format!("search {flags} --soups 100"));
    let (rarest, _) = found["census"].as_object().unwrap().iter().min_by_key(|(_, count)| count.as_u64()).unwrap();
    let shown = command(home.path(), &format!("search {flags} --show-soup {}", found["first_soup"][rarest])).output();
    fs::write(home.path().join("soup.rle"), shown.unwrap().stdout).unwrap();
    let ash = report(home.path(), "life soup.rle --generations 20000 --census");
    assert!(ash["rule"] == "B36/S23" && ash["census"][rarest].as_u64() > Some(0), "{rarest} {ash}");
}

#[test]
fn what_cannot_be_searched_is_explained_and_no_file_is_touched() {
    let home = tempfile::tempdir().unwrap();
    let files = [
        ("kept.json", include_str!("samples/search-v1.json")),
        ("replay.json", include_str!("samples/replay-v2.json")),
        ("cut.json", "{\"soups\": 5"),
    ];
    files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());
    for (arguments, cause) in [
        ("search --rule B3/S23:T40,40", "open plane"),
        ("search --size 257", "256"),
        ("search --keep kept.json --seed 6", "is a search of B36/S23 with soups of 18x18"),
        ("search --keep replay.json", "looks like a replay"),
        ("search --keep cut.json", "cut short"),
        ("search --keep -", "a file of its own"),
        ("search --show-soup 3", "--seed"),
        ("life kept.json", "looks like a search"),
    ] {
        let output = command(home.path(), arguments).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert!(files.iter().all(|(name, text)| fs::read_to_string(home.path().join(name)).unwrap() == *text));
    let exploded = report(home.path(), "search --rule Seeds");
    assert!(exploded["soups"] == 20 && exploded["stopped"].as_str().unwrap().contains("explodes"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_and_keeps_what_has_been_found() {
    use nix::{sys::signal, unistd::Pid};
    let home = tempfile::tempdir().unwrap();
    let child = command(home.path(), "search --soups 2^40 --keep mine.json --json").spawn().unwrap();
    while !home.path().join("mine.json").exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    signal::kill(Pid::from_raw(child.id().cast_signed()), signal::SIGINT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(json(output), report(home.path(), "search --soups 1 --keep mine.json"));
}
