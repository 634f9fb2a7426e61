//! Whole games that play each other on loopback.

use std::{
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use bevy::window::WindowCloseRequested;

use super::*;
use crate::{
    duel::Replay,
    game::{
        platform::clipboard::{LastCopied, Pasted},
        scenes::duel::{
            matches::Orders,
            online::{Attendance, Profile},
            storage::archive::kept_matches,
        },
    },
    room::Client,
    server::tests::{Proxy, Visitor, at_speed, serve},
};

/// Runs the games in real time, since the server does.
pub fn together(games: &mut [&mut Game], mut is_done: impl FnMut(&mut [&mut Game]) -> bool) {
    let (start, mut last) = (Instant::now(), Instant::now());
    while !is_done(games) {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened: {:?}", games[0].widgets());
        thread::sleep(Duration::from_millis(10));
        let frame = std::mem::replace(&mut last, Instant::now()).elapsed();
        for game in games.iter_mut() {
            game.set_frame_rate(1.0 / frame.as_secs_f64());
            game.frames(1);
            game.set_frame_rate(60.0);
        }
    }
    games.iter_mut().for_each(|game| game.frames(3));
}

fn until_all_show(games: &mut [&mut Game], text: &str) {
    together(games, |games| games.iter_mut().all(|game| game.shows(text)));
}

impl Game {
    fn client(&self) -> &Client {
        &self.get::<Attendance>().client
    }

    /// Opens a room on a server, or else in the game itself.
    pub fn host(&mut self, name: &str, server: Option<SocketAddr>, button: &str) {
        self.trigger(Show(Overlay::Friend));
        self.type_into("Your name", name);
        if let Some(server) = server {
            self.type_into("Server", &server.to_string());
            self.click("On that server");
        }
        self.click(button);
        self.wait_for("Leave");
    }

    pub fn wait_for(&mut self, text: &str) {
        until_all_show(&mut [self], text);
    }

    pub fn room_code(&self) -> Option<crate::room::Code> {
        self.client().code().cloned()
    }

    fn joining(name: &str, link: &str) -> Self {
        let mut game = Game::new(MAIN_MENU);
        game.trigger(Pasted(format!("Come and play: {link}")));
        game.type_into("Your name", name);
        game.click("Join");
        game
    }

    fn is_playing_online(&mut self) -> bool {
        self.place() == (DUEL, Overlay::None) && self.on_show().setup().is_online() && self.on_show().generation() > 0
    }

    fn armed(&mut self) -> Option<Shot> {
        self.app.world_mut().query::<&Orders>().single(self.app.world()).unwrap().armed
    }

    fn kept_replays(&self) -> Vec<String> {
        let store = self.get::<Store>();
        store.flush();
        kept_matches(store).iter().map(|kept| store.read_text(&kept.file.key).unwrap().unwrap()).collect()
    }
}

/// Ann on the left, and Bob on the right by way of `bobs_way`, with their match under way.
fn playing(server: SocketAddr, bobs_way: SocketAddr) -> (Game, Game) {
    let mut ann = Game::new(MAIN_MENU);
    ann.host("Ann", Some(server), "Host a game");
    let mut bob = Game::joining("Bob", &format!("http://{bobs_way}/#room-{}", ann.room_code().unwrap()));
    until_all_show(&mut [&mut ann, &mut bob], "when you are both ready");
    [&mut ann, &mut bob].into_iter().for_each(|game| game.click("Ready"));
    together(&mut [&mut ann, &mut bob], |games| games.iter_mut().all(|game| game.is_playing_online()));
    (ann, bob)
}

#[cfg(target_os = "linux")]
#[test]
fn a_hosted_game_is_private_until_asked_and_a_friend_joins_by_its_link_plays_and_has_a_rematch() {
    let mut ann = Game::new(MAIN_MENU);
    ann.click("More");
    ann.click("Play a friend");
    ann.click("Host a game");
    assert!(ann.notices().contains("Type your name"));
    ann.host("Ann", None, "Host a game");
    let port = ann.client().server().to_string().rsplit(':').next().unwrap().to_owned();
    assert!(std::net::TcpStream::connect(format!("127.0.0.2:{port}")).is_err() && !ann.shows("QR code"));
    ann.click("Let other devices join");
    ann.click("Copy link");
    let link = ann.get::<LastCopied>().0.clone();
    assert!(link == format!("http://127.0.0.2:{port}/#room-{}", ann.room_code().unwrap()) && ann.shows("QR code"));

    let mut bob = Game::joining("master", &link);
    until_all_show(&mut [&mut ann, &mut bob], "when you are both ready");
    for button in ["Fleet", "Dart ship, chosen", "Rake ship", "Done", "Ready"] {
        bob.click(button);
    }
    until_all_show(&mut [&mut ann], "master is ready");
    ann.click("Ready");
    together(&mut [&mut ann, &mut bob], |games| games.iter_mut().all(|game| game.is_playing_online()));
    assert!(ann.on_show().setup().arena.fleet_of(Side::Right).contains(&Piece::built_in("rake")));
    bob.click_cell(40, 20);
    together(&mut [&mut ann, &mut bob], |games| games.iter().all(|game| !game.moves_of(Side::Right).is_empty()));
    assert_eq!((ann.moves_of(Side::Right), bob.armed()), (vec![Move::Fire(Shot::light(20))], None));

    bob.click("Time-out, reactions and the room");
    bob.click("Nice shot!");
    until_all_show(&mut [&mut ann, &mut bob], "master: Nice shot!");
    ann.click_in_menu("Play a friend");
    ann.click("Give up");
    ann.click("Give up anyway");
    until_all_show(&mut [&mut ann, &mut bob], "Rematch");
    assert!(bob.shows("You win") && ann.shows("master wins") && bob.shows("Ann forfeited: gave up the match"));
    assert!(ann.kept_replays() == bob.kept_replays() && ann.kept_replays() == [ann.on_show().to_replay().to_json()]);
    assert_eq!(ann.get::<Record>().against(Strategy::Master), Results::default());

    [&mut ann, &mut bob].into_iter().for_each(|game| game.click("Rematch"));
    until_all_show(&mut [&mut ann, &mut bob], "Starting in");
    ann.send(WindowCloseRequested { window: ann.window });
    ann.frames(6);
    assert!(!ann.has_quit);
    ann.click("Quit anyway");
    assert!(ann.has_quit);
    ann.kill();
    bob.wait_for("The server has been stopped");
}

#[test]
fn on_a_slow_line_a_move_shows_at_once_and_the_seat_outlasts_a_cut_and_a_restart_of_the_game() {
    let (_server, address) = serve(at_speed(15));
    let proxy = Proxy::new(address, 50..100);
    let (mut ann, mut bob) = playing(address, proxy.address);
    bob.click_cell(40, 20);
    assert_eq!((bob.armed(), bob.moves_of(Side::Right)), (Some(Shot::light(20)), vec![]));
    together(&mut [&mut ann, &mut bob], |games| games[1].armed().is_none());
    assert_eq!(bob.moves_of(Side::Right), [Move::Fire(Shot::light(20))]);

    proxy.cut();
    together(&mut [&mut ann, &mut bob], |games| games[0].shows("Bob is away") && games[1].shows("The line is down"));
    bob.click_cell(40, 70);
    assert!(bob.armed().is_none() && bob.shows("Not sent"));
    proxy.lead_to(address);
    until_all_show(&mut [&mut ann, &mut bob], "Going on in");

    let mut bob = bob.restart(MAIN_MENU);
    bob.click("More");
    bob.click("Play a friend");
    bob.click(&format!("Return to room {}", ann.room_code().unwrap()));
    together(&mut [&mut ann, &mut bob], |games| games[1].is_playing_online());
    bob.click_cell(40, 60);
    together(&mut [&mut ann, &mut bob], |games| games[0].moves_of(Side::Right).contains(&Move::Fire(Shot::light(60))));
    bob.click_in_menu("Play a friend");
    bob.click("Give up");
    bob.click("Give up anyway");
    until_all_show(&mut [&mut ann, &mut bob], "Rematch");
    assert_eq!(ann.on_show().to_replay().to_json(), bob.on_show().to_replay().to_json());
    assert!(bob.kept_replays() == ann.kept_replays() && ann.on_show().timeline().totals(Side::Right).0 == 2);
}

#[test]
#[ignore = "prints the figures of docs/performance.md"]
fn how_late_a_shot_leaves() {
    for delay in [0..1, 50..100, 100..200] {
        let (_server, address) = serve(at_speed(15));
        let proxy = Proxy::new(address, delay.clone());
        let (mut ann, mut bob) = playing(address, proxy.address);
        let mut lateness = Vec::new();
        for shot in 0..12 {
            let due = 60 + 77 * shot;
            together(&mut [&mut ann, &mut bob], |games| games[1].on_show().generation() >= due);
            let seen = bob.on_show().generation();
            bob.click_cell(40, 8 + 6 * i64::from(shot));
            together(&mut [&mut ann, &mut bob], |games| games[1].armed().is_none());
            let left = bob.on_show().timeline().moves().iter().rfind(|it| it.is_shot()).unwrap().generation;
            lateness.push(left.checked_sub(seen).expect("the shot has left"));
        }
        lateness.sort();
        println!("{delay:?} ms each way: generations from the one on screen to the launch: {lateness:?}");
    }
}

#[test]
fn only_a_time_out_stops_the_match() {
    let (_server, address) = serve(at_speed(60));
    let (mut ann, mut bob) = playing(address, address);
    let attempts: [fn(&mut Game); 5] = [
        |it| it.write("-"),
        |it| it.write("1"),
        |it| it.write("bn"),
        |it| it.act(&crate::game::shell::scene::RESET),
        |it| it.act(&crate::game::shell::overlay::MENU),
    ];
    for attempt in attempts {
        attempt(&mut ann);
        let before = bob.on_show().generation();
        together(&mut [&mut ann, &mut bob], |games| games.iter().all(|game| game.on_show().generation() > before + 20));
    }
    ann.go(crate::game::scenes::life::LIFE);
    let before = bob.on_show().generation();
    together(&mut [&mut ann, &mut bob], |games| games[1].on_show().generation() > before + 200);
    ann.go(DUEL);
    assert!(ann.on_show().generation() > before + 70, "it skips what it has missed");

    ann.write(" ");
    until_all_show(&mut [&mut ann, &mut bob], "Time-out for Ann: 19");
    together(&mut [&mut ann, &mut bob], |games| games[0].on_show().shown() == games[1].on_show().shown());
    ann.write(" ");
    until_all_show(&mut [&mut ann, &mut bob], "Going on in");
}

#[test]
fn a_restarted_server_is_said_to_be_and_the_match_so_far_is_in_recent_matches() {
    let ((_server, address), (_other, restarted)) = (serve(at_speed(200)), serve(at_speed(200)));
    let proxy = Proxy::new(address, 0..1);
    let (mut ann, mut bob) = playing(address, proxy.address);
    together(&mut [&mut ann, &mut bob], |games| games[1].on_show().generation() > 100);
    proxy.lead_to(restarted);
    bob.wait_for("The server has been restarted");
    let length = bob.client().feed().unwrap().timeline.length();
    bob.click("Leave");
    assert!(bob.on_show().setup().is_replay());
    let mut bob = bob.restart(MAIN_MENU);
    assert_eq!(bob.get::<Profile>().seat, None);
    bob.click_in_menu("Recent matches");
    bob.click(&format!("Ann against Bob, fleet: No winner at {length}"));
    bob.finish_jobs();
    assert_eq!(Replay::from_json(&bob.kept_replays()[0]).unwrap().timeline.latest(), bob.on_show().timeline().latest());
}

#[test]
fn a_wrong_code_and_a_missing_server_are_explained_and_the_form_keeps_what_was_typed() {
    let (server, address) = serve(at_speed(15));
    let mut game = Game::joining("Ann", &format!("http://{address}/#room-AAAA"));
    game.wait_for("This server has no room AAAA");
    drop(server);
    game.click("Join");
    game.wait_for("no server is running there");
    assert_eq!((game.place(), game.get::<Profile>().name.as_str()), ((MAIN_MENU, Overlay::Friend), "Ann"));
}

#[test]
fn a_tournaments_host_watches_to_the_final_beside_the_bracket_and_saves_the_results() {
    let (_server, address) = serve(at_speed(1500));
    let mut host = Game::new(MAIN_MENU);
    host.host("Teacher", Some(address), "Host a tournament");
    host.click("Start");
    host.wait_for("at least two players");
    for ai in ["Hunter", "Admiral", "Warden", "Classic"] {
        host.click("Add an AI");
        host.click(ai);
        host.wait_for(&format!("{ai}: ready"));
    }
    let mut bot = Visitor::enter(address, host.room_code(), Some(Strategy::Spender));
    host.wait_for("5 players so far");
    host.click("Start");
    let mut has_seen_a_match = false;
    together(&mut [&mut host], |games| {
        bot.poll();
        has_seen_a_match |= games[0].is_playing_online() && games[0].shows("The bracket");
        games[0].shows("Save the results") && games[0].shows("· Final")
    });
    let path = host.home().join("results.csv");
    host.click("Save the results");
    host.choose_path(&path);
    let table = fs::read_to_string(path).unwrap();
    let last: Vec<_> = table.lines().last().unwrap().split(',').collect();
    assert!(has_seen_a_match && table.lines().count() == 5 && last[0] == "Final", "{table}");
    assert!(host.shows(&format!("{} is the champion", last[3])));
}

#[test]
fn a_tournaments_player_stays_with_the_bracket_and_its_host_removes_one_member_after_another() {
    let (_server, address) = serve(at_speed(15));
    let mut host = Game::new(MAIN_MENU);
    host.host("Teacher", Some(address), "Host a tournament");
    host.click("Play too");
    for ai in ["Rookie", "Hunter", "Admiral", "Warden", "Classic"] {
        host.pick("Add an AI", ai);
        host.wait_for(&format!("{ai}: ready"));
    }
    for (ai, left) in [("Rookie", 5), ("Hunter", 4)] {
        host.click(&format!("{ai}: ready"));
        host.click(&format!("Remove {ai}"));
        host.wait_for(&format!("{left} players so far"));
    }
    host.click("Start");
    host.wait_for("Watch meanwhile");
    let since = Instant::now();
    together(&mut [&mut host], |_| since.elapsed() > Duration::from_secs(1));
    assert!(host.shows("The bracket") && host.shows("you play") && !host.is_playing_online());
}

#[test]
fn version_1_of_the_rooms_file_keeps_the_name_the_server_and_the_seat() {
    let sample = include_str!("../../../../../tests/samples/rooms-v1.json");
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("rooms.json", sample)]));
    game.click("More");
    game.click("Play a friend");
    assert!(game.shows("Return to room KQTX"));
    assert_eq!(crate::game::platform::store::Stored::to_json(game.get::<Profile>()), sample.trim());
}
