//! What earns a mission's stars. Each is read from the match's moves, and only a win earns any.

use serde::Deserialize;

use super::PERSON;
use crate::{
    duel::{Card, Deed, Feat, Position, Timeline, Verdict},
    pieces::Piece,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Win,
    LoseNoCore,
    NoPurge,
    /// At least one slow ship was fired, and no quick one but the light ship.
    SlowShips,
    /// Within this many generations.
    Within(u32),
    MostShots(usize),
    Meet(usize),
    Shield(usize),
    BreakMachines,
}

impl Goal {
    /// `feats` are those of the whole match.
    pub fn is_met(self, timeline: &Timeline, feats: &[Feat]) -> bool {
        let end = timeline.latest().position();
        let ships = cards(timeline, end).filter_map(|card| if let Card::Ship(ship) = card { Some(ship) } else { None });
        let tally = self.tally(timeline, end, feats);
        let is_reached = match self {
            Goal::Win => true,
            Goal::LoseNoCore => end.fallen_cores(PERSON) == 0,
            Goal::NoPurge => cards(timeline, end).all(|card| card != Card::Purge),
            Goal::SlowShips => {
                ships.clone().any(Piece::is_slow) && ships.clone().all(|ship| ship.is_slow() || ship == Piece::light())
            }
            Goal::Within(generations) => timeline.length() <= generations,
            Goal::MostShots(_) => tally.is_some_and(|[fired, most]| fired <= most),
            Goal::Meet(_) | Goal::Shield(_) | Goal::BreakMachines => tally.is_some_and(|[done, least]| done >= least),
        };
        is_reached && timeline.verdict() == Some(Verdict::Won(PERSON))
    }

    /// For a goal that counts something, returns the count by a position of the match, and the goal's own number.
    pub fn tally(self, timeline: &Timeline, position: &Position, feats: &[Feat]) -> Option<[usize; 2]> {
        let deeds = feats.iter().filter(|feat| feat.side == PERSON).map(|feat| feat.deed);
        Some(match self {
            Goal::MostShots(most) => {
                [cards(timeline, position).filter(|card| matches!(card, Card::Ship(_))).count(), most]
            }
            Goal::Meet(least) => [deeds.filter(|deed| matches!(deed, Deed::Met { .. })).count(), least],
            Goal::Shield(least) => [deeds.filter(|deed| matches!(deed, Deed::Shielded { .. })).count(), least],
            Goal::BreakMachines => {
                [position.machines().filter(|(_, works)| !works).count(), position.machines().count()]
            }
            _ => return None,
        })
    }
}

/// The cards that the person has played before a position.
fn cards<'a>(timeline: &'a Timeline, position: &Position) -> impl Iterator<Item = Card> + Clone + use<'a> {
    let moves = timeline.moves_between(0..position.generation()).iter();
    moves.filter(|played| played.side == PERSON).map(|played| played.action.card())
}
