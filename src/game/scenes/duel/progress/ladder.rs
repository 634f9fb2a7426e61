//! The ladder: eight opponents in the fleet arena, each opened by beating the one before.

use bevy::prelude::*;

use super::record::Record;
use crate::{
    duel::Strategy,
    game::{
        scenes::duel::matches::MatchSetup,
        shell::{menus::main_menu::Advice, scene::MAIN_MENU},
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), advise);
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rung {
    pub opponent: Strategy,
    /// The advice that is given after a loss.
    pub hint: &'static str,
}

pub static LADDER: [Rung; 8] = [
    Rung {
        opponent: Strategy::Rookie,
        hint: "It seldom attacks, so spend freely. Drain its blocks, and send a finisher along a core's row.",
    },
    Rung {
        opponent: Strategy::Driller,
        hint: "Its ships come straight at your cores, so watch those rows. Meet or shield each one, and purge what gets by.",
    },
    Rung {
        opponent: Strategy::Classic,
        hint: "It never meets, shields or purges. Do all three, and send a finisher close behind each drainer.",
    },
    Rung {
        opponent: Strategy::Spender,
        hint: "It shields whatever it can. Take ships that have no shield, such as the hivenudger, or time yours with the tide.",
    },
    Rung {
        opponent: Strategy::Bruiser,
        hint: "Its ships are dear and few. Meet each with a light one, and draw its three purges with cheap finishers.",
    },
    Rung {
        opponent: Strategy::Hoarder,
        hint: "It meets your ships, and purges three times. Fire several at once, or a puffer or a rake, which are hard to meet.",
    },
    Rung {
        opponent: Strategy::Tactician,
        hint: "It finds the rows that get through. Keep 3 energy to meet each ship, and attack when it has just spent its own.",
    },
    Rung {
        opponent: Strategy::Master,
        hint: "It wastes nothing, so neither can you. Shield where you can, keep every purge for a core, and strike in volleys.",
    },
];

impl Rung {
    /// Returns the rung that a match is played for, if it counts on the ladder.
    pub fn of(setup: &MatchSetup) -> Option<&'static Rung> {
        Self::met_in(setup).filter(|_| setup.counts)
    }

    /// Returns the rung whose opponent and arena a match has, even if it is only practice.
    pub fn met_in(setup: &MatchSetup) -> Option<&'static Rung> {
        // A match that counts is in a built-in arena, which saves dealing one to compare.
        let is_ladders_arena =
            ["fleet", "arsenal"].contains(&setup.arena.name()) && (setup.counts || setup.arena.is_built_in(setup.seed));
        let (_, opponent) = setup.person_and_ai().filter(|_| is_ladders_arena)?;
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
        _ if !record.has_had_lesson => {
            ("Start here: eight AIs fight a knockout", "Begins with a short lesson".to_owned())
        }
        None => ("Eight AIs fight a knockout", format!("All {} beaten", LADDER.len())),
        Some(rung) => (
            "Eight AIs fight a knockout",
            format!("Against {}, rung {} of {}", capitalised(rung.opponent.name()), rung.number(), LADDER.len()),
        ),
    };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}
