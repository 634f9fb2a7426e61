use std::{fs, path::Path};

use bevy::input::keyboard::Key;
use nix::{sys::signal::kill, unistd::Pid};

use crate::{
    duel::{Move, Replay, Side, Strategy, Verdict},
    game::{
        scenes::duel::{
            DUEL,
            commands::MatchCommand,
            matches::{Phase, PlayerKind},
            next_match::Countdown,
            ui::setup::SET_UP,
        },
        shell::scene::MAIN_MENU,
        tests::Game,
    },
};

impl Game {
    /// A shell script plays on the left, against classic. It leaves its process's number in `pid`.
    fn with_bot(script: &str) -> Self {
        let mut game = Game::new(MAIN_MENU);
        let path = game.home().join("my bot.sh");
        fs::write(&path, format!("echo $$ >'{}'\n{script}", game.home().join("pid").display())).unwrap();
        game.act(&SET_UP);
        game.frames(4);
        for label in ["Red, on the left", "Bot"] {
            game.click(label);
        }
        game.write(&format!("sh '{}'", path.display()));
        game.press(Key::Enter);
        game.frames(4);
        game
    }
}

fn is_running(home: &Path) -> bool {
    kill(Pid::from_raw(fs::read_to_string(home.join("pid")).unwrap().trim().parse().unwrap()), None).is_ok()
}

const DRILLER: &str = r#"read -r _; echo '{"name": "drill"}'; echo 'ready <b>now</b>' >&2
while read -r _; do echo '{"fire": {"ship": "light", "row": 14}}'; done"#;

#[test]
fn a_bot_takes_a_seat_shows_its_log_and_is_never_started_by_what_was_kept() {
    let mut game = Game::with_bot(DRILLER);
    game.write("++++");
    game.until(|game| game.moves_of(Side::Left).iter().filter(|action| action.is_shot()).count() >= 2);
    assert!(game.moves_of(Side::Left).iter().all(|action| !matches!(action, Move::Fire(shot) if shot.row != 14)));
    assert!(game.shows("Drill's log") && game.shows("ready <b>now</b>") && is_running(game.home()));

    let mut game = game.restart(MAIN_MENU);
    assert!(!is_running(game.home()));
    game.click("Continue");
    game.finish_jobs();
    assert_eq!(game.place().0, DUEL);
    assert_eq!(
        (&game.on_show().setup().players.left, game.on_show().setup().counts),
        (&PlayerKind::Ai(Strategy::Classic), false)
    );
}

#[test]
fn a_bot_that_hangs_forfeits_while_the_window_goes_on_and_the_replay_says_why() {
    let mut game = Game::with_bot(r#"read -r _; echo '{"name": "sleepy"}'; read -r _; echo '{"wait": 40}'; sleep 600"#);
    game.until(|game| game.on_show().phase() == Phase::Over);
    game.frames(4);
    assert!(game.shows("Sleepy forfeited: at generation 40, it did not answer within 2 s"));
    assert!(!is_running(game.home()) && game.get::<Countdown>().0.is_none());

    let replay = Replay::from_json(&game.on_show().to_replay().to_json()).unwrap();
    assert_eq!((replay.timeline.verdict(), replay.timeline.length()), (Some(Verdict::Won(Side::Right)), 41));
    assert_eq!([40, 41].map(|generation| replay.timeline.at(generation).position().verdict().is_some()), [false, true]);
    game.trigger(MatchCommand::TakeOver(Side::Left));
    assert!(game.on_show().phase() == Phase::Live && !game.on_show().timeline().is_forfeited());
}

#[test]
fn a_bot_has_time_to_save_when_the_game_ends() {
    let mut game = Game::with_bot(&format!("{DRILLER}\nsleep 0.5; echo learnt >\"$0.saved\""));
    game.until(|game| game.shows("ready <b>now</b>"));
    assert!(game.close().path().join("my bot.sh.saved").exists());
}
