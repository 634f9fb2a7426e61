//! A process together with every process that it starts.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub struct ProcessTree {
    parent: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    tag: unix::EnvironmentTag,
}

impl ProcessTree {
    #[cfg(unix)]
    pub fn start(mut command: Command) -> io::Result<Self> {
        let tag = unix::EnvironmentTag::put_on(&mut command);
        Ok(Self { parent: CommandWrap::from(command).wrap(process_wrap::std::ProcessGroup::leader()).spawn()?, tag })
    }

    #[cfg(windows)]
    pub fn start(command: Command) -> io::Result<Self> {
        use process_wrap::std::{CreationFlags, JobObject};
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        Ok(Self { parent: CommandWrap::from(command).wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(JobObject).spawn()? })
    }

    /// Takes the first process's input, output and error streams. Returns `None` if one is not piped or was taken.
    pub fn take_streams(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.parent.stdin().take()?, self.parent.stdout().take()?, self.parent.stderr().take()?))
    }

    /// Returns the exit status of the first process, or `None` if it is still running.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.parent.inner_mut().try_wait()
    }

    pub fn end(mut self) {
        // Errors are ignored, because the processes may all have ended already.
        let _ = self.parent.start_kill();
        #[cfg(unix)]
        self.tag.kill_tagged();
        let _ = self.parent.inner_mut().wait();
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        ffi::OsString,
        process::Command,
        sync::atomic::{AtomicU64, Ordering},
    };

    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

    const VARIABLE: &str = "BEACONFALL_BOT";
    /// The search is repeated up to this many times, since a process may start another just before it is killed.
    const MOST_ROUNDS: usize = 5;

    /// An environment variable that marks a bot's processes. One that leaves its group, as a daemon does, keeps it.
    pub struct EnvironmentTag(OsString);

    impl EnvironmentTag {
        pub fn put_on(command: &mut Command) -> Self {
            static STARTED: AtomicU64 = AtomicU64::new(0);
            let (game, now) = (std::process::id(), jiff::Timestamp::now().as_millisecond());
            let value = format!("{game}-{now}-{}", STARTED.fetch_add(1, Ordering::Relaxed));
            command.env(VARIABLE, &value);
            Self(format!("{VARIABLE}={value}").into())
        }

        pub fn kill_tagged(&self) {
            for _ in 0..MOST_ROUNDS {
                let mut system = System::new();
                let environments = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
                system.refresh_processes_specifics(ProcessesToUpdate::All, true, environments);
                let tagged = system.processes().values().filter(|process| process.environ().contains(&self.0));
                if tagged.filter(|process| process.kill()).count() == 0 {
                    return;
                }
            }
        }
    }
}
