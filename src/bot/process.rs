//! Starts and ends a bot's process. Neither it nor any process that it starts outlives the game.

use std::{
    io,
    path::Path,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

use super::{BotCommand, BotError, TIME_TO_EXIT, process_tree::ProcessTree};
use crate::{lock::locked, text::path_excerpt};

/// Every process that has been started, so that [`end_all`] can end them. It is `None` once that has run.
static ALL_PROCESSES: Mutex<Option<Vec<Weak<Mutex<State>>>>> = Mutex::new(Some(Vec::new()));

/// A handle on a bot's process. Any clone can end the process from any thread, or prevent it from starting.
#[derive(Clone, Default)]
pub struct ProcessHandle(Arc<Mutex<State>>);

#[derive(Default)]
enum State {
    #[default]
    NotStarted,
    Running(ProcessTree),
    Ended,
}

pub type Streams = (ChildStdin, ChildStdout, ChildStderr);

impl ProcessHandle {
    pub(super) fn start(&self, command: &BotCommand) -> Result<Streams, BotError> {
        let program = path_excerpt(command.program());
        let (mut handles, mut state) = (locked(&ALL_PROCESSES), locked(&self.0));
        let (Some(handles), State::NotStarted) = (handles.as_mut(), &*state) else {
            return Err(BotError::Unstartable { program, cause: "the match is over".to_owned() });
        };
        let mut tree = ProcessTree::start(piped_command(command)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied if Path::new(command.program()).is_file() => {
                BotError::NotAProgram(program.clone())
            }
            io::ErrorKind::NotFound => BotError::Missing(program.clone()),
            kind => BotError::Unstartable { program: program.clone(), cause: kind.to_string() },
        })?;
        let streams = tree.take_streams();
        *state = State::Running(tree);
        handles.retain(|handle| handle.strong_count() > 0);
        handles.push(Arc::downgrade(&self.0));
        Ok(streams.expect("all three streams are piped"))
    }

    /// Waits about this long for the process to exit by itself, and returns its status if it does.
    pub(super) fn wait(&self, timeout: Duration) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(1);
        for _ in 0..timeout.as_millis() {
            let status = match &mut *locked(&self.0) {
                State::Running(tree) => tree.status().ok()?,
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
        if let State::Running(tree) = std::mem::replace(&mut *state, State::Ended) {
            tree.end();
        }
    }
}

/// A set of process handles. Dropping the set gives each process its time to exit, and then ends it.
#[derive(Default)]
pub struct ProcessHandles(Mutex<Vec<ProcessHandle>>);

impl ProcessHandles {
    pub fn add(&self) -> ProcessHandle {
        let (mut all, handle) = (locked(&self.0), ProcessHandle::default());
        // Forget the handles that no bot holds any more, since their processes have been ended.
        all.retain(|other| Arc::strong_count(&other.0) > 1);
        all.push(handle.clone());
        handle
    }
}

impl Drop for ProcessHandles {
    fn drop(&mut self) {
        for handle in locked(&self.0).drain(..) {
            handle.wait(TIME_TO_EXIT);
            handle.end();
        }
    }
}

/// Ends every bot's process, and prevents any more from starting.
pub fn end_all() {
    let handles = locked(&ALL_PROCESSES).take();
    handles.into_iter().flatten().filter_map(|handle| handle.upgrade()).for_each(|state| ProcessHandle(state).end());
}

fn piped_command(bot: &BotCommand) -> Command {
    let mut command = Command::new(bot.program());
    command.args(bot.arguments()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Without this, a Python bot that forgets to flush its answer would seem to hang.
    command.env("PYTHONUNBUFFERED", "1");
    command
}
