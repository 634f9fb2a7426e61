//! A person's decisions win. This one has the keys and the mouse, knows nothing but what the screen shows, simulates
//! nothing, and needs a second and a half to react to what it sees.

use std::{ops::Range, thread};

use bevy::input::ButtonState;
use bevy_egui::egui::{Pos2, Rect, vec2};

use super::*;
use crate::pieces::Duty;

/// In seconds: from seeing something to picking up a card for it, and from then to the click.
const REACTION_TIME: f32 = 1.5;
const AIMING_TIME: f32 = 1.0;
/// For this many seconds after a drainer, it sends finishers.
const FOLLOW_UP_TIME: f32 = 12.0;
/// The energy that a meeting takes, and that it keeps for them.
const MEETING_PRICE: u32 = 3;
const RESERVE: u32 = 6;

const MEETING: &str = "A light ship here meets";
const SHIELD: &str = "A block here stops";
const DANGER: &str = "The nearest danger";
/// How near to the middle of a core, in cells, something must be to come before all else, and to be purged.
const URGENT: f32 = 13.0;
const DEADLY: f32 = 7.5;

/// All that is written on the screen at one moment, and where.
#[derive(Clone)]
struct Sight(Vec<(String, Rect)>);

impl Sight {
    fn places(&self, text: &str) -> impl Iterator<Item = Pos2> {
        self.0.iter().filter(move |(label, _)| label.starts_with(text)).map(|(_, rect)| rect.center())
    }

    fn has(&self, text: &str) -> bool {
        self.places(text).next().is_some()
    }

    fn danger_within(&self, points: f32) -> bool {
        self.places(DANGER).any(|danger| self.places("Red's core").any(|core| core.distance(danger) <= points))
    }

    /// Reads a number from a side's part of the bar.
    fn stock(&self, side: &str, what: &str) -> u32 {
        let (bar, _) = self.0.iter().find(|(label, _)| label.starts_with(&format!("{side} has energy"))).unwrap();
        bar.split(what).nth(1).unwrap().split(',').next().unwrap().trim().parse().unwrap()
    }

    /// Each card's key, with the duty and the price that are printed on it.
    fn cards(&self) -> Vec<(String, Duty, u32)> {
        let ships = self
            .0
            .iter()
            .filter_map(|(label, rect)| Some((Piece::named(&label.strip_suffix(" ship")?.to_lowercase())?, rect)));
        let mut ships: Vec<_> = ships.collect();
        ships.sort_by(|a, b| a.1.top().total_cmp(&b.1.top()));
        let price = |ship| Arena::fleet().base(Side::Left).offer(ship).unwrap().price;
        ships.into_iter().zip(1..).map(|((ship, _), key)| (format!("{key}"), ship.spec().duty, price(ship))).collect()
    }
}

struct Person {
    game: Game,
    /// What it has seen and when, oldest first.
    sights: Vec<(f32, Sight)>,
    shots: usize,
    /// After finding no clear row, it does not try again until this time.
    next_try: f32,
    /// Until this time it counts on the drainer that it has fired.
    drained_until: f32,
}

impl Person {
    fn now(&self) -> f32 {
        self.game.get::<Time<Real>>().elapsed_secs()
    }

    /// Lets a frame go by, and returns the screen.
    fn look(&mut self) -> Sight {
        let sight = Sight(self.game.widgets().into_iter().map(|(label, rect, _)| (label, rect)).collect());
        self.sights.push((self.now(), sight.clone()));
        self.game.frames(1);
        sight
    }

    /// The screen that it can have reacted to by now.
    fn noticed(&mut self) -> Option<Sight> {
        let moment = self.now() - REACTION_TIME;
        let index = self.sights.iter().rposition(|&(time, _)| time <= moment)?;
        self.sights.drain(..index);
        Some(self.sights[0].1.clone())
    }

    fn watch_for(&mut self, seconds: f32) -> Sight {
        let end = self.now() + seconds;
        while self.now() < end {
            self.look();
        }
        self.look()
    }

    /// Picks up a card and, if it can be played, clicks where `aim` says. With no place, it puts the card back.
    fn play(&mut self, key: &str, aim: impl FnOnce(&mut Self) -> Option<Pos2>) {
        self.game.write(key);
        if let Some(place) = self.look().has("Slowed").then(|| aim(self)).flatten() {
            self.game.point_at(place);
            self.game.button(MouseButton::Left, ButtonState::Pressed);
            self.game.button(MouseButton::Left, ButtonState::Released);
            self.game.frames(2);
        }
        if self.game.get::<SceneStatus>().can_cancel {
            self.game.press(Key::Escape);
        }
    }

    fn play_on_mark(&mut self, key: &str, mark: &str) {
        self.play(key, |person| person.watch_for(AIMING_TIME).places(mark).next());
    }

    fn take_turn(&mut self) {
        let now = self.look();
        let Some(then) = self.noticed() else { return };
        let still = |mark| then.has(mark) && now.has(mark);
        let stock = |what| then.stock("Red", what).min(now.stock("Red", what));
        let cell = self.game.get::<View>().zoom() as f32;
        let is_in_danger = |cells| still(DANGER) && then.danger_within(cells * cell);
        if is_in_danger(URGENT) {
            self.play("q", |person| person.aim_purge(cell));
        } else if still(SHIELD) && stock("blocks") > 0 {
            self.play_on_mark("e", SHIELD);
        } else if still(MEETING) && stock("energy") >= MEETING_PRICE && !then.has("LINE TOUCHED") {
            self.play_on_mark("1", MEETING);
        } else if still(DANGER) {
            self.play("q", |person| person.aim_purge(cell));
        } else if !now.has(MEETING) {
            self.attack(&then, stock("energy"));
        }
    }

    /// With the match slowed, it waits to see whether the danger comes right up to the core.
    fn aim_purge(&mut self, cell: f32) -> Option<Pos2> {
        let mut now = self.watch_for(AIMING_TIME);
        loop {
            let (danger, then) = (now.places(DANGER).next()?, self.noticed()?);
            if then.danger_within(DEADLY * cell) {
                // The square is put a little forward, to take what is following too.
                return Some(danger + vec2(6.0 * cell, 0.0));
            } else if !then.danger_within(URGENT * cell) || !now.has("Slowed") {
                return None;
            }
            now = self.look();
        }
    }

    /// Drains the enemy's blocks, and once they are gone sends finishers and light ships. It tries the row of each core
    /// until the ship's way is clear.
    fn attack(&mut self, sight: &Sight, energy: u32) {
        let is_drained = sight.stock("Blue", "blocks") <= 1 || self.now() < self.drained_until;
        let wanted = if is_drained { [Duty::Finish, Duty::Intercept] } else { [Duty::Drain, Duty::Siege] };
        let cards = sight.cards();
        let for_duty = |duty| cards.iter().filter(|card| card.1 == duty).min_by_key(|card| card.2);
        let Some((key, duty, price)) = wanted.into_iter().find_map(for_duty).or(cards.last()) else { return };
        if energy < price + RESERVE || self.now() < self.next_try {
            return;
        }
        let mut cores: Vec<_> = sight.places("Blue's core").collect();
        let first = self.shots % cores.len().max(1);
        cores.rotate_left(first);
        self.play(key, |person| {
            person.shots += 1;
            let clear = cores.into_iter().find(|&core| {
                person.game.point_at(core);
                person.game.settle_forecasts();
                let sight = person.watch_for(REACTION_TIME);
                ["Reaches their line", "Flies at a core"].iter().any(|words| sight.has(words))
            });
            if clear.is_some() && !is_drained && *duty != Duty::Finish {
                person.drained_until = person.now() + FOLLOW_UP_TIME;
            }
            person.next_try = person.now() + if clear.is_some() { 0.0 } else { REACTION_TIME };
            clear
        });
    }
}

/// Whether each match in turn was won, with the fleet that the game suggests.
fn matches_against_classic(seeds: Range<u64>) -> impl Iterator<Item = bool> {
    let mut person =
        Person { game: Game::new(MAIN_MENU), sights: Vec::new(), shots: 0, next_try: 0.0, drained_until: 0.0 };
    person.game.set_frame_rate(10.0);
    seeds.map(move |seed| {
        person.game.trigger(StartMatch::AfterFleets(Box::new(MatchSetup::against(Strategy::Classic, seed))));
        person.game.click("Start");
        (person.sights, person.shots) = (Vec::new(), 0);
        while !person.game.shows("Rematch") {
            person.take_turn();
        }
        let has_won = person.game.shows("You win");
        println!("seed {seed}: won {has_won} at generation {}", person.game.on_show().timeline().length());
        has_won
    })
}

#[test]
fn a_person_who_reads_the_screen_beats_classic() {
    assert!(matches_against_classic(900..906).filter(|&has_won| has_won).nth(2).is_some());
}

#[test]
#[ignore = "the measurement for the docs, which takes some minutes"]
fn a_person_who_reads_the_screen_wins_four_in_five_of_200() {
    let halves = [1_000_000..1_000_100, 1_000_100..1_000_200]
        .map(|seeds| thread::spawn(|| matches_against_classic(seeds).filter(|&has_won| has_won).count()));
    let wins: usize = halves.into_iter().map(|half| half.join().unwrap()).sum();
    println!("won {wins} of 200");
    assert!(wins >= 160);
}
