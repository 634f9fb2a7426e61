//! Starts and ends a bot's process. Neither it nor any process that it starts outlives the game.

use std::{
    io,
    path::Path,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    thread,
    time::Duration,
};

use super::{BotCommand, Fault, TIME_TO_EXIT, family::Family};
use crate::text::path_excerpt;

/// Every process that has been started, so that [`end_all`] can end them. It is `None` once that has run.
static LEASHES: Mutex<Option<Vec<Weak<Mutex<State>>>>> = Mutex::new(Some(Vec::new()));

/// A handle on a bot's process. Any clone can end the process from any thread, or prevent it from starting.
#[derive(Clone, Default)]
pub struct Leash(Arc<Mutex<State>>);

#[derive(Default)]
enum State {
    #[default]
    NotStarted,
    Running(Family),
    Ended,
}

pub type Streams = (ChildStdin, ChildStdout, ChildStderr);

impl Leash {
    pub(super) fn start(&self, command: &BotCommand) -> Result<Streams, Fault> {
        let program = path_excerpt(command.program());
        let (mut leashes, mut state) = (locked(&LEASHES), locked(&self.0));
        let (Some(leashes), State::NotStarted) = (leashes.as_mut(), &*state) else {
            return Err(Fault::Unstartable { program, cause: "the match is over".to_owned() });
        };
        let mut family = Family::start(prepared(command)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied if Path::new(command.program()).is_file() => {
                Fault::NotAProgram(program.clone())
            }
            io::ErrorKind::NotFound => Fault::Missing(program.clone()),
            kind => Fault::Unstartable { program: program.clone(), cause: kind.to_string() },
        })?;
        let streams = family.take_streams();
        *state = State::Running(family);
        leashes.retain(|leash| leash.strong_count() > 0);
        leashes.push(Arc::downgrade(&self.0));
        Ok(streams.expect("all three streams are piped"))
    }

    /// Waits about this long for the process to exit by itself, and returns its status if it does.
    pub(super) fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(1);
        for _ in 0..patience.as_millis() {
            let status = match &mut *locked(&self.0) {
                State::Running(family) => family.status().ok()?,
                _ => return None,
            };
            if status.is_some() {
                return status;
            }
            thread::sleep(POLL);
        }
        None
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(*locked(&self.0), State::Running(_))
    }

    pub fn end(&self) {
        let mut state = locked(&self.0);
        if let State::Running(family) = std::mem::replace(&mut *state, State::Ended) {
            family.end();
        }
    }
}

/// A set of process handles. Dropping the set gives each process its time to exit, and then ends it.
#[derive(Default)]
pub struct Leashes(Mutex<Vec<Leash>>);

impl Leashes {
    pub fn add(&self) -> Leash {
        let (mut all, leash) = (locked(&self.0), Leash::default());
        // Forget the handles that no bot holds any more, since their processes have been ended.
        all.retain(|other| Arc::strong_count(&other.0) > 1);
        all.push(leash.clone());
        leash
    }
}

impl Drop for Leashes {
    fn drop(&mut self) {
        for leash in locked(&self.0).drain(..) {
            leash.wait(TIME_TO_EXIT);
            leash.end();
        }
    }
}

/// Ends every bot's process, and prevents any more from starting.
pub fn end_all() {
    let leashes = locked(&LEASHES).take();
    leashes.into_iter().flatten().filter_map(|leash| leash.upgrade()).for_each(|state| Leash(state).end());
}

fn prepared(bot: &BotCommand) -> Command {
    let mut command = Command::new(bot.program());
    command.args(bot.arguments()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Without this, a Python bot that forgets to flush its answer would seem to hang.
    command.env("PYTHONUNBUFFERED", "1");
    command
}

/// Locks a mutex even if it is poisoned, so that a panic on another thread cannot keep a bot's process alive.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
