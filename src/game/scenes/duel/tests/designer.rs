use super::*;
use crate::{
    duel::{AnyAi, Replay, design::Design},
    game::{
        platform::clipboard::{LastCopied, Pasted},
        scenes::duel::{
            channel::KnockoutMatch,
            designer::{DESIGNER, PassedChallenges, TestRun, Workbench},
            designs::{Light, Lights},
        },
    },
    server::tests::{Visitor, at_speed, serve},
};

const SAMPLE: &str = include_str!("../../../../../tests/samples/design-v1.json");
const FIRST_RULE: &str = "Fire a light ship anywhere";

impl Game {
    fn with_sample_design() -> Self {
        let mut game = Game::new(MAIN_MENU);
        game.trigger(Pasted(SAMPLE.to_owned()));
        game.finish_jobs();
        game.frames(3);
        game
    }

    fn design(&self) -> Design {
        (**self.get::<Workbench>().design()).clone()
    }

    fn sentences(&self) -> Vec<String> {
        self.design().rules.iter().map(ToString::to_string).collect()
    }

    pub fn pick(&mut self, menu: &str, choice: &str) {
        self.activate(menu);
        self.activate(choice);
    }

    pub fn await_test(&mut self) -> u32 {
        self.until(|game| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            !game.get::<TestRun>().is_running()
        });
        self.frames(3);
        self.get::<TestRun>().report.score().wins
    }
}

#[test]
fn a_newcomer_builds_a_design_from_menus_that_beats_classic_and_sees_how_much_better_it_is() {
    let mut game = Game::new(MAIN_MENU);
    game.click_in_menu("Design an AI");
    game.click("Test");
    let first = game.await_test();
    assert!(first < 100 && game.shows(&format!("Won {first} of 200 against Classic")));

    game.click(&format!("Rule 1: {FIRST_RULE}"));
    game.pick("a light ship", "any ship");
    game.pick("anywhere", "down a clear lane");
    game.pick("keeping nothing back", "keeping enough to meet a ship");
    assert!(game.shows("Before your change it won"));
    game.pick("Add a rule", "Purge what comes within 5 cells of a core");
    game.pick("Add a rule", "When a dangerous ship is coming, meet it");
    assert_eq!(
        game.sentences()[1..],
        ["When a dangerous ship is coming, meet it", "Fire any ship down a clear lane, keeping enough to meet a ship"]
    );
    game.write("t");
    let second = game.await_test();
    assert!(game.shows(&format!("Better than the last version's {:.0}%", f64::from(first) / 2.0)), "{second}");
    assert!(game.shows("passes the challenge") && game.notices().contains("Challenge passed: Beat Classic"));

    let loss = game.get::<TestRun>().report.worst_loss().unwrap().clone();
    game.click("Worst loss");
    assert!(game.notices().contains(&format!("Your design is {}", ["Red", "Blue"][loss.side as usize])));
    game.play_out();
    let timeline = game.on_show().timeline();
    assert_eq!((timeline.verdict(), timeline.length()), (Some(Verdict::Won(loss.side.enemy())), loss.generations));
    let design = game.design();
    game.click("Design");
    assert_eq!((game.place().0, game.design()), (DESIGNER, design.clone()));

    let mut game = game.restart(DESIGNER);
    assert!(game.design() == design && game.get::<PassedChallenges>().contains("classic"));
    assert!(game.shows(&format!("In its last test it won {second} of 200 against Classic")));
    game.pick("Challenges", "Beat Rookie with two rules");
    assert!(game.notices().contains("allows 2 rules, and your design has 3"));
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(Strategy::Classic));
    game.type_into("Name", "Deebot");
    game.click("Versions");
    game.click(&format!("Version 1: 1 rule, won {:.0}% against Classic", f64::from(first) / 2.0));
    assert!(game.sentences() == [FIRST_RULE] && game.design().name == "Deebot");
    assert!(game.shows(&format!("In its last test it won {first} of 200")));
}

#[test]
fn conditions_order_fleet_and_lines_are_changed_and_undone_and_the_match_beside_follows() {
    let mut game = Game::new(DESIGNER);
    game.pick("Add a rule", "When a dangerous ship is coming, meet it");
    game.click("Rule 1: When a dangerous ship is coming, meet it");
    game.pick("a dangerous ship is coming", "a ship worth 6 or more is coming");
    game.pick("6", "8");
    game.pick("And", "I am behind on cores");
    game.click("Move down");
    let edited = [FIRST_RULE, "When a ship worth 8 or more is coming and I am behind on cores, meet it"];
    assert_eq!(game.sentences(), edited);
    game.chord("z");
    assert!(game.sentences()[1] == FIRST_RULE && !game.shows("Delete this rule"));
    game.click(&format!("Rule 1: {}", edited[1]));
    game.click("Move down");
    game.click("Delete this rule");
    game.chord("z");
    assert_eq!(game.sentences(), edited);

    game.click("Fleet and lines");
    game.activate("Rake ship");
    game.pick("48 cells from my edge", "39 cells from my edge");
    game.pick("No second line", "30 cells from my edge");
    game.type_into("Name", "classic");
    let arena = &game.on_show().setup().arena;
    assert!(
        arena.fleet_of(Side::Left).contains(&Piece::built_in("rake"))
            && arena.base(Side::Left).spec.danger_lines == [30, 39]
    );
    game.type_into("Name", " ");
    assert_eq!(game.design().name, "classic");
}

#[test]
fn the_rule_that_made_a_move_lights_up_beside_the_designer_and_in_a_replay() {
    let mut game = Game::new(DESIGNER);
    game.pick("Add a rule", "Purge what comes within 5 cells of a core");
    let lights = |game: &Game| [0, 1].map(|rule| game.of_match::<Lights>().of_rule(&game.on_show(), Side::Left, rule));
    let watch_first_shot = |game: &mut Game| {
        game.until(|game| matches!(lights(game), [Light::Off, Light::Acted(_)]));
        assert!(game.on_show().recent_moves(4).iter().any(|it| it.side == Side::Left && it.is_shot()));
    };
    watch_first_shot(&mut game);
    game.pick("Watch", "A match, on the whole screen");
    game.play_out();
    let replay = game.on_show().to_replay().to_json();
    let mut friend = Game::new(MAIN_MENU);
    friend.trigger(Pasted(replay));
    friend.finish_jobs();
    watch_first_shot(&mut friend);
    assert!(friend.on_show().setup().is_replay() && friend.shows(&format!("Rule 2: {FIRST_RULE}")));
}

#[test]
fn a_copy_of_one_of_the_games_own_reads_and_plays_as_it_does_and_leaves_the_last_design_kept() {
    let mut game = Game::with_sample_design();
    game.pick("New or copy", "Admiral");
    assert!(game.design().name == "My Admiral" && game.shows("When they are being drained, fire a finisher"));
    game.pick("Watch", "A match, on the whole screen");
    game.play_out();
    let original = play_match(
        Arena::fleet(),
        game.on_show().setup().seed,
        PerSide { left: Strategy::Admiral, right: Strategy::Classic },
    );
    assert_eq!(game.on_show().timeline().moves(), original.moves());
    game.go(DESIGNER);
    game.click("Your designs");
    game.until(|game| game.shows("Sample: 8 rules"));
    game.click("Sample: 8 rules");
    game.finish_jobs();
    assert_eq!(game.design(), Design::from_json(SAMPLE).unwrap());
}

#[test]
fn a_design_travels_as_a_link_or_a_file_and_an_edit_after_a_restart_keeps_what_it_was() {
    let mut game = Game::with_sample_design();
    let path = game.home().join("mine.json");
    game.click("Save");
    game.choose_path(&path);
    game.click("Link");
    let mut friend = Game::new(MAIN_MENU);
    for _ in 0..2 {
        friend.trigger(Pasted(game.get::<LastCopied>().0.clone()));
        friend.finish_jobs();
        friend.pick("New or copy", "Start afresh");
    }
    let mut friend = friend.restart(DESIGNER);
    assert_eq!(Game::files_in(&friend.home().join("designs")).len(), 1);
    assert_eq!(friend.design(), Design::from_json(&fs::read_to_string(path).unwrap()).unwrap());
    friend.click("Rule 1: Purge what comes within 5 cells of a core");
    friend.click("Delete this rule");
    let mut friend = friend.restart(DESIGNER);
    assert_eq!(friend.design().rules.len(), 7);
    friend.pick("Versions", "Version 1: 8 rules, not tested");
    assert_eq!(friend.design(), game.design());
    friend.trigger(Pasted(SAMPLE.replace("\"meet\"", "\"greet\"")));
    friend.finish_jobs();
    assert!(friend.notices().contains("cannot be \"greet\"") && friend.design() == game.design());
}

#[test]
fn a_design_takes_a_seat_in_set_up_and_is_still_there_when_the_match_is_continued() {
    let mut game = Game::with_sample_design();
    game.trigger(Show(Overlay::MatchSetup));
    ["Design", "Start", "Start"].into_iter().for_each(|button| game.click(button));
    game.until(|game| game.on_show().generation() > 20);
    let mut game = game.restart(MAIN_MENU);
    game.click("Continue");
    game.finish_jobs();
    let setup = game.on_show().setup();
    assert_eq!(setup.players.right, AnyAi::from(Design::from_json(SAMPLE).unwrap()).into());
    assert_eq!(setup.arena.base(Side::Right).spec.danger_lines, [30, 42]);
}

#[test]
fn a_design_plays_the_knockouts_first_match() {
    let mut game = Game::with_sample_design();
    game.pick("Watch", "Enter it in the knockout");
    game.until(|game| game.shows("Pick Sample to win"));
    game.click("Just watch");
    game.play_out();
    assert!(game.of_match::<KnockoutMatch>().knockout.next_match() == 0 && game.shows("Next match"));
    assert_eq!(game.on_show().setup().arena.base(Side::Left).spec.danger_lines, [30, 42]);
}

#[test]
fn the_server_plays_a_members_design_in_a_room() {
    let ((_server, address), mut game) = (serve(at_speed(1500)), Game::with_sample_design());
    game.host("Ann", Some(address), "Host a game");
    game.pick("I play", "Sample");
    game.wait_for("My design plays");
    let mut rival = Visitor::enter(address, game.room_code(), Some(Strategy::Classic));
    game.click("Ready");
    super::online::together(&mut [&mut game], |games| {
        rival.poll();
        rival.is_over() && games[0].shows("Rematch")
    });
    let Replay { players, designs, timeline } = Replay::from_json(&rival.replay()).unwrap();
    assert!(players.left == "design:Ann" && designs == PerSide::default() && timeline.totals(Side::Left).0 > 0);
    assert_eq!(timeline.latest().position().base(Side::Left).spec.danger_lines, [30, 42]);
    assert!(!game.on_show().setup().has_local_person() && game.shows("Rule 3: When a dangerous ship"));
}

#[test]
fn version_1_of_a_kept_design_and_of_the_challenges_opens_whole() {
    let kept = include_str!("../../../../../tests/samples/kept-design-v1.json");
    let passed = include_str!("../../../../../tests/samples/design-challenges-v1.json");
    let mut game = Game::start(
        DESIGNER,
        1,
        home_with(&[("designs/design-1798180000000.json", kept), ("design-challenges.json", passed)]),
    );
    assert_eq!(game.design(), Design::from_json(kept).unwrap());
    game.click("Challenges");
    assert!(game.shows("Beat Rookie with two rules, passed") && !game.shows("Beat Admiral, passed"));
    game.click("Versions");
    assert!(game.shows("Version 1: 0 rules, not tested") && game.shows("Version 2: 1 rule, won 6% against Classic"));
}
