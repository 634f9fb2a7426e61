//! A person's decisions win. This one has the keys and the mouse, and knows nothing but what the screen shows.

use std::{ops::Range, thread};

use bevy::input::ButtonState;
use bevy_egui::egui::{Pos2, Rect};

use super::*;

/// How long the person takes over a move, and between two looks at the screen, in seconds.
const THINKING_TIME: f32 = 2.0;
const GLANCE_TIME: f32 = 1.0;
/// Each ship's key and price.
const SHIPS: [(&str, u32); 3] = [("1", 2), ("2", 3), ("3", 7)];
const RESERVE: u32 = 2;

impl Game {
    fn now(&self) -> f32 {
        self.get::<Time<Real>>().elapsed_secs()
    }

    fn wait_until(&mut self, time: f32) {
        self.until(|game| game.now() >= time);
    }

    fn places_of(&mut self, text: &str) -> Vec<Rect> {
        self.widgets().into_iter().filter(|(label, ..)| label.starts_with(text)).map(|(_, rect, _)| rect).collect()
    }

    fn energy_shown(&mut self) -> u32 {
        self.widgets().iter().find_map(|(label, ..)| label.strip_prefix("Your energy: ")?.parse().ok()).unwrap()
    }

    /// Presses a card's key. If the match is not held within a glance, the piece is put back.
    fn picks_up(&mut self, key: &str) -> bool {
        self.write(key);
        let is_held = self.shows("Held");
        if !is_held {
            self.write(key);
        }
        is_held
    }

    fn click_after_thought(&mut self, place: Pos2, since: f32) {
        self.point_at(place);
        self.wait_until(since + THINKING_TIME);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.button(MouseButton::Left, ButtonState::Released);
        self.frames(2);
    }

    /// The strip's best bar: its kind's rank, and then its length.
    fn best_bar(&mut self) -> Option<((usize, f32), Pos2)> {
        self.settle_forecasts();
        let kinds = ["does little", "defends you", "drains them", "may hit a core"].into_iter().enumerate();
        let bars = kinds.flat_map(|(rank, kind)| {
            self.places_of(kind).into_iter().map(move |bar| ((rank, bar.width()), bar.center()))
        });
        bars.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap())
    }

    /// Looks at the dearest ship that it can spare, and fires it if the strip shows some use or the pool is filling up.
    fn consider_a_shot(&mut self) {
        let (energy, began) = (self.energy_shown(), self.now());
        let Some(&(key, _)) = SHIPS.iter().rfind(|&&(_, price)| price + RESERVE <= energy) else { return };
        if self.picks_up(key) {
            match self.best_bar().filter(|&((rank, _), _)| rank > 0 || energy >= 10) {
                Some((_, place)) => self.click_after_thought(place, began),
                None => self.write(key),
            }
        }
    }

    fn answer_a_threat(&mut self) {
        let began = self.now();
        if let Some(&mark) = self.places_of("A block here").first()
            && self.picks_up("4")
        {
            self.click_after_thought(mark.center(), began);
        }
    }
}

/// Whether each match in turn was won.
fn matches_against_classic(seeds: Range<u64>) -> impl Iterator<Item = bool> {
    let mut game = Game::new(MAIN_MENU);
    game.set_frame_rate(5.0);
    seeds.map(move |seed| {
        game.begin(MatchSetup::against(Strategy::Classic, seed));
        while !game.shows("Rematch") {
            game.answer_a_threat();
            game.consider_a_shot();
            game.wait_until(game.now() + GLANCE_TIME);
        }
        let has_won = game.shows("You win");
        println!("seed {seed}: won {has_won} at generation {}", game.on_show().timeline().length());
        has_won
    })
}

/// Warnings come from another thread, so no two runs are quite the same.
#[test]
fn a_person_who_reads_the_screen_beats_classic() {
    assert!(matches_against_classic(900..906).filter(|&has_won| has_won).nth(2).is_some());
}

#[test]
#[ignore = "the measurement for the docs, which takes about an hour"]
fn a_person_who_reads_the_screen_wins_four_in_five_of_200() {
    let halves = [1_000_000..1_000_100, 1_000_100..1_000_200]
        .map(|seeds| thread::spawn(|| matches_against_classic(seeds).filter(|&has_won| has_won).count()));
    let wins: usize = halves.into_iter().map(|half| half.join().unwrap()).sum();
    println!("won {wins} of 200");
    assert!(wins >= 160);
}
