//! `serve` and `join`, checked on the real binary, on loopback.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Read},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::Value;

/// It is killed if a test ends before it does.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn start(folder: &Path, arguments: &str) -> Self {
        Self::with_words(folder, arguments.split_whitespace())
    }

    fn with_words<'a>(folder: &Path, words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
        command.args(words).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn first(&mut self, field: &str) -> String {
        let line: Value = serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap();
        line[field].as_str().unwrap().to_owned()
    }

    /// Returns its exit code, the rest of its output, and its errors.
    fn finish(mut self) -> (i32, Vec<String>, String) {
        let (lines, mut errors) = (self.lines.by_ref().map(Result::unwrap).collect(), String::new());
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code().unwrap(), lines, errors)
    }

    fn last(self) -> Value {
        let (code, lines, errors) = self.finish();
        assert_eq!(code, 0, "{errors}");
        serde_json::from_str(lines.last().unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn serve(folder: &Path, flags: &str) -> (Running, String) {
    let mut server = Running::start(folder, &format!("serve --json {flags}"));
    let url = server.first("url");
    assert!(url.starts_with("http://127.0.0.1:"), "{url}");
    (server, url)
}

#[test]
fn two_ais_and_a_watcher_record_one_match_which_replay_confirms() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (_server, url)) = (home.path(), serve(home.path(), "--port 0 --speed 1000"));
    let mut left = Running::start(folder, &format!("join {url} --ai tactician --record left.json --json"));
    let code = left.first("room");
    let mut watcher = Running::start(folder, &format!("join {url}/#room-{code} --watch --record seen.json --json"));
    assert_eq!(watcher.first("room"), code);
    let lower = code.to_lowercase();
    let right = Running::start(folder, &format!("join {url} --room {lower} --ai classic --record right.json --json"));
    let results = [left, right, watcher].map(Running::last);
    let files = ["left.json", "right.json", "seen.json"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    assert!(results.iter().all(|it| *it == results[0]) && files.iter().all(|it| *it == files[0]));
    let checked = Running::start(folder, "replay left.json --json").last();
    assert!(["generation", "winner"].iter().all(|field| checked[field] == results[0][field]));
    let replay: Value = serde_json::from_str(&files[0]).unwrap();
    let has_fired =
        |side| replay["moves"].as_array().unwrap().iter().any(|it| it["side"] == side && it["piece"] != "block");
    assert!(replay["players"]["left"] == "tactician" && has_fired("left") && has_fired("right"));
}

#[test]
fn a_design_joins_with_its_fleet_and_its_lines() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (_server, url)) = (home.path(), serve(home.path(), "--port 0 --speed 2000"));
    fs::write(folder.join("mine.json"), include_str!("samples/design-v1.json")).unwrap();
    let mut left = Running::start(folder, &format!("join {url} --design mine.json --record left.json --json"));
    let code = left.first("room");
    let result = Running::start(folder, &format!("join {url} --room {code} --ai classic --json")).last();
    assert!(left.last() == result && result["players"]["left"] == "design:Sample");
    let replay: Value = serde_json::from_slice(&fs::read(folder.join("left.json")).unwrap()).unwrap();
    assert_eq!(replay["arena"]["left"]["danger_lines"], serde_json::json!([30, 42]));
    assert!(replay["arena"]["fleets"]["left"]["ships"].as_array().unwrap().contains(&"rake".into()));
}

#[test]
fn a_tournament_is_run_from_the_terminal_and_saved_as_a_table() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (_server, url)) = (home.path(), serve(home.path(), "--port 0 --speed 2000"));
    let mut host = Running::start(folder, &format!("join {url} --watch --tournament 5 --results all.csv --json"));
    let code = host.first("room");
    let join = |name| Running::start(folder, &format!("join {url} --room {code} --ai hunter --name {name}"));
    let reports = ["=A1", "Bo", "Cy", "Di", "Di"].map(join).map(Running::finish);
    let last = host.last();
    let table = fs::read_to_string(folder.join("all.csv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row[0])),
        ["round", "Quarter-final", "Semi-final", "Semi-final", "Final"]
    );
    assert!(
        table.contains(",'=A1,") && table.contains("Di 2") && rows[4][7].parse().ok() == last["generation"].as_u64(),
        "{table}"
    );
    let matches = reports.iter().flat_map(|(_, lines, _)| lines).filter(|line| line.contains(" against "));
    assert!(reports.iter().all(|(code, ..)| *code == 0) && matches.count() == 8, "{reports:?}");
}

#[test]
fn after_a_restart_of_the_server_join_says_so_and_has_saved_the_match_so_far() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (server, url)) = (home.path(), serve(home.path(), "--port 0"));
    let mut left = Running::start(folder, &format!("join {url} --ai classic --record left.json --json"));
    let code = left.first("room");
    let mut right = Running::start(folder, &format!("join {url} --room {code} --ai classic --json"));
    right.first("room");
    let (status, _, errors) = Running::start(folder, &format!("join {url} --room {code} --ai rookie")).finish();
    assert!(status == 1 && errors.contains("no free seat"), "{errors}");
    // Nothing that `join` prints says that its match has begun.
    std::thread::sleep(std::time::Duration::from_secs(3));
    drop(server);
    let _server = serve(folder, &format!("--port {}", url.rsplit(':').next().unwrap()));
    let (status, _, errors) = left.finish();
    assert!(status == 1 && errors.contains("the server has been restarted"), "{errors}");
    assert!(Running::start(folder, "replay left.json --json").last()["generation"].as_u64() > Some(0));
}

#[cfg(unix)]
#[test]
fn a_bot_runs_where_it_joins_from_and_forfeits_if_it_fails() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (_server, url)) = (home.path(), serve(home.path(), "--port 0 --speed 100"));
    let script = r#"read x; echo '{"name":"once"}'; while read x; do
        case $x in *'"can_fire":["light"'*) echo '{"fire":{"ship":"light","row":20}}'; read x; exit;; esac; echo '{}'; done"#;
    fs::write(folder.join("once.sh"), script).unwrap();
    let mut bot = Running::with_words(folder, ["join", &url, "--bot", "sh once.sh", "--json"]);
    let code = bot.first("room");
    let result =
        Running::start(folder, &format!("join {url} --room {code} --ai rookie --record match.json --json")).last();
    let (status, _, errors) = bot.finish();
    assert!(status == 1 && errors.contains("the bot forfeited") && result["winner"] == "right", "{errors}");
    let replay: Value = serde_json::from_slice(&fs::read(folder.join("match.json")).unwrap()).unwrap();
    assert!(replay["moves"].as_array().unwrap().iter().any(|it| it["side"] == "left" && it["piece"] == "light"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_up_the_seat_at_once_and_saves_the_match_so_far() {
    let home = tempfile::tempdir().unwrap();
    let (folder, (_server, url)) = (home.path(), serve(home.path(), "--port 0"));
    let script = r#"read x; echo '{"name":"idle"}'; for turn in 1 2 3 4 5; do read x; echo '{}'; done; kill -INT $PPID; sleep 60"#;
    fs::write(folder.join("idle.sh"), script).unwrap();
    let mut bot = Running::with_words(folder, ["join", &url, "--bot", "sh idle.sh", "--record", "left.json", "--json"]);
    let code = bot.first("room");
    let result =
        Running::start(folder, &format!("join {url} --room {code} --ai rookie --record right.json --json")).last();
    assert_eq!(bot.finish().0, 130);
    let length = Running::start(folder, "replay left.json --json").last()["generation"].as_u64();
    assert!(length >= Some(4) && length <= result["generation"].as_u64() && result["winner"] == "right");
    assert!(!fs::read_to_string(folder.join("right.json")).unwrap().contains("away for too long"));
}

#[test]
fn what_cannot_be_served_or_joined_is_explained() {
    let (_server, url) = serve(Path::new("."), "--port 0");
    let port = url.rsplit(':').next().unwrap();
    for (arguments, status, cause) in [
        (format!("serve --port {port}"), 1, "another program has that port"),
        ("serve --port 0 --site src".into(), 1, "has no index.html"),
        ("serve --speed 0".into(), 2, "too small"),
        ("serve --letters AEI".into(), 2, "one or more of BCD"),
        (format!("join {url} --room AAAA --watch"), 1, "no room AAAA"),
        (format!("join {url} --room KQ --watch"), 2, "four letters"),
        (format!("join {url}/elsewhere --watch"), 1, "may not be a Beaconfall server"),
        (format!("join {url}/#room-KQ --watch"), 2, "cut short"),
        (format!("join {url} --watch --results all.csv"), 1, "is a duel"),
        (format!("join {url}"), 2, "--ai"),
        ("join ftp://127.0.0.1 --watch".into(), 2, "not a server's address"),
    ] {
        let (code, _, errors) = Running::start(Path::new("."), &arguments).finish();
        assert!(code == status && errors.contains(cause), "{arguments}: {code} {errors}");
    }
}
