//! A bot's process, which never outlives the game, and nor does anything that it starts.

use std::{
    io,
    path::Path,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    thread,
    time::Duration,
};

use super::{BotCommand, Fault};
use crate::text::path_excerpt;

/// Every leash, for when the game is interrupted. `None` after that.
static LEASHES: Mutex<Option<Vec<Weak<Mutex<State>>>>> = Mutex::new(Some(Vec::new()));

/// Any copy can end the process, from any thread, and even before it has started.
#[derive(Clone, Default)]
pub struct Leash(Arc<Mutex<State>>);

#[derive(Default)]
enum State {
    #[default]
    NotStarted,
    Running(Child),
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
        let mut child = prepared(command).spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied if Path::new(command.program()).is_file() => {
                Fault::NotAProgram(program.clone())
            }
            io::ErrorKind::NotFound => Fault::Missing(program.clone()),
            kind => Fault::Unstartable { program: program.clone(), cause: kind.to_string() },
        })?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        *state = State::Running(child);
        leashes.retain(|leash| leash.strong_count() > 0);
        leashes.push(Arc::downgrade(&self.0));
        let ((input, output), errors) = streams.expect("all three streams are piped");
        Ok((input, output, errors))
    }

    /// How it ended, if it does so by itself within about this time.
    pub(super) fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(1);
        for _ in 0..patience.as_millis() {
            let status = match &mut *locked(&self.0) {
                State::Running(child) => child.try_wait().ok()?,
                _ => return None,
            };
            if status.is_some() {
                return status;
            }
            thread::sleep(POLL);
        }
        None
    }

    pub fn end(&self) {
        let mut state = locked(&self.0);
        if let State::Running(mut child) = std::mem::replace(&mut *state, State::Ended) {
            kill_descendants(&child);
            // It may have ended already.
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// Ends every bot, and lets no other start.
pub fn end_all() {
    let leashes = locked(&LEASHES).take();
    leashes.into_iter().flatten().filter_map(|leash| leash.upgrade()).for_each(|state| Leash(state).end());
}

fn prepared(bot: &BotCommand) -> Command {
    let mut command = Command::new(bot.program());
    command.args(bot.arguments()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Forgetting to flush is every beginner's first hang.
    command.env("PYTHONUNBUFFERED", "1");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    without_console(&mut command);
    command
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use nix::{sys::signal, unistd::Pid};
    let _ = signal::killpg(Pid::from_raw(child.id().cast_signed()), signal::SIGKILL);
}

#[cfg(windows)]
fn kill_descendants(child: &Child) {
    let _ = without_console(Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()])).output();
}

#[cfg(target_family = "wasm")]
fn kill_descendants(_: &Child) {}

#[cfg(windows)]
fn without_console(command: &mut Command) -> &mut Command {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW)
}

/// A panic elsewhere must not keep a process alive.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
