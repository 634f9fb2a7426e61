//! The sound of each thing that can happen.

use super::{
    Clip,
    note::{Note, Timbre::*},
};
use crate::{
    pieces::{Piece, Weight},
    puzzle::reactions::Effect,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Click,
    Launch(Piece),
    Block,
    Contact,
    Purge,
    Tide,
    /// The listener has met a ship, shielded one, or purged in time.
    Feat,
    Explosion(Size),
    Reaction(Effect),
    Danger,
    Fall,
    Win,
    Loss,
    /// The end of a match that the listener has neither won nor lost.
    End,
}

/// The size of an explosion. A larger one sounds lower, longer and louder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    pub const ALL: [Size; 3] = [Size::Small, Size::Medium, Size::Large];
}

impl Cue {
    pub fn clip(self) -> Clip {
        match self {
            Cue::Click => Clip::dry(&[Round.note(10, 0.05), Round.note(5, 0.04).level(0.5)], 0.07),
            Cue::Launch(ship) => launch(ship),
            Cue::Block => {
                let knock = [
                    Round.note(5, 0.16).gliding_to(3),
                    Round.note(-2, 0.2).level(0.7),
                    Breath.note(10, 0.04).level(0.6),
                ];
                Clip::dry(&knock, 0.24)
            }
            Cue::Contact => Clip::echoing(&[Bell.note(13, 0.2)], 0.07),
            Cue::Purge => {
                let sweep = Breath.note(18, 0.5).gliding_to(6).swelling(0.02);
                Clip::echoing(&[sweep, Round.note(10, 0.5).gliding_to(0).level(0.8)], 0.24)
            }
            Cue::Tide => {
                let wash = Breath.note(6, 1.2).gliding_to(13).swelling(0.45);
                Clip::echoing(&[wash, Round.note(-2, 1.2).swelling(0.45).level(0.5)], 0.1)
            }
            Cue::Feat => Clip::echoing(&tune(Bell.note(0, 0.4), 0.07, &[8, 10, 13]), 0.22),
            Cue::Explosion(size) => explosion(size),
            Cue::Reaction(effect) => reaction(effect),
            Cue::Danger => Clip::echoing(&tune(Reed.note(0, 0.2).swelling(0.02), 0.15, &[8, 7, 8, 7]), 0.16),
            Cue::Fall => {
                let crash = [Rumble.note(17, 2.0).gliding_to(4), Reed.note(-2, 1.8).gliding_to(-10).level(0.9)];
                let shards = tune(Bell.note(0, 0.7).level(0.2), 0.07, &[15, 13, 11, 10, 8, 5]);
                Clip::echoing(&[&crash[..], &shards].concat(), 0.45)
            }
            Cue::Win => fanfare(&[1, 3, 4, 6], 0.11, &[1, 4, 8, 11]),
            Cue::Loss => fanfare(&[5, 3, 2, 1], 0.22, &[-5, 0, 1]),
            Cue::End => fanfare(&[3, 4], 0.2, &[0, 3, 5]),
        }
    }
}

/// A rush that is lower for a heavier ship, under a call of the ship's own. The call plays the ship's shape, with a
/// note for each of four slices from its tail to its nose, and is slower for a slower ship.
fn launch(ship: Piece) -> Clip {
    const SLICES: i64 = 4;
    let (step, length, peak) = match ship.spec().weight {
        Weight::Light => (8, 0.35, 0.14),
        Weight::Middle => (5, 0.5, 0.17),
        Weight::Heavy => (0, 0.7, 0.22),
    };
    let rise = Reed.note(step - 3, length).gliding_to(step).swelling(0.02);
    let rush = Breath.note(step + 2, length).gliding_to(step + 8).swelling(0.06).level(0.6);
    let shape = ship.at(Default::default());
    let slice_of = |x: i64| (x - shape.bounds().x) * SLICES / shape.bounds().width;
    let cells_in = |slice| shape.cells().filter(|cell| slice_of(cell.x) == slice).count() as i32;
    let steps: Vec<_> = (0..SLICES).map(|slice| step + cells_in(slice) % 7).collect();
    let pace = (ship.time_to_fly(100) as f32 / 3000.0).min(0.16);
    Clip::echoing(&[vec![rise, rush], tune(Bell.note(0, 0.22).level(0.7).at(0.08), pace, &steps)].concat(), peak)
}

fn explosion(size: Size) -> Clip {
    let (step, length, peak) = [(12, 0.3, 0.12), (9, 0.7, 0.2), (6, 1.3, 0.3)][size as usize];
    let thump = Round.note(step - 9, length / 2.0).gliding_to(step - 13).level(0.5);
    Clip::echoing(&[Rumble.note(step + 5, length).gliding_to(step), thump], peak)
}

fn reaction(effect: Effect) -> Clip {
    let notes = match effect {
        Effect::Vanish => vec![Bell.note(10, 0.4), Breath.note(16, 0.3).gliding_to(10).level(0.7)],
        Effect::Eat => vec![Round.note(8, 0.25).gliding_to(3)],
        Effect::Turn => tune(Bell.note(0, 0.35), 0.08, &[8, 11]),
        Effect::Back => tune(Bell.note(0, 0.35), 0.08, &[8, 11, 8, 6]),
    };
    Clip::echoing(&notes, 0.22)
}

/// Makes a run of notes that ends on a chord. It starts late, so that the fall of the last core is heard first.
fn fanfare(run: &[i32], pace: f32, chord: &[i32]) -> Clip {
    let (first, landing) = (0.5, 0.5 + pace * run.len() as f32);
    let held = Bell.note(0, 2.0).swelling(0.02).level(0.6).at(landing);
    Clip::echoing(&[tune(Bell.note(0, 0.6).at(first), pace, run), tune(held, 0.015, chord)].concat(), 0.26)
}

/// Repeats the note `first` on each of the scale's `steps` in turn, `pace` seconds apart.
pub(super) fn tune(first: Note, pace: f32, steps: &[i32]) -> Vec<Note> {
    (0..).zip(steps).map(|(beat, &step)| first.on(step).at(first.start + pace * beat as f32)).collect()
}
