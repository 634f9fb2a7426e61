//! What the first release did, checked on the real binary. The samples were written by that release.

use std::{fs, process::Command};

use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_beaconfall")).args(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Returns a match's length, its winner, and a sum that changes with the time or the place of any move.
fn fingerprint(replay: &Value) -> Value {
    let number = |value: &Value| value.as_u64().unwrap();
    let weight = |entry: &Value| -> u64 {
        let cells = entry["cells"].as_array().unwrap().iter();
        cells.map(|cell| number(&entry["generation"]) * (number(&cell[0]) + 160 * number(&cell[1]))).sum()
    };
    let sum: u64 = replay["moves"].as_array().unwrap().iter().map(weight).sum();
    json!([replay["generations"], replay["winner"], sum])
}

#[test]
fn a_seed_gives_classic_and_rookie_the_same_match_as_ever() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.json");
    let pairings: Vec<Value> = serde_json::from_str(include_str!("samples/seeds.json")).unwrap();
    for pairing in &pairings {
        let [arena, left, right] = ["arena", "left", "right"].map(|field| pairing[field].as_str().unwrap());
        for (expected, seed) in pairing["matches"].as_array().unwrap().iter().zip(1..) {
            let (seed, record) = (format!("{seed}"), path.to_str().unwrap());
            run(&["duel", "--arena", arena, "--left", left, "--right", right, "--seed", &seed, "--record", record]);
            let replay = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            assert_eq!(&fingerprint(&replay), expected, "{left} against {right} in {arena}, seed {seed}");
        }
    }
}

#[test]
fn a_version_1_replay_of_every_arena_opens() {
    for arena in ["standard", "trident", "reef", "original"] {
        let path = format!("tests/samples/replay-v1-{arena}.json");
        let stored: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(run(&["replay", &path]), json!({"generation": stored["generations"], "winner": stored["winner"]}));
    }
}
