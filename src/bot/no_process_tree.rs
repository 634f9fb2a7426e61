//! Stands in for `process_tree` in a browser, which cannot start programs.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

pub enum ProcessTree {}

impl ProcessTree {
    pub fn start(_: Command) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn take_streams(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        match *self {}
    }

    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        match *self {}
    }

    pub fn end(self) {}
}
