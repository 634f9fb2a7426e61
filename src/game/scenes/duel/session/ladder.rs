//! The ladder: eight opponents in arsenal, each opened by beating the one before.

use egui_phosphor::bold as icon;

use super::{record::Record, setup::MatchSetup};
use crate::duel::{Arena, Strategy};

#[derive(Debug, PartialEq, Eq)]
pub struct Rung {
    pub opponent: Strategy,
    pub emblem: &'static str,
    /// For after a loss.
    pub hint: &'static str,
}

pub static LADDER: [Rung; 8] = [
    Rung {
        opponent: Strategy::Rookie,
        emblem: icon::EGG_CRACK,
        hint: "It seldom attacks, so spend freely. Fire where it costs the most, and then at once at a core.",
    },
    Rung {
        opponent: Strategy::Driller,
        emblem: icon::SCREWDRIVER,
        hint: "Its trickle is cheap to block, and keeps it poor. Save up, and fire three ships in a row at other cores.",
    },
    Rung {
        opponent: Strategy::Bruiser,
        emblem: icon::HAMMER,
        hint: "One block in the marked place stops a heavy ship. Then send light ships while it saves for the next.",
    },
    Rung {
        opponent: Strategy::Spender,
        emblem: icon::COINS,
        hint: "It keeps nothing back. Keep enough to block its stream, and a volley of yours will find it broke.",
    },
    Rung {
        opponent: Strategy::Classic,
        emblem: icon::DICE_FIVE,
        hint: "It keeps only two blocks in reserve. Stop its heavy ships early, and wear it down with light ones.",
    },
    Rung {
        opponent: Strategy::Hoarder,
        emblem: icon::PIGGY_BANK,
        hint: "Light ships hardly dent its pool. Use the larger ones, and keep three blocks for its volleys.",
    },
    Rung {
        opponent: Strategy::Tactician,
        emblem: icon::STRATEGY,
        hint: "Its shots are aimed to get through your reflex, so block them early. It never does that to yours.",
    },
    Rung {
        opponent: Strategy::Master,
        emblem: icon::CROWN,
        hint: "It answers a lone ship well. Block its threats early, save up, and strike with several ships at once.",
    },
];

impl Rung {
    /// `None` unless the match counts on the ladder.
    pub fn of(setup: &MatchSetup) -> Option<&'static Rung> {
        Self::met_in(setup).filter(|_| setup.counts)
    }

    /// The same for a match that may be only practice.
    pub fn met_in(setup: &MatchSetup) -> Option<&'static Rung> {
        let (_, opponent) = setup.person_and_ai().filter(|_| setup.arena == *Arena::arsenal())?;
        LADDER.iter().find(|rung| rung.opponent == opponent)
    }

    /// The one that has been reached or, once the top is beaten, the lowest that was skipped. `None` when all are beaten.
    pub fn to_beat(record: &Record) -> Option<&'static Rung> {
        [Self::reached(record)].into_iter().chain(&LADDER).find(|rung| record.against(rung.opponent).victory.is_none())
    }

    /// What Play starts.
    pub fn to_play(record: &Record) -> &'static Rung {
        Self::to_beat(record).unwrap_or(Self::reached(record))
    }

    /// The one above the highest that has been beaten.
    pub fn reached(record: &Record) -> &'static Rung {
        let beaten = LADDER.iter().rfind(|rung| record.against(rung.opponent).victory.is_some());
        beaten.map_or(&LADDER[0], |rung| rung.next().unwrap_or(rung))
    }

    /// From 1.
    pub fn number(&self) -> usize {
        1 + LADDER.iter().take_while(|&rung| rung != self).count()
    }

    pub fn next(&self) -> Option<&'static Rung> {
        LADDER.get(self.number())
    }
}
