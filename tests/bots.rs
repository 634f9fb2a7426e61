//! Bots and the league, on the real binary. The broken bots are shell scripts, and the examples need Python:
//! `cargo test --release --test bots -- --include-ignored`.

#![cfg(unix)]

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
    thread,
    time::Duration,
};

use nix::{
    sys::signal::{SIGCONT, SIGHUP, SIGINT, SIGSTOP, kill},
    unistd::Pid,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const HELLO: &str = r#"read -r _; echo '{"name": "mine"}'; "#;

fn beaconfall(folder: &Path, arguments: &str, bot: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
    command.args(arguments.split_whitespace().map(|word| if word == "BOT" { bot } else { word })).current_dir(folder);
    command
}

fn report(output: &Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs the game in a new folder. The word BOT in `arguments` becomes a command that runs this shell script.
fn with_script(script: &str, arguments: &str) -> (TempDir, Output) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let output = beaconfall(folder.path(), arguments, "sh bot.sh").output().unwrap();
    (folder, output)
}

fn lines_of(path: &Path) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether the process whose id is in the file `pid` ends within five seconds. A zombie counts as ended.
fn ends(folder: &Path) -> bool {
    let pid = fs::read_to_string(folder.join("pid")).unwrap();
    (0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|&letter| letter == b'Z')
    })
}

#[test]
fn each_kind_of_broken_bot_forfeits_with_the_line_and_the_cause() {
    let forecast = r#"{"forecast": {"ship": "light", "row": 44}}"#;
    for (script, cause) in [
        (
            "echo 'oops: line 7' >&2; exit 3".to_owned(),
            "exited with code 3 without answering. Its last words were `oops: line 7`",
        ),
        (format!("{HELLO} sleep 600 & exit 0"), "exited with code 0"),
        (format!("{HELLO} kill -9 $$"), "it was killed"),
        (format!("{HELLO} exec >&-; sleep 600"), "closed its output"),
        (format!("{HELLO} printf '{{}}'; sleep 600"), "did not answer within 2 s"),
        (format!("{HELLO} yes '{{}}'"), "lines that nobody asked for"),
        (format!("{HELLO} yes | tr -d '\\n'"), "a line of over 65536 bytes"),
        (format!("{HELLO} yes $(printf %0999d 0) >&2"), "flooded its standard error"),
        (format!("{HELLO} while read -r _; do echo '{forecast}'; done"), "more than 12 forecasts"),
        (
            r"read -r _; printf 'hi \033[2J\377\n'".to_owned(),
            "line 1 of its output, `hi ?[2J\u{fffd}`, is not a JSON object",
        ),
        (
            format!(r#"{HELLO} read -r _; echo '{{"wait": 30}}'; read -r _; echo '{{"fier": 1}}'"#),
            "generation 30, line 3 of its output, `{\"fier\": 1}`, is wrong",
        ),
    ] {
        let (_, output) = with_script(&script, "duel --arena arsenal --seed 1 --left-bot BOT --json");
        let (report, said) = (report(&output), String::from_utf8_lossy(&output.stderr));
        assert_eq!(
            (&report["right_wins"], &report["forfeits"]),
            (&json!(1), &json!({"left": 1, "right": 0})),
            "{script}"
        );
        assert!(said.lines().last().unwrap().contains(cause), "{script}: {}", said.lines().last().unwrap());
    }
}

#[test]
fn a_command_is_never_given_to_a_shell_and_two_missing_bots_draw() {
    let folder = tempfile::tempdir().unwrap();
    let output = beaconfall(folder.path(), "duel --left-bot BOT --right-bot BOT --json", "no-such-bot; touch made")
        .output()
        .unwrap();
    assert_eq!(report(&output)["draws"], 1);
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no program called \"no-such-bot;\""));
    assert!(!folder.path().join("made").exists());
}

#[test]
fn nothing_that_a_bot_started_outlives_the_match_or_ctrl_c() {
    let stubborn = "trap '' TERM INT HUP; sleep 600 & echo $! >new; mv new pid; ";
    let (folder, _) =
        with_script(&format!(r#"{stubborn}{HELLO} echo '{{"wait": 99999}}'; wait"#), "duel --left-bot BOT");
    assert!(ends(folder.path()));

    fs::remove_file(folder.path().join("pid")).unwrap();
    fs::write(folder.path().join("bot.sh"), format!("{stubborn} wait")).unwrap();
    let game = beaconfall(folder.path(), "duel --left-bot BOT", "sh bot.sh").stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path().join("pid").exists() {
        thread::sleep(Duration::from_millis(5));
    }
    kill(Pid::from_raw(game.id().cast_signed()), SIGINT).unwrap();
    let output = game.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), &b""[..]));
    assert!(ends(folder.path()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_has_left_its_bots_session_is_ended_too() {
    let script = format!(
        r#"setsid sh -c 'echo $$ >new; mv new pid; exec sleep 600' <&- >&- 2>&- &
        until [ -e pid ]; do sleep 0.01; done; {HELLO} while read -r _; do echo '{{"wait": 99999}}'; done"#
    );
    let (folder, output) = with_script(&script, "duel --left-bot BOT --json");
    assert!(report(&output)["forfeits"]["left"] == 0 && ends(folder.path()));
}

#[test]
fn a_bot_has_time_to_save_after_its_match() {
    let script = format!(r#"{HELLO} while read -r _; do echo '{{"wait": 99999}}'; done; sleep 1; echo learnt >saved"#);
    let (folder, _) = with_script(&script, "duel --left-bot BOT");
    assert_eq!(fs::read_to_string(folder.path().join("saved")).unwrap(), "learnt\n");
}

#[test]
fn a_match_outlasts_ctrl_z_and_under_nohup_a_hangup() {
    let folder = tempfile::tempdir().unwrap();
    let waits = "read -r _; touch asked; until [ -e go ]; do sleep 0.01; done; sleep 0.2; echo '{}'";
    let script = format!(r#"{HELLO} {waits}; while read -r _; do echo '{{"wait": 99999}}'; done"#);
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_beaconfall"), "duel", "--json", "--left-bot", "sh bot.sh"]);
    let game = nohup.current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path().join("asked").exists() {
        thread::sleep(Duration::from_millis(5));
    }
    let send = |signal| kill(Pid::from_raw(game.id().cast_signed()), signal).unwrap();
    send(SIGHUP);
    send(SIGSTOP);
    // Stay stopped for longer than a bot has to answer.
    thread::sleep(Duration::from_millis(2500));
    fs::write(folder.path().join("go"), "").unwrap();
    send(SIGCONT);
    assert_eq!(report(&game.wait_with_output().unwrap())["forfeits"], json!({"left": 0, "right": 0}));
}

#[test]
fn a_bot_sees_the_real_board_hears_refusals_and_replays_without_its_program() {
    let script = r#"hear() { read -r line && printf '%s\n' "$line" >>heard; }
        hear; echo '{"name": "mine", "reflex": false}'
        hear; echo '{"fire": {"ship": "light", "row": 2}}'
        hear; echo '{"wait": 69}'
        hear; echo '{"forecast": {"ship": "light", "row": 14}}'
        hear; echo '{"fire": {"ship": "light", "row": 14}}'
        hear; echo '{"block": [126, 3]}'
        while hear; do echo '{"wait": 99999}'; done"#;
    let (folder, output) =
        with_script(script, "duel --arena arsenal --seed 5 --right-bot BOT --record match.json --json");
    assert!(String::from_utf8_lossy(&output.stderr).contains("mine: Refused at generation 0: that ship flies on rows"));
    let heard = lines_of(&folder.path().join("heard"));
    assert_eq!(
        (&heard[0]["protocol"], &heard[0]["side"], &heard[0]["arena"]["me"]["cores"][0]),
        (&json!(1), &json!("right"), &json!([148, 13, 4, 4]))
    );
    assert_eq!((&heard[1]["me"]["energy"], &heard[1]["me"]["cores"]), (&json!(6.0), &json!([true, true, true])));
    assert_eq!([1, 2, 3, 5].map(|index| heard[index]["generation"].as_u64().unwrap()), [0, 1, 70, 71]);
    assert_eq!((&heard[2]["refused"], &heard[3]["refused"]), (&json!("that ship flies on rows 5 to 84"), &Value::Null));
    assert_eq!(
        (&heard[3]["can_fire"], &heard[4]["forecasts_left"]),
        (&json!(["light", "middle", "heavy"]), &json!(11))
    );
    assert!(heard.len() > 7 && heard[7..].iter().all(|turn| turn["contact"] == true), "new contact ends a wait");

    fs::remove_file(folder.path().join("bot.sh")).unwrap();
    let run = |arguments| beaconfall(folder.path(), arguments, "").output().unwrap();
    assert_eq!(report(&run("replay match.json --json"))["generation"], report(&output)["median_generations"]);
    let replay: Value = serde_json::from_slice(&fs::read(folder.path().join("match.json")).unwrap()).unwrap();
    let own = replay["moves"].as_array().unwrap().iter().filter(|played| played["side"] == "right");
    assert_eq!(own.map(|played| played["piece"].as_str().unwrap()).collect::<Vec<_>>(), ["light", "block"]);

    fs::write(folder.path().join("seen.rle"), heard[5]["board"].as_str().unwrap()).unwrap();
    run("replay match.json --generation 71 --output real.rle");
    let [seen, real] = ["life seen.rle --json", "life real.rle --json"].map(|arguments| report(&run(arguments)));
    assert_eq!((&seen["population"], &seen["bounds"]["width"]), (&real["population"], &real["bounds"]["width"]));
    assert_eq!(seen["bounds"]["y"].as_i64().unwrap(), real["bounds"]["y"].as_i64().unwrap() + 45);
}

#[test]
fn a_league_adds_up_and_keeps_a_bots_name_as_text() {
    let idler = r#"read -r _; echo '{"name": "=1+1,\"x\""}'; while read -r _; do echo '{"wait": 99999}'; done"#;
    let arguments = "league classic rookie --bot BOT --matches 4 --seed 1";
    let (folder, output) = with_script(idler, &format!("{arguments} --json"));
    let league = report(&output);
    let duel = beaconfall(folder.path(), "duel --arena arsenal --right rookie --matches 4 --seed 1 --json", "")
        .output()
        .unwrap();
    assert_eq!(
        (&league["pairings"][0]["right"], &league["pairings"][0]["left_wins"]),
        (&json!("rookie"), &report(&duel)["left_wins"])
    );
    let players = league["players"].as_array().unwrap();
    assert_eq!(
        (&league["matches"], &players[0]["name"], &players[2]["name"]),
        (&json!(24), &json!("classic"), &json!("=1+1,\"x\""))
    );
    let played =
        |player: &Value| ["wins", "draws", "losses"].iter().map(|key| player[key].as_u64().unwrap()).sum::<u64>();
    assert!(players.iter().all(|player| played(player) == 16 && player["uncertainty"].as_u64() > Some(0)));

    let csv = beaconfall(folder.path(), &format!("{arguments} --csv"), "sh bot.sh").output().unwrap().stdout;
    let rows: Vec<_> = csv::Reader::from_reader(&csv[..]).into_records().map(Result::unwrap).collect();
    assert_eq!((&rows[2][0], &rows[2][1]), ("'=1+1,\"x\"", players[2]["rating"].to_string().as_str()));
}

#[test]
fn in_fleet_a_bot_sees_both_hands_and_the_marks_and_can_purge() {
    let script = format!(
        r#"{HELLO} read -r _; echo '{{"purge": [30, 20]}}'; while read -r turn; do printf '%s\n' "$turn" >>turns; echo '{{"wait": 8}}'; done"#
    );
    let (folder, output) =
        with_script(&script, "duel --arena fleet --left-bot BOT --seed 1 --record match.json --json");
    assert_eq!(report(&output)["forfeits"]["left"], 0);
    let replay: Value = serde_json::from_slice(&fs::read(folder.path().join("match.json")).unwrap()).unwrap();
    assert_eq!(
        replay["moves"][0],
        json!({"generation": 0, "side": "left", "piece": "purge", "cells": [], "centre": [30, 20]})
    );

    let turns = lines_of(&folder.path().join("turns"));
    let (first, fleets) = (&turns[0], &replay["arena"]["fleets"]);
    assert_eq!(
        (&first["me"]["purges"], &first["me"]["blocks"], &first["tide_in"]),
        (&json!(2), &json!(6), &json!(149))
    );
    for (who, side) in [("me", "left"), ("enemy", "right")] {
        assert_eq!(first[who]["hand"].as_array().unwrap()[1..], fleets[side]["ships"].as_array().unwrap()[..3]);
    }
    assert!(turns.iter().any(|turn| turn["can_fire"] == first["me"]["hand"]));
    let mut ships = turns.iter().flat_map(|turn| turn["incoming"].as_array().unwrap());
    assert!(ships.any(|ship| ship["meeting_rows"][0] == ship["area"][1] && ship["shield"][0].as_i64() >= Some(49)));
}

#[test]
#[ignore = "needs Python"]
fn the_minimal_bot_plays_every_arena_on_both_sides_and_a_seed_repeats() {
    for arena in ["standard", "original", "trident", "reef", "arsenal", "fleet"] {
        let arguments = format!("duel --arena {arena} --seed 1 --matches 2 --left-bot BOT --right-bot BOT --json");
        let play = || report(&beaconfall(Path::new("."), &arguments, "python3 bots/minimal.py").output().unwrap());
        let first = play();
        assert_eq!(
            (&first["forfeits"], &first["draws"], &first),
            (&json!({"left": 0, "right": 0}), &json!(0), &play()),
            "{arena}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_later_example_bots_beat_classic() {
    for (bot, arena) in [("defender", "fleet"), ("forecaster", "arsenal"), ("planner", "fleet")] {
        let arguments = format!("league classic --bot BOT --arena {arena} --matches 3 --seed 1 --json");
        let output = beaconfall(Path::new("."), &arguments, &format!("python3 -B bots/{bot}.py")).output();
        let best = &report(&output.unwrap())["players"][0];
        assert!(best["name"] == bot && best["wins"].as_u64() >= Some(5) && best["forfeits"] == 0, "{best}");
    }
}
