//! The ladder: eight opponents in arsenal, each opened by beating the one before.

use bevy::prelude::*;
use egui_phosphor::bold as icon;

use super::record::Record;
use crate::{
    duel::{Arena, Strategy},
    game::{
        scenes::duel::matches::MatchSetup,
        shell::{menus::menu::Advice, scene::MAIN_MENU},
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), advise);
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rung {
    pub opponent: Strategy,
    pub emblem: &'static str,
    /// The advice that is given after a loss.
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
    /// Returns the rung that a match is played for, if it counts on the ladder.
    pub fn of(setup: &MatchSetup) -> Option<&'static Rung> {
        Self::met_in(setup).filter(|_| setup.counts)
    }

    /// Returns the rung whose opponent and arena a match has, even if it is only practice.
    pub fn met_in(setup: &MatchSetup) -> Option<&'static Rung> {
        let (_, opponent) = setup.person_and_ai().filter(|_| setup.arena == *Arena::arsenal())?;
        LADDER.iter().find(|rung| rung.opponent == opponent)
    }

    /// Returns the rung that has been reached or, once the top is beaten, the lowest that is still unbeaten.
    pub fn to_beat(record: &Record) -> Option<&'static Rung> {
        [Self::reached(record)].into_iter().chain(&LADDER).find(|rung| record.against(rung.opponent).victory.is_none())
    }

    /// Returns the rung that Play starts.
    pub fn to_play(record: &Record) -> &'static Rung {
        Self::to_beat(record).unwrap_or(Self::reached(record))
    }

    /// Returns the rung above the highest that has been beaten.
    pub fn reached(record: &Record) -> &'static Rung {
        let beaten = LADDER.iter().rfind(|rung| record.against(rung.opponent).victory.is_some());
        beaten.map_or(&LADDER[0], |rung| rung.next().unwrap_or(rung))
    }

    /// Its place on the ladder, counting from 1 at the bottom.
    pub fn number(&self) -> usize {
        1 + LADDER.iter().take_while(|&rung| rung != self).count()
    }

    pub fn next(&self) -> Option<&'static Rung> {
        LADDER.get(self.number())
    }
}

/// Tells the main menu what to say under Watch and Play.
fn advise(mut commands: Commands, record: Res<Record>) {
    let (watch, play) = match Rung::to_beat(&record) {
        _ if !record.has_had_lesson => ("Start here", "Then a short lesson".to_owned()),
        None => ("Two AIs fight", format!("All {} beaten", LADDER.len())),
        Some(rung) => ("Two AIs fight", format!("Rung {}: {}", rung.number(), capitalised(rung.opponent.name()))),
    };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}
