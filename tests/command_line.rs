//! The command line's contract, checked on the real binary.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(folder: &Path, arguments: &str, input: &str) -> Output {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn text(folder: &Path, arguments: &str, input: &str) -> String {
    let output = run(folder, arguments, input);
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn report(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("{arguments} --json"), "")).unwrap()
}

fn here() -> &'static Path {
    Path::new(".")
}

#[test]
fn a_fleet_that_is_named_is_the_one_that_plays_and_a_wrong_one_is_explained() {
    let names = ["coe", "dart", "loafer", "rake", "schick", "x66"];
    let folder = tempfile::tempdir().unwrap();
    text(
        folder.path(),
        &format!("duel --arena fleet --seed 1 --right-fleet {} --record match.json", names.join(",")),
        "",
    );
    let replay: Value = serde_json::from_slice(&fs::read(folder.path().join("match.json")).unwrap()).unwrap();
    let moves = replay["moves"].as_array().unwrap().iter().filter(|played| played["side"] == "right");
    let ships: Vec<_> = moves
        .map(|played| played["piece"].as_str().unwrap())
        .filter(|piece| !["block", "light"].contains(piece))
        .collect();
    assert!(!ships.is_empty() && ships.iter().all(|ship| names.contains(ship)), "{ships:?}");

    for (flags, cause) in [
        ("--arena fleet --left-fleet coe,dart", "must be 6 different ships"),
        ("--arena fleet --left-fleet sloop", "cannot hold \"sloop\", but only pushalong"),
        ("--left-fleet coe", "has no fleet in this arena"),
    ] {
        let output = run(here(), &format!("duel {flags}"), "");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn match_i_of_a_series_has_seed_n_plus_i() {
    let singles: Vec<_> =
        (7..10).map(|seed| report(here(), &format!("duel --arena reef --left rookie --seed {seed}"))).collect();
    let series = report(here(), "duel --arena reef --left rookie --seed 7 --matches 3");
    for field in ["matches", "left_wins", "right_wins", "draws"] {
        assert_eq!(series[field], singles.iter().map(|single| single[field].as_u64().unwrap()).sum::<u64>());
    }
    let mut lengths: Vec<_> = singles.iter().map(|single| single["median_generations"].as_u64().unwrap()).collect();
    lengths.sort();
    assert_eq!(series["median_generations"], lengths[1]);
}

#[test]
fn a_recorded_match_replays_exports_and_films() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let played = report(folder, "duel --seed 6 --record match.json");
    let winner = if played["left_wins"] == 1 { "left" } else { "right" };
    assert_eq!(
        report(folder, "replay match.json"),
        json!({"generation": played["median_generations"], "winner": winner})
    );

    let early = report(folder, "replay match.json --generation 0 --output start.rle");
    assert_eq!(early, json!({"generation": 0, "winner": null}));
    let bounds = json!({"x": -72, "y": -2, "width": 144, "height": 4});
    assert_eq!(
        report(folder, "life start.rle"),
        json!({"generation": 0, "population": 16, "rule": "B3/S23:P160,90", "bounds": bounds})
    );

    report(folder, "replay match.json --from 100 --generation 140 --gif clip.gif");
    let frames =
        gif::DecodeOptions::new().read_info(fs::File::open(folder.join("clip.gif")).unwrap()).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 21);
}

#[test]
fn life_runs_a_file_on_the_plane_or_under_another_rule() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider"), "x = 3, y = 3\nbo$2bo$3o!").unwrap();
    let bounds = json!({"x": 1, "y": 1, "width": 3, "height": 3});
    assert_eq!(
        report(folder.path(), "life glider --generations 4"),
        json!({"generation": 4, "population": 5, "rule": "B3/S23", "bounds": bounds})
    );
    assert_eq!(report(folder.path(), "life glider --generations 32 --rule life:p8,8")["population"], 4);
    assert_eq!(report(folder.path(), "life glider --generations 2 --rule B8/S")["bounds"], Value::Null);
}

#[test]
fn the_ant_and_traffic_report_their_published_values() {
    let ant = report(here(), "ant --rows 201 --columns 201 --steps 11000");
    assert_eq!(ant, json!({"steps": 11000, "row": 115, "column": 67, "coloured_cells": 834}));
    assert_eq!(report(here(), "traffic --length 100 --cars 30 --steps 200"), json!({"density": 0.3, "flow": 0.3}));
    assert_eq!(report(here(), "traffic --length 100 --cars 80 --steps 200"), json!({"density": 0.8, "flow": 0.2}));
}

#[test]
fn the_ants_menu_explains_bad_answers_and_prints_every_step() {
    let screen = text(
        here(),
        "ant",
        "3\n1\nt\n3.5\n5x\n-1\n\n99999999999999999999999\n2\n3\n2\nmaybe\nn\n3\n1\n2\n1\n1\n1\n0\ny\n2\n",
    );
    let mut rest = screen.as_str();
    for expected in [
        "random starting location is available",
        "1. Start Langton's Ant simulation\n2. Quit\n",
        "\"3\" is too large",
        "\"t\" is not a whole number",
        "\"3.5\" is not a whole number",
        "\"5x\" is not a whole number",
        "\"-1\" is negative",
        "Nothing was entered",
        "too large. Enter a whole number from 1 to 4,096",
        "Enter y or n",
        "\"3\" is too large. Enter a whole number from 1 to 2",
        "+---+\n| * |\n|   |\n+---+",
        "+---+\n| #*|\n|   |\n+---+",
        "+---+\n| ##|\n|  *|\n+---+",
        "1. Play again\n2. Quit\n",
        "+-+\n|*|\n+-+",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("{expected:?} is missing from {rest}")).1;
    }
}

#[test]
fn the_end_of_input_or_a_closed_pipe_ends_the_ant_quietly() {
    assert!(text(here(), "ant", "1\n5\n").contains("Number of columns"));
    let mut child = command(here(), "ant").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"1\n50\n50\n1000000000\ny\n").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 5000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn refusals_name_their_cause_and_exit_1_or_2_for_wrong_usage() {
    for (arguments, code, cause) in [
        ("duel --left nobody", 2, "tactician"),
        ("duel --arena moon", 2, "trident"),
        ("duel --matches 0", 2, "from 1"),
        ("duel --matches 2 --record x.json", 2, "one match"),
        ("duel --record no/such/folder.json", 1, "no such file or folder"),
        ("replay Cargo.toml", 1, "not a replay"),
        ("replay tests/samples/replay-v1.json --generation 99999", 1, "past the end"),
        ("life missing.rle", 1, "missing.rle"),
        ("life src", 1, "src"),
        ("life tests/samples/replay-v1.json", 1, "replay"),
        ("ant --rows 5 --columns 5 --steps 1 --row 6 --column 1", 2, "from 1 to 5"),
        ("ant --rows 5 --columns 5 --steps 1 --rule RX", 2, "L or R"),
        ("traffic --length 5 --cars 6", 2, "from 0 to 5"),
        ("traffic --slowdown NaN", 2, "from 0 to 1"),
        ("traffic --sweep --cars 5", 2, "--cars"),
        ("duel --seed 1.5", 2, "not a whole number"),
        ("duel --record match.rle", 1, "end the name in .json"),
        ("replay tests/samples/replay-v1.json --output x.lif.gz", 1, "cannot be written as .lif"),
        ("replay tests/samples/replay-v1.json --gif x.mp4", 1, "end the name in .gif"),
        ("replay tests/samples/replay-v1.json --gif x --output x", 2, "a file each"),
        #[cfg(feature = "window")]
        ("--scene moon", 2, "traffic"),
    ] {
        let output = run(here(), arguments, "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(code) && output.stdout.is_empty() && message.contains(cause),
            "{arguments}: {output:?}"
        );
    }
}

#[test]
fn help_and_version_follow_the_usual_conventions() {
    assert_eq!(text(here(), "--version", ""), format!("beaconfall {}\n", env!("CARGO_PKG_VERSION")));
    assert!(["duel", "replay", "life", "ant", "traffic"].iter().all(|name| text(here(), "--help", "").contains(name)));
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn with_no_display_it_points_to_the_terminal_commands() {
    let output = run(here(), "", "");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("no display") && message.contains("beaconfall duel"),
        "{output:?}"
    );
}

#[test]
fn killing_the_process_during_a_save_leaves_a_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    report(folder, "duel --seed 2 --record match.json");
    fs::write(folder.join("film.gif"), "the old file").unwrap();
    let mut child = command(folder, "replay match.json --gif film.gif").spawn().unwrap();
    let is_writing = || {
        fs::read_dir(folder).unwrap().flatten().any(|entry| {
            entry.file_name().to_string_lossy().starts_with(".beaconfall-")
                && entry.metadata().is_ok_and(|draft| draft.len() > 0)
        })
    };
    while !is_writing() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
    let left = fs::read(folder.join("film.gif")).unwrap();
    assert!(
        left == b"the old file"
            || gif::DecodeOptions::new().read_info(&left[..]).unwrap().into_iter().all(|frame| frame.is_ok())
    );
}

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const GLIDER_SAVED: &str = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn a_replay_is_never_written_over_by_its_own_export() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    report(folder, "duel --seed 6 --record r.json");
    fs::hard_link(folder.join("r.json"), folder.join("twin.gif")).unwrap();
    let replay = fs::read(folder.join("r.json")).unwrap();
    for flags in ["--output r.json", "--gif ./r.json", "--gif twin.gif"] {
        let output = run(folder, &format!("replay r.json {flags}"), "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("being read") && !output.status.success());
        assert_eq!(fs::read(folder.join("r.json")).unwrap(), replay);
    }
}

#[test]
fn a_pattern_is_never_written_over_by_less_of_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("x.rle"));
    for (pattern, flags, loss) in [
        ("x = 30, y = 1\n30o!\n", "--rule B3/S23:T10,10", "left out 20 cells"),
        ("x = 3, y = 1, rule = LifeHistory\nABC!\n", "--rule Life", "marks"),
        ("x = 3, y = 1, rule = /2/3\nABA!\n", "--rule Life", "erased 1 cell in states"),
    ] {
        fs::write(&file, pattern).unwrap();
        for input in ["x.rle", "-"] {
            let mut life = command(folder, &format!("life {input} {flags} --output x.rle"));
            let output = life.stdin(fs::File::open(&file).unwrap()).output().unwrap();
            assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(loss), "{output:?}");
            assert_eq!(fs::read_to_string(&file).unwrap(), pattern);
        }
    }
    fs::write(&file, "3o!").unwrap();
    report(folder, "life x.rle --generations 1 --output x.rle");
    assert_eq!(report(folder, "life x.rle")["bounds"]["height"], 3);
}

/// A rule under which every cell moves one place, to the east or to the west.
fn drifting(from: &str) -> String {
    let table = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";
    format!("{table}var c={{0,1,2}}\nvar w={{c}}\nvar e={{c}}\nc,w,e,{from}\n")
}

#[test]
#[cfg(target_os = "linux")]
fn a_rule_file_is_looked_for_in_order_is_named_if_missing_and_goes_with_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    };
    let moved = |arguments: &str| {
        let mut life = command(folder, &format!("life --generations 5 --json {arguments}"));
        let output = life.env("XDG_DATA_HOME", folder.join("data")).output().unwrap();
        let report =
            serde_json::from_slice::<Value>(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap());
        report.map(|report| report["bounds"]["x"].as_i64().unwrap())
    };
    write("here/p.rle", "x = 2, y = 1, rule = Drift\nAB!");
    assert!(moved("here/p.rle").unwrap_err().contains("Drift.rule was not found"));
    write("data/beaconfall/rules/Drift.rule", &drifting("w"));
    assert_eq!(moved("here/p.rle --output kept.mc"), Ok(5));
    write("given/Drift.rule", &drifting("e"));
    assert_eq!(moved("here/p.rle --rules given --output kept.rle"), Ok(-5));
    write("here/Drift.rule", &drifting("c"));
    assert_eq!(moved("here/p.rle --rules given"), Ok(0));
    assert_eq!((moved("kept.rle"), moved("kept.mc --rules given")), (Ok(-10), Ok(10)));
    write("here/Drift.rule", &drifting("z"));
    assert!(moved("here/p.rle").unwrap_err().contains("Drift.rule: line 9"));
    write("here/Drift.rule", &drifting("w").replace("Drift", "Other"));
    assert!(moved("here/p.rle").unwrap_err().contains("calls the rule Other"));
    assert_eq!(moved("here/p.rle --rule given/Drift.rule"), Ok(-5));
    assert!(moved("here/p.rle --rules nowhere").unwrap_err().contains("nowhere"));
}

#[test]
fn a_zip_opens_its_pattern_with_its_rule_and_unpacks_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let life = |files: &[(&str, &str)]| {
        let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("a.zip")).unwrap());
        for (name, text) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        let output = run(folder.path(), "life a.zip --generations 3", "");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let (pattern, script) = (("deep/p.rle", "x = 2, y = 1, rule = Drift\nAB!"), ("init.lua", "os.remove('a.zip')"));
    let said =
        life(&[script, ("README", "Have fun"), pattern, ("../Drift.rule", &drifting("w")), ("deep/q.rle", "o!")]);
    assert!(said.contains("from (3, 0)\nAB\n") && said.contains("its 1 other pattern"), "{said}");
    assert!(life(&[script]).contains("only a Golly script") && life(&[]).contains("no pattern"));
    assert!(life(&[("bomb.rle", &"o".repeat(40 << 20))]).contains("size limit"));
}

#[test]
fn marks_are_saved_and_are_not_counted() {
    let marked = "x = 5, y = 3, rule = LifeHistory\n4.D$ACA$B!";
    let report: Value = serde_json::from_str(&text(here(), "life - --generations 1 --json", marked)).unwrap();
    assert_eq!((&report["population"], &report["bounds"]["width"]), (&json!(3), &json!(1)));
    let saved = run(here(), "life - --generations 1 --output -", marked).stdout;
    assert!(String::from_utf8(saved).unwrap().ends_with("LifeHistory\n.A2.D$BCB$BA!\n"));
    let picture = run(here(), "life - --generations 1 --output /dev/null --census", marked).stdout;
    assert!(String::from_utf8(picture).unwrap().contains("Blinker"));
}

#[test]
fn a_link_or_a_chat_message_in_a_file_opens() {
    let link = format!("Hello!\n> {}", include_str!("samples/link-v1.txt"));
    assert!(text(here(), "life -", &link).contains("5 live cells"));
    let replay = include_str!("samples/replay-v2.json");
    assert_eq!(text(here(), "replay -", &format!("Hi\n```json\n{replay}```")), text(here(), "replay -", replay));
}

#[test]
fn a_board_with_dead_edges_has_the_same_future_from_plaintext() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rle"), "#CXRLE Pos=4,-9\nx = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!").unwrap();
    report(folder.path(), "life a.rle --output a.cells");
    let [rle, cells] = ["a.rle", "a.cells"].map(|file| report(folder.path(), &format!("life {file} --generations 30")));
    assert_eq!((&cells, &cells["population"]), (&rle, &json!(4)));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let output = run(here(), "life - --output - --json", GLIDER);
    assert_eq!(String::from_utf8_lossy(&output.stdout), GLIDER_SAVED);
    assert_eq!(serde_json::from_slice::<Value>(&output.stderr).unwrap()["population"], 5);

    let replay = String::from_utf8(run(here(), "duel --seed 4 --record -", "").stdout).unwrap();
    assert!(text(here(), "replay -", &replay).contains("Generation 1,774: classic (right) has won"));
    assert!(!Path::new("-").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_redirected_stream_is_appended() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider"), GLIDER).unwrap();
    let path = folder.path().join("log");
    for device in ["/dev/stdout", "/dev/stderr"] {
        fs::write(&path, "earlier\n").unwrap();
        let log = || fs::File::options().append(true).open(&path).unwrap();
        let mut command = command(folder.path(), &format!("life glider --output {device}"));
        assert!(command.stdout(log()).stderr(log()).status().unwrap().success());
        assert!(fs::read_to_string(&path).unwrap().starts_with(&format!("earlier\n{GLIDER_SAVED}Generation 0")));
    }
}

#[test]
fn a_name_that_ends_in_gz_gets_gzip_of_the_format_before_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, expected) in [("out.rle.gz", GLIDER_SAVED), ("out.cells.GZ", ".O.\n..O\nOOO\n")] {
        text(folder.path(), &format!("life - --output {name}"), GLIDER);
        let mut unpacked = String::new();
        flate2::read::GzDecoder::new(fs::File::open(folder.path().join(name)).unwrap())
            .read_to_string(&mut unpacked)
            .unwrap();
        assert_eq!(unpacked, expected);
    }
}

#[test]
fn the_r_pentominos_census_is_the_published_one_with_every_engine() {
    let expected =
        json!({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1});
    for engine in ["auto", "direct", "hashlife"] {
        let printed =
            text(here(), &format!("life - --generations 1103 --census --json --engine {engine}"), "b2o$2o$bo!");
        let report: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((&report["census"], &report["changing_cells"]), (&expected, &json!(0)), "{engine}");
    }
    let table = text(here(), "life - --generations 2^60 --census", "b2o$2o$bo!");
    assert!(table.lines().any(|line| line.split_whitespace().eq(["6", "Glider", "xq4_153"])), "{table}");
}

#[test]
fn hashlife_keeps_to_its_memory_and_to_the_open_plane() {
    for (arguments, cause) in [
        ("--rule B2/S --generations 2^30 --memory 1 --engine hashlife", "memory limit of 1 MB"),
        ("--rule B3/S23:T20,20 --engine hashlife", "only on the open plane"),
    ] {
        let output = run(here(), &format!("life - {arguments}"), "3o$o2bo$b3o$2bo!");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_missing_output_folder_is_found_before_the_run() {
    // This run would take days.
    let output = run(here(), "life - --generations 1000000000000 --rule life:T999,999 --output no/such.rle", GLIDER);
    assert!(String::from_utf8_lossy(&output.stderr).contains("no such file or folder"));
}

#[test]
fn users_text_is_quoted_short_and_plain() {
    let nasty = format!("\u{1b}[2J\u{202e}{}", "x".repeat(3000));
    for arguments in
        ["life {}", "replay {}", "duel --left {}", "duel --seed {}", "duel --record {}/a", "duel --{}", "ant --rule {}"]
    {
        let message = String::from_utf8(run(here(), &arguments.replace("{}", &nasty), "").stderr).unwrap();
        assert!(
            message.len() < 500 && !message.contains(['\u{1b}', '\u{202e}']) && !message.contains("os error"),
            "{message}"
        );
    }
}

#[test]
fn a_sweep_prints_flow_against_density() {
    let sweep = report(here(), "traffic --sweep --length 100");
    let points = sweep["sweep"].as_array().unwrap();
    assert_eq!(points.len(), 51);
    for (point, cars) in points.iter().zip((0..=100).step_by(2)) {
        assert_eq!((&point["cars"], &point["flow"]), (&json!(cars), &json!(f64::from(cars.min(100 - cars)) / 100.0)));
    }
    let table = text(here(), "traffic --sweep --length 4 --csv", "");
    assert!(
        table.starts_with("cars,density,flow,theory\n0,0.000000,0.000000,0.000000\n1,0.250000,0.250000,0.250000\n")
    );
    assert!(text(here(), "traffic --sweep", "").contains("       35    0.500    0.500    0.500\n"));
}

#[test]
fn puzzles_are_listed_and_a_level_is_the_same_by_id_and_as_a_file() {
    let listed = report(here(), "puzzle --list");
    assert_eq!(listed["puzzles"].as_array().unwrap().len(), 36);
    assert_eq!(listed["puzzles"][0], json!({"id": "first-light", "chapter": 1, "title": "First light"}));
    for which in ["first-light", "--daily 2027-01-31"] {
        let level = report(here(), &format!("puzzle {which}"));
        assert_eq!(level["solved"], true);
        assert_eq!(serde_json::from_str::<Value>(&text(here(), "puzzle - --json", &level.to_string())).unwrap(), level);
    }
    let picture = text(here(), "puzzle first-light", "");
    assert!(picture.contains("...O...O.........++++++++++++++..........PP.....\n"), "{picture}");
    for (arguments, cause) in [
        ("puzzle first-night", "--list"),
        ("puzzle --daily 2027-02-30", "a day of the calendar"),
        ("puzzle tests/samples/replay-v2.json", "looks like a replay"),
        ("life tests/samples/level-v1.json", "looks like a level"),
        ("replay tests/samples/level-v1.json", "looks like a level"),
    ] {
        let output = run(here(), arguments, "");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

fn folder_with_design() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.json"), include_str!("samples/design-v1.json")).unwrap();
    folder
}

#[test]
fn a_design_plays_duels_and_leagues_and_a_copy_of_an_ai_has_its_results() {
    let home = folder_with_design();
    let folder = home.path();
    fs::write(folder.join("copy.json"), include_str!("../assets/designs/admiral.json")).unwrap();
    let [copy, original] = ["--right-design copy.json", "--right admiral --arena fleet"]
        .map(|flags| report(folder, &format!("duel --seed 1 --matches 20 {flags}")));
    assert_eq!(copy, original);
    let league = report(folder, "league rookie --design mine.json --design copy.json --matches 5 --seed 1");
    let wins =
        |name: &str| &league["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["wins"];
    assert!(
        league["arena"] == "fleet" && wins("rookie") == 0 && wins("admiral") == 15 && wins("Sample") == 15,
        "{league}"
    );
    for (arguments, cause) in [
        ("duel --left-design mine.json --record mine.json", "would replace"),
        ("duel --left-design missing.json", "no such file"),
        ("replay mine.json", "looks like an AI's design"),
    ] {
        let output = run(folder, arguments, "");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

/// The best three are close, so it takes 1,000 matches a pair to rank them.
#[test]
fn a_stored_design_counters_the_one_with_the_highest_rating() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/designs");
    let home = tempfile::tempdir().unwrap();
    let mut arguments = "league admiral --matches 500 --seed 3000000".to_owned();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), home.path().join(file.file_name())).unwrap();
        arguments += &format!(" --design {}", file.file_name().display());
    }
    let league = report(home.path(), &arguments);
    let (players, pairings) = (league["players"].as_array().unwrap(), league["pairings"].as_array().unwrap());
    let wins_over_best = |player: &Value| {
        let on = |side: &str, other: &str| {
            let pairing = pairings.iter().find(|it| it[side] == player["name"] && it[other] == players[0]["name"]);
            pairing.unwrap()[format!("{side}_wins")].as_u64().unwrap()
        };
        on("left", "right") + on("right", "left")
    };
    assert!(players[1..].iter().any(|player| wins_over_best(player) >= 550), "{league}");
}

#[test]
fn each_match_is_listed_as_its_replay_has_it_and_the_losses_are_kept_and_told() {
    let home = folder_with_design();
    let (folder, arguments) = (home.path(), "duel --left-design mine.json --right admiral --seed 5 --matches 8 --each");
    let all: Value =
        serde_json::from_slice(&run(folder, &format!("{arguments} --keep-losses lost --json"), "").stdout).unwrap();
    let lines = all["each"].as_array().unwrap();
    assert!(lines.iter().map(|line| line["seed"].as_u64().unwrap()).eq(5..13));
    let losses: Vec<_> = lines.iter().filter(|line| line["winner"] == "right").collect();
    assert!(!losses.is_empty() && losses.len() == fs::read_dir(folder.join("lost")).unwrap().count());
    for line in &losses {
        let path = format!("lost/sample-admiral-{}.json", line["seed"]);
        let replay: Value = serde_json::from_slice(&fs::read(folder.join(&path)).unwrap()).unwrap();
        let own = || replay["moves"].as_array().unwrap().iter().filter(|it| it["side"] == "left");
        let (blocks, purges) =
            (own().filter(|it| it["piece"] == "block").count(), own().filter(|it| it["piece"] == "purge").count());
        assert!(line["blocks"]["left"] == blocks && line["shots"]["left"] == own().count() - blocks - purges);
        let story = text(folder, &format!("replay {path}"), "");
        assert!(line["cause"] == "time" || story.contains("Sample lost the core on row"), "{story}");
        assert!(line["fatal_ship"].as_str().is_none_or(|ship| story.contains(&format!("admiral's {ship} ship"))));
        assert_eq!(story.matches("Sample purged").count(), purges);
    }
    assert_eq!(text(folder, arguments, "").matches("Seed ").count(), 8);
    run(folder, &format!("{arguments} --keep-losses lost"), "");
    assert_eq!(fs::read_dir(folder.join("lost")).unwrap().count(), 2 * losses.len());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_prints_what_it_has_so_far() {
    use nix::{sys::signal, unistd::Pid};
    for arguments in ["duel --matches 100000", "league classic rookie steady --matches 10000"] {
        let home = tempfile::tempdir().unwrap();
        let child = command(home.path(), &format!("{arguments} --each --keep-losses lost --json")).spawn().unwrap();
        while fs::read_dir(home.path().join("lost")).map_or(0, Iterator::count) < 5 {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        signal::kill(Pid::from_raw(child.id().cast_signed()), signal::SIGINT).unwrap();
        let output = child.wait_with_output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let matches = report["matches"].as_u64().unwrap();
        assert!(output.status.code() == Some(130) && (3..60_000).contains(&matches), "{matches}");
        assert_eq!(report["each"].as_array().unwrap().len() as u64, matches);
    }
}
