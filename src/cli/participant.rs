//! The players of `duel`, `league` and `join`, and what is said on standard error when a bot among them fails.

use std::{
    io::Write,
    path::Path,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use indicatif::ProgressBar;

use super::paths;
use crate::{
    bot::{Bot, BotCommand, Log, ProcessHandle},
    duel::{AnyAi, Arena, Entrant, PerSide, Player, Replay, Side, Strategy, Timeline},
    files::FileError,
};

const MOST_LINES_ECHOED: u32 = 1000;
const MOST_FORFEITS_PRINTED: u32 = 3;

pub enum Participant {
    Ai(AnyAi),
    Bot { command: BotCommand, echo: Option<ProgressBar>, forfeits: AtomicU32 },
}

impl Participant {
    /// Creates a bot player. If `echo` is given, the bot's standard error is printed above that progress bar.
    pub fn bot(command: BotCommand, echo: Option<ProgressBar>) -> Self {
        Participant::Bot { command, echo, forfeits: AtomicU32::new(0) }
    }

    pub fn design(path: &Path) -> Result<Self, FileError> {
        Ok(Participant::Ai(paths::read(path)?.into_design()?.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Participant::Ai(ai) => ai.name(),
            Participant::Bot { command, .. } => command.name(),
        }
    }

    /// Whether it is a bot or a design, and not one of the game's own AIs.
    pub fn is_users(&self) -> bool {
        !matches!(self, Participant::Ai(AnyAi::BuiltIn(_)))
    }

    pub fn replay(players: PerSide<&Self>, timeline: &Timeline) -> Replay {
        let ai = |side| if let Participant::Ai(ai) = players[side] { Some(ai) } else { None };
        Replay {
            players: PerSide::from_fn(|side| ai(side).map_or(players[side].name().to_owned(), AnyAi::player_name)),
            designs: PerSide::from_fn(|side| ai(side)?.design().cloned()),
            timeline: timeline.clone(),
        }
    }
}

impl From<Strategy> for Participant {
    fn from(strategy: Strategy) -> Self {
        Participant::Ai(AnyAi::BuiltIn(strategy))
    }
}

impl Entrant for Participant {
    fn new_player(&self) -> Box<dyn Player + '_> {
        match self {
            Participant::Ai(ai) => Box::new(ai.clone()),
            Participant::Bot { command, echo, .. } => {
                let log = echo.clone().map(|bar| echoing(command.clone(), bar)).unwrap_or_default();
                Box::new(Bot::new(command.clone(), ProcessHandle::default(), log))
            }
        }
    }

    fn seated_in(&self, arena: Arena, side: Side) -> Arena {
        if let Participant::Ai(AnyAi::Designed(design)) = self { design.seated_in(&arena, side) } else { arena }
    }
}

fn echoing(command: BotCommand, bar: ProgressBar) -> Log {
    let lines = AtomicU32::new(0);
    Log::echoing(move |line| match lines.fetch_add(1, Relaxed) {
        ..MOST_LINES_ECHOED => print_above(&bar, format_args!("{}: {line}", command.name())),
        MOST_LINES_ECHOED => {
            print_above(&bar, format_args!("The rest of what {} writes is not shown.", command.name()))
        }
        _ => {}
    })
}

/// Prints why a bot forfeited this match, unless several of its forfeits have been printed already.
pub fn report_forfeits(players: PerSide<&Participant>, timeline: &Timeline, bar: &ProgressBar) {
    for side in Side::BOTH {
        if let (Participant::Bot { command, forfeits, .. }, Some(reason)) = (players[side], &timeline.forfeits()[side])
            && forfeits.fetch_add(1, Relaxed) < MOST_FORFEITS_PRINTED
        {
            let (enemy, seed) = (players[side.enemy()].name(), timeline.latest().seed());
            print_above(bar, format_args!("`{command}` ({side}) forfeits against {enemy} with seed {seed}: {reason}"));
        }
    }
}

fn print_above(bar: &ProgressBar, line: std::fmt::Arguments) {
    // If standard error is closed, there is nowhere to report that writing failed.
    let _ = bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
}
