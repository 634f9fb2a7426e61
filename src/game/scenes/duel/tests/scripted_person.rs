//! A person's decisions win. This one has the keys and the mouse, knows nothing but what the screen shows, simulates
//! nothing, and needs a second and a half to react to what it sees.

use std::{ops::Range, thread};

use bevy::{camera::visibility::VisibilitySystems, input::ButtonState};
use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{Pos2, Rect, vec2},
};

use super::*;
use crate::{
    campaign::{Mission, tests::ships_on_the_way_to},
    pieces::Duty,
};

/// In seconds: from seeing something to picking up a card for it, and from then to the click.
const REACTION_TIME: f32 = 1.5;
const AIMING_TIME: f32 = 1.0;
/// For this many seconds after a drainer, it sends finishers.
const FOLLOW_UP_TIME: f32 = 12.0;
/// The energy that a meeting takes, and that it keeps for them.
const MEETING_PRICE: u32 = 3;
const RESERVE: u32 = 6;
/// Frames a second. Its times are multiples of one.
const FRAME_RATE: f64 = 10.0;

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

    fn guns(&self) -> Vec<Pos2> {
        let guns = self.0.iter().filter(|(label, _)| label.starts_with("A working") && label.ends_with(" gun"));
        guns.map(|(_, rect)| rect.center()).collect()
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
    /// until the ship's way is clear, and failing that it digs through terrain. While a gun works, every other shot is
    /// for that.
    fn attack(&mut self, sight: &Sight, energy: u32) {
        let is_drained = sight.stock("Blue", "blocks") <= 1 || self.now() < self.drained_until;
        let is_for_gun = !sight.guns().is_empty() && self.shots.is_multiple_of(2);
        let (wanted, reserve) = match (is_for_gun, is_drained) {
            (true, _) => ([Duty::Intercept; 2], MEETING_PRICE),
            (_, true) => ([Duty::Finish, Duty::Intercept], RESERVE),
            (_, false) => ([Duty::Drain, Duty::Siege], RESERVE),
        };
        let cards = sight.cards();
        let for_duty = |duty| cards.iter().filter(|card| card.1 == duty).min_by_key(|card| card.2);
        let Some((key, duty, price)) = wanted.into_iter().find_map(for_duty).or(cards.last()) else { return };
        if energy < price + reserve || self.now() < self.next_try {
            return;
        }
        let (mut targets, turn) = if is_for_gun {
            (sight.guns(), self.shots / 2)
        } else {
            (sight.places("Blue's core").collect(), self.shots)
        };
        let first = turn % targets.len().max(1);
        targets.rotate_left(first);
        self.play(key, |person| {
            person.shots += 1;
            let mut digging = None;
            let clear = targets.into_iter().find(|&target| {
                person.game.point_at(target);
                person.game.settle_forecasts();
                let sight = person.watch_for(REACTION_TIME);
                digging = digging.or((sight.has("Hits the") || sight.has("Hits a rock")).then_some(target));
                match is_for_gun {
                    true => sight.0.iter().any(|(label, _)| label.starts_with("Hits the") && label.ends_with(" gun")),
                    false => sight.has("Reaches their line") || sight.has("Flies at a core"),
                }
            });
            if clear.is_some() && !is_for_gun && !is_drained && *duty != Duty::Finish {
                person.drained_until = person.now() + FOLLOW_UP_TIME;
            }
            person.next_try = person.now() + if clear.or(digging).is_some() { 0.0 } else { REACTION_TIME };
            clear.or(digging)
        });
    }

    fn new() -> Self {
        let mut game = Game::new(MAIN_MENU);
        game.set_frame_rate(FRAME_RATE);
        // It reads only words, and the pictures would take most of a frame.
        game.app.configure_sets(Update, (Frame::Paint, Frame::Present).run_if(|| false));
        game.app.configure_sets(
            PostUpdate,
            (TransformSystems::Propagate, VisibilitySystems::CheckVisibility).run_if(|| false),
        );
        let drop_shapes =
            |mut output: Single<&mut EguiFullOutput>| output.0.iter_mut().for_each(|it| it.shapes.clear());
        let drop_shapes = drop_shapes.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        game.app.add_systems(PostUpdate, drop_shapes);
        Self { game, sights: Vec::new(), shots: 0, next_try: 0.0, drained_until: 0.0 }
    }

    /// Plays with the fleet that the game suggests. Returns whether it won, and the seconds until the verdict.
    fn play_match(&mut self, setup: MatchSetup) -> (bool, f32) {
        self.game.app.insert_resource(OwnFleet::default());
        self.game.trigger(StartMatch::AfterFleets(Box::new(setup)));
        if self.game.place().1 == Overlay::Fleet {
            self.game.click("Start");
        }
        (self.sights, self.shots) = (Vec::new(), 0);
        let began = self.now();
        while self.game.on_show().timeline().verdict().is_none() {
            self.take_turn();
        }
        (self.game.on_show().timeline().verdict() == Some(Verdict::Won(Side::Left)), self.now() - began)
    }

    fn beats_classic(&mut self, seed: u64) -> bool {
        self.play_match(MatchSetup::against(Strategy::Classic, Arena::fleet(), seed)).0
    }

    /// Plays a mission from each of some deals, with the ships of somebody who has come straight to it.
    fn play_mission(&mut self, mission: &Mission, deals: Range<u64>) -> Vec<(bool, f32)> {
        let arena = mission.arena(&ships_on_the_way_to(mission)).unwrap();
        // The deals are far apart, since a seed that is not fair gives way to the next.
        deals.map(|deal| self.play_match(MatchSetup::of_mission(mission, &arena, 1_000_000 + 100 * deal))).collect()
    }
}

/// Plays 200 matches, half on each of two threads.
fn in_halves<T: Send>(play: impl Fn(&mut Person, Range<u64>) -> Vec<T> + Sync) -> Vec<T> {
    let play = &play;
    thread::scope(|scope| {
        let halves = [0..100, 100..200].map(|half| scope.spawn(move || play(&mut Person::new(), half)));
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect()
    })
}

#[test]
fn a_person_who_reads_the_screen_beats_classic_and_the_first_boss() {
    let mut person = Person::new();
    assert!((900..906).filter(|&seed| person.beats_classic(seed)).nth(2).is_some());
    let boss = Mission::all().iter().find(|mission| mission.is_boss()).unwrap();
    assert!((0..4).any(|deal| person.play_mission(boss, deal..deal + 1)[0].0));
}

#[test]
#[ignore = "the measurement for the docs, which takes some minutes"]
fn a_person_who_reads_the_screen_wins_four_in_five_of_200() {
    let results = in_halves(|person, half| half.map(|seed| person.beats_classic(1_000_000 + seed)).collect());
    let wins = results.iter().filter(|&&has_won| has_won).count();
    println!("won {wins} of 200");
    assert!(wins >= 160);
}

/// `MISSIONS` may list the numbers of the only ones to play.
#[test]
#[ignore = "the measurement for the docs, which takes most of an hour"]
fn the_campaign_grows_harder_in_small_steps() {
    let only = std::env::var("MISSIONS").ok();
    let is_wanted = |mission: &&Mission| {
        only.as_ref().is_none_or(|list| list.split(',').any(|it| it == mission.number().to_string()))
    };
    let measure = |mission: &'static Mission| {
        let mut results = in_halves(|person, half| person.play_mission(mission, half));
        results.sort_by(|a, b| a.1.total_cmp(&b.1));
        let percent = results.iter().filter(|result| result.0).count() as f32 / 2.0;
        let [short, median, long] = [20, 100, 180].map(|rank| results[rank].1);
        println!("{} {}: {percent}% won, in {short:.0}, {median:.0} and {long:.0} s", mission.number(), mission.name());
        (mission, percent)
    };
    let shares: Vec<_> = Mission::all().iter().filter(is_wanted).map(measure).collect();
    for &(mission, percent) in &shares {
        assert!(mission.number() > 4 || percent >= 85.0, "{}", mission.id);
        assert!(mission.number() < Mission::all().len() || (20.0..=45.0).contains(&percent));
        let mut earlier = shares.iter().filter(|(earlier, _)| mission.after.contains(&earlier.id));
        assert!(earlier.all(|(_, before)| (before - percent).abs() <= 25.0), "{}", mission.id);
    }
}
