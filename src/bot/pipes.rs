//! Lines to and from a bot. Each stream has its own thread, so a bot cannot block the game for long.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::ExitStatus,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{BotCommand, BotError, Log, ProcessHandle, TIME_TO_EXIT};

pub const LONGEST_LINE: usize = 65_536;
/// The most lines that may be queued in each direction.
const MOST_LINES_WAITING: usize = 256;
const MOST_ERROR_BYTES: usize = 16 << 20;
/// The time to wait for something that should come at once: an exit, or the last of standard error.
const SHORT_WAIT: Duration = Duration::from_millis(300);
/// A flood of standard error, or an exit that leaves its output open, is noticed within this time.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub struct Pipes {
    process: ProcessHandle,
    was_slow_to_exit: Arc<AtomicBool>,
    /// The lines to write to the bot. Setting this to `None` closes the bot's input.
    outgoing: Option<SyncSender<String>>,
    incoming: Receiver<String>,
    /// A channel that carries nothing, and closes when all of standard error has been logged.
    logging: Receiver<()>,
    flood: Arc<OnceLock<BotError>>,
    lines_read: u64,
}

impl Pipes {
    pub fn open(command: &BotCommand, process: ProcessHandle, log: Log) -> Result<Self, BotError> {
        let (mut input, output, errors) = process.start(command)?;
        let (outgoing, to_write) = mpsc::sync_channel::<String>(MOST_LINES_WAITING);
        thread::spawn(move || to_write.into_iter().try_for_each(|line| input.write_all(line.as_bytes())));

        let (flood, (sender, incoming)) = (Arc::new(OnceLock::new()), mpsc::sync_channel(MOST_LINES_WAITING));
        let pass_on = move |line: String| match line.len() {
            LONGEST_LINE.. => Err(BotError::LongLine),
            _ => sender.try_send(line).map_err(|_| BotError::ManyLines),
        };
        read_lines(output, flood.clone(), pass_on);

        let ((is_logging, logging), mut bytes) = (mpsc::channel(), 0);
        read_lines(errors, flood.clone(), move |line| {
            let _until_the_end = &is_logging;
            log.add(&line);
            bytes += line.len();
            if bytes > MOST_ERROR_BYTES { Err(BotError::ManyErrors) } else { Ok(()) }
        });
        let was_slow_to_exit = command.was_slow_to_exit.clone();
        Ok(Self { process, was_slow_to_exit, outgoing: Some(outgoing), incoming, logging, flood, lines_read: 0 })
    }

    /// Sends a line, and returns the bot's next line that is not blank, with its line number.
    pub fn exchange(&mut self, line: String, timeout: Duration) -> Result<(u64, String), BotError> {
        // A closed input is no fault in itself. What the bot does next says why it closed.
        if let Some(Err(TrySendError::Full(_))) = self.outgoing.as_ref().map(|outgoing| outgoing.try_send(line + "\n"))
        {
            return Err(BotError::NotReading);
        }
        let (mut waited, mut last_look) = (Duration::ZERO, Instant::now());
        loop {
            let received = self.incoming.recv_timeout(WATCH_INTERVAL);
            // Count at most two intervals: a longer gap means that the game itself was stopped, as by Ctrl+Z.
            waited += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(2 * WATCH_INTERVAL);
            self.lines_read += u64::from(received.is_ok());
            match received {
                _ if let Some(flood) = self.flood.get() => return Err(flood.clone()),
                Ok(line) if !line.trim().is_empty() => return Ok((self.lines_read, line)),
                Err(RecvTimeoutError::Disconnected) => return Err(ended(self.process.wait(SHORT_WAIT))),
                _ if waited > timeout => return Err(BotError::NoAnswer(timeout)),
                Err(RecvTimeoutError::Timeout) if let Some(status) = self.process.wait(Duration::from_millis(1)) => {
                    // A line that the bot wrote just before it exited may still be on its way.
                    let last = self.incoming.recv_timeout(WATCH_INTERVAL).map_err(|_| ended(Some(status)))?;
                    return Ok((self.lines_read + 1, last));
                }
                _ => {}
            }
        }
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        self.outgoing = None;
        let timeout = if self.was_slow_to_exit.load(Ordering::Relaxed) { SHORT_WAIT } else { TIME_TO_EXIT };
        if self.process.wait(timeout).is_none() && self.process.is_running() {
            self.was_slow_to_exit.store(true, Ordering::Relaxed);
        }
        self.process.end();
        let _ = self.logging.recv_timeout(SHORT_WAIT);
    }
}

/// Passes each line to `take` on a new thread, until the end or an error. An overlong line is passed in pieces.
fn read_lines(
    stream: impl Read + Send + 'static,
    flood: Arc<OnceLock<BotError>>,
    mut take: impl FnMut(String) -> Result<(), BotError> + Send + 'static,
) {
    thread::spawn(move || {
        let (mut reader, mut bytes) = (BufReader::new(stream), Vec::new());
        while let Ok(1..) = reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes) {
            if let Err(error) = take(String::from_utf8_lossy(&std::mem::take(&mut bytes)).into_owned()) {
                flood.get_or_init(|| error);
                break;
            }
        }
    });
}

fn ended(status: Option<ExitStatus>) -> BotError {
    BotError::Ended(match status.map(|status| status.code()) {
        Some(Some(code)) => format!("exited with code {code}"),
        Some(None) => "was killed".to_owned(),
        None => "closed its output".to_owned(),
    })
}
