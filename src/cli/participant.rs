//! The players of `duel`, `league` and `join`, and what is said on standard error when a bot among them fails.

use std::{
    io::Write,
    sync::{
        Once,
        atomic::{
            AtomicBool, AtomicU32,
            Ordering::{Relaxed, SeqCst},
        },
    },
};

use indicatif::ProgressBar;

use crate::{
    bot::{self, Bot, BotCommand, Log, ProcessHandle},
    duel::{Entrant, PerSide, Player, Side, Strategy, Timeline},
    signals,
};

const MOST_LINES_ECHOED: u32 = 1000;
const MOST_FORFEITS_PRINTED: u32 = 3;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub enum Participant {
    Ai(Strategy),
    Bot { command: BotCommand, echo: Option<ProgressBar>, forfeits: AtomicU32 },
}

impl Participant {
    /// Creates a bot player. If `echo` is given, the bot's standard error is printed above that progress bar.
    pub fn bot(command: BotCommand, echo: Option<ProgressBar>) -> Self {
        // Ctrl+C does not reach the bots, which are in process groups of their own, so a handler must end them.
        static LISTENING: Once = Once::new();
        LISTENING.call_once(|| _ = signals::on_termination(end_bots_and_exit));
        Self::bot_without_handler(command, echo)
    }

    /// The caller's own handler for Ctrl+C must call [`bot::end_all`].
    pub fn bot_without_handler(command: BotCommand, echo: Option<ProgressBar>) -> Self {
        Participant::Bot { command, echo, forfeits: AtomicU32::new(0) }
    }

    pub fn name(&self) -> &str {
        match self {
            Participant::Ai(strategy) => strategy.name(),
            Participant::Bot { command, .. } => command.name(),
        }
    }
}

impl Entrant for Participant {
    fn new_player(&self) -> Box<dyn Player + '_> {
        match self {
            Participant::Ai(strategy) => strategy.new_player(),
            Participant::Bot { command, echo, .. } => {
                let log = echo.clone().map(|bar| echoing(command.clone(), bar)).unwrap_or_default();
                Box::new(Bot::new(command.clone(), ProcessHandle::default(), log))
            }
        }
    }
}

fn end_bots_and_exit() {
    IS_INTERRUPTED.store(true, SeqCst);
    bot::end_all();
    std::process::exit(signals::INTERRUPTED.into());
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
    // After Ctrl+C the bots have been killed, so their forfeits are false. Wait for the handler to end the program.
    while IS_INTERRUPTED.load(SeqCst) {
        std::thread::park();
    }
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
