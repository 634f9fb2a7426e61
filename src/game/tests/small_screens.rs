//! Every scene and card on phones and an upright tablet: readable, large enough to touch, and whole.

use bevy::prelude::*;

use super::{Game, home_with};
use crate::{
    campaign::Mission,
    duel::{Arena, PerSide, Ships, Side, Strategy},
    game::{
        platform::clipboard::Pasted,
        scenes::{
            ant::ANT,
            duel::{
                DUEL,
                commands::{MatchCommand, StartMatch},
                designer::DESIGNER,
                editor::ARENA_EDITOR,
                matches::{MatchSetup, PlayerKind},
                online::{Ask, LeaveRoom},
                progress::Step,
            },
            life::LIFE,
            puzzles::{EDITOR, PUZZLES},
            traffic::TRAFFIC,
        },
        shell::{overlay::CLOSE, prelude::*},
    },
    puzzle::campaign::CAMPAIGN,
    room::Request,
    server::tests::{at_speed, serve},
};

/// The last is where each tour goes on. 844x340 is a sideways phone under its browser's bar.
const SCREENS: [(f32, f32); 6] =
    [(360.0, 640.0), (640.0, 360.0), (844.0, 390.0), (844.0, 340.0), (820.0, 1180.0), (390.0, 844.0)];
const KEPT: [(&str, &str); 3] = [
    ("record.json", include_str!("../../../tests/samples/record-v2.json")),
    ("campaign.json", include_str!("../../../tests/samples/campaign-v1.json")),
    ("puzzles.json", include_str!("../../../tests/samples/puzzles-v1.json")),
];

/// A walk through the game, which turns and resizes the screen at each stop.
#[derive(Deref, DerefMut)]
struct Tour {
    #[deref]
    game: Game,
    faults: Vec<String>,
}

impl Tour {
    fn of(scene: Scene, walk: impl FnOnce(&mut Tour)) {
        let mut tour = Tour { game: Game::start(scene, 1, home_with(&KEPT)), faults: Vec::new() };
        tour.look(scene.title);
        walk(&mut tour);
        assert!(tour.faults.is_empty(), "{}", tour.faults.join("\n"));
    }

    fn look(&mut self, place: &str) {
        for (width, height) in SCREENS {
            self.resize(width, height, 1.0);
            self.frames(5);
            let faults = self.game.layout_faults();
            self.faults.extend(faults.into_iter().map(|fault| format!("{place} at {width}x{height}: {fault}")));
        }
    }

    fn open(&mut self, button: &str) {
        self.activate(button);
        self.look(&format!("{}, {button}", self.place().0.name));
    }

    /// Looks at what each button opens, and presses it again to close that.
    fn peek(&mut self, buttons: &[&str]) {
        for button in buttons {
            self.open(button);
            self.activate(button);
        }
    }

    fn cards(&mut self, cards: &[Overlay]) {
        for &card in cards {
            self.trigger(Show(card));
            self.look(&format!("{}, {card:?}", self.place().0.name));
            self.act(&CLOSE);
        }
    }
}

#[test]
fn the_menus_fit() {
    Tour::of(MAIN_MENU, |tour| {
        use Overlay::*;
        tour.cards(&[Menu, Today, Settings, MatchSetup, OldLadder, Collection, SaveFailed, ConfirmQuit]);
        tour.trigger(Pasted(include_str!("../../../tests/samples/challenge-v1.txt").to_owned()));
        tour.finish_jobs();
        tour.look("a challenge");
        tour.activate("Play the same start");
        tour.frames(60);
        tour.cards(&[Menu, Help, RecentMatches, ConfirmRestart]);
        tour.go(MAIN_MENU);
        tour.trigger(Notice::problem("cannot open the link: it is damaged, perhaps because a chat has cut it short"));
        tour.look("Continue, and a notice");
    });
}

#[test]
fn every_mission_fits_and_so_does_a_result() {
    Tour::of(MAIN_MENU, |tour| {
        tour.open("Play");
        tour.peek(&["More"]);
        for mission in Mission::all().iter().rev() {
            tour.open(mission.name());
            tour.activate("Map");
        }
        for mission in Mission::all() {
            let setup = MatchSetup::of_mission(mission, &mission.arena(&[]).unwrap(), 1);
            tour.trigger(StartMatch::Chosen(Box::new(setup)));
            tour.look(&format!("mission {}", mission.number()));
        }
        tour.trigger(StartMatch::Mission(&Mission::all()[0]));
        if tour.place().1 == Overlay::Fleet {
            tour.activate("Start");
        }
        tour.win_this_match();
        tour.look("a mission's result");
        tour.open("More choices");
        tour.open("Why did it fall?");
    });
}

#[test]
fn the_lesson_and_a_match_fit() {
    Tour::of(MAIN_MENU, |tour| {
        tour.trigger(StartMatch::Lesson);
        for &step in <Step as strum::VariantArray>::VARIANTS {
            tour.trigger(MatchCommand::BeginStep(step));
            tour.frames(90);
            tour.look(&format!("the lesson's {step}"));
        }
        tour.trigger(StartMatch::AfterFleets(Box::new(MatchSetup::against(Strategy::Tactician, Arena::fleet(), 1))));
        tour.look("the fleet");
        tour.open("Pushalong ship, chosen");
        tour.activate("Suggest a fleet");
        tour.activate("Start");
        tour.frames(400);
        for card in ["Light ship", "Block", "Purge"] {
            tour.peek(&[card]);
        }
        tour.open("Pause");
        tour.peek(&["15 gen/s"]);
        tour.open("More tools");
        tour.open("Save a GIF");
        let people = PerSide::from_fn(|_| PlayerKind::Person);
        tour.trigger(StartMatch::Chosen(Box::new(MatchSetup::new(Arena::fleet(), people, 1))));
        tour.look("two people");
        tour.trigger(StartMatch::Chosen(Box::new(MatchSetup::against(Strategy::Rookie, Arena::arsenal(), 1))));
        tour.frames(260);
        tour.activate("Light ship");
        tour.until(|game| game.shows("does little"));
        tour.look("a forecast");
    });
}

#[test]
fn every_ship_fits_its_card() {
    Tour::of(MAIN_MENU, |tour| {
        let ships: Vec<_> = Arena::fleet()
            .base(Side::Left)
            .offers
            .iter()
            .map(|offer| (offer.ship.name().to_owned(), offer.price))
            .collect();
        for (index, hand) in ships[1..].chunks(3).enumerate() {
            let (size, prices) = (hand.len(), [&ships[..1], hand].concat());
            let arena =
                Arena::fleet().edited(|spec| spec.left.supplies.ships = Ships::Fleet { size, hand: size, prices });
            let players = PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(Strategy::Rookie) };
            tour.trigger(StartMatch::Chosen(Box::new(MatchSetup::new(&arena, players, 1))));
            tour.look(&format!("hand {index}"));
        }
    });
}

#[test]
fn a_knockout_fits() {
    Tour::of(DUEL, |tour| {
        tour.go(MAIN_MENU);
        tour.activate("Watch");
        for round in 1..=7 {
            tour.until(|game| game.shows("Just watch"));
            tour.look(&format!("introduction {round}"));
            tour.activate("Just watch");
            tour.write("++++++++++");
            tour.until(|game| game.shows("REPLAY") || game.shows("Watch again"));
            tour.look(&format!("the end of match {round}"));
            tour.until(|game| game.shows("Watch again"));
            tour.look(&format!("result {round}"));
            tour.trigger(MatchCommand::Next);
        }
    });
}

#[test]
fn every_puzzle_fits() {
    Tour::of(PUZZLES, |tour| {
        tour.peek(&["Goals", "More", "More tools"]);
        tour.cards(&[Overlay::Menu, Overlay::Help, Overlay::LevelMap]);
        for level in CAMPAIGN.iter().rev() {
            tour.trigger(Show(Overlay::LevelMap));
            tour.open(&level.title);
        }
        tour.cards(&[Overlay::FieldGuide]);
        tour.activate("More tools");
        tour.activate("Reset");
        tour.activate("Try it");
        tour.until(|game| game.shows("Back to planning"));
        tour.look("a failure");
        tour.open("Hint");
        tour.open("Block");
        let place = tour.level().solution[0].anchor;
        tour.click_cell(place.x, place.y);
        tour.activate("Try it");
        tour.until(|game| game.shows("Solved"));
        tour.look("solved");
    });
}

#[test]
fn the_sandbox_and_the_other_scenes_fit() {
    Tour::of(LIFE, |tour| {
        tour.peek(&["Place", "Edit", "More", "More tools"]);
        tour.open("Pattern and rule");
        tour.peek(&["Starting configuration"]);
        tour.activate("Pattern and rule");
        tour.write("ic");
        tour.finish_jobs();
        tour.look("a study");
        tour.drag((8, 8), (10, 8));
        tour.cards(&[Overlay::Menu, Overlay::Help, Overlay::Plot, Overlay::PatternComments, Overlay::YourDrawings]);
        tour.cards(&[Overlay::RandomSoup, Overlay::Search, Overlay::YourSearches, Overlay::Folder, Overlay::Automata]);
        tour.trigger(Pasted(include_str!("../../../tests/samples/search-v1.json").to_owned()));
        tour.finish_jobs();
        tour.look("a search's gallery");
        tour.act(&CLOSE);
        tour.trigger(Pasted(include_str!("../../../assets/automata/12-von-neumann.rle").to_owned()));
        tour.look("a board with many states");
        tour.peek(&["States"]);
        tour.choose("Glider");
        tour.act(&crate::game::shell::scene::SAVE_GIF);
        tour.look("a GIF's preview");
        tour.act(&CLOSE);
        for (scene, sheet) in [
            (ANT, "The form"),
            (TRAFFIC, "Density and flow"),
            (EDITOR, "Zones, goals and hand"),
            (ARENA_EDITOR, "Opponent, forces and size"),
        ] {
            tour.go(scene);
            tour.look(scene.title);
            if [EDITOR, ARENA_EDITOR].contains(&scene) {
                tour.peek(&["Place", "Edit", "More"]);
            }
            tour.open(sheet);
        }
        let opponent = crate::text::capitalised(crate::campaign::Scenario::blank().opponent.name());
        tour.peek(&[&opponent]);
        tour.cards(&[Overlay::YourArenas]);
    });
}

#[test]
fn a_room_and_a_tournament_fit() {
    let (_server, address) = serve(at_speed(15));
    Tour::of(MAIN_MENU, |tour| {
        tour.activate("More");
        tour.open("Play a friend");
        tour.host("Wolfgang Amadeus", None, "Host a game");
        tour.look("a private room");
        tour.activate("Let other devices join");
        tour.look("a room that others can join");
        tour.cards(&[Overlay::ConfirmStopHosting]);
        tour.trigger(LeaveRoom);

        tour.host("Wolfgang Amadeus", Some(address), "Host a tournament");
        tour.peek(&["Add an AI"]);
        tour.trigger(Ask(Request::Play(true)));
        Strategy::BY_STRENGTH[..7].iter().for_each(|&ai| tour.trigger(Ask(Request::AddAi(ai))));
        tour.wait_for("8 players");
        tour.look("a tournament's players");
        tour.peek(&["Rookie: ready"]);
        [Request::Ready(true), Request::Start].into_iter().for_each(|request| tour.trigger(Ask(request)));
        tour.wait_for("Starting in");
        tour.open("Time-out, reactions and the room");
        tour.activate("Time-out (2 left)");
        tour.wait_for("Time-out for");
        tour.look("a time-out");
        tour.cards(&[Overlay::Room]);
        tour.trigger(Ask(Request::Resign));
        tour.wait_for("You are out");
        tour.look("a result in a tournament");
        tour.peek(&["React"]);
        tour.open("Room");
    });
}

#[test]
fn the_designer_fits_and_so_does_a_match_of_a_design() {
    Tour::of(DESIGNER, |tour| {
        tour.trigger(Pasted(include_str!("../../../tests/samples/design-v1.json").to_owned()));
        tour.finish_jobs();
        tour.type_into("Name", "Wolfgang Amadeus");
        tour.activate("Test");
        tour.await_test();
        tour.look("a test's result");
        tour.peek(&["Choose its emblem", "More tools", "Watch"]);
        tour.open("Rule 2: When a ship worth 6 or more is coming and I cannot shield it, meet it");
        tour.peek(&["And"]);
        tour.open("Rule 7: Fire the coe down a clear lane, 2 in a row, keeping enough to meet a ship");
        tour.open("Fleet and lines");
        tour.open("Challenges");
        use Overlay::*;
        tour.cards(&[NewDesign, TestOpponents, DesignVersions, YourDesigns, Help]);
        tour.pick("Watch", "Its worst loss");
        tour.frames(200);
        tour.look("a design's match");
        tour.trigger(Show(MatchSetup));
        tour.open("Design");
    });
}
