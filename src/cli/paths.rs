//! The files that a subcommand is given, where `-` is standard input or output.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::CliError;
use crate::{
    files::{FileError, FileKind, NamedBytes, disk},
    text::path_excerpt,
};

fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read(path: &Path) -> Result<NamedBytes, FileError> {
    if is_dash(path) { disk::read_from("standard input".as_ref(), StandardInput) } else { disk::read(path) }
}

/// Standard input as a reader that refuses to seek, so that it is read only once, like a pipe.
struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(buffer)
    }
}

impl Seek for StandardInput {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// A file that a result will be written to. The path is checked before the work starts.
pub struct OutputFile {
    flag: &'static str,
    path: PathBuf,
}

impl OutputFile {
    /// Checks the path that a flag gave, if it gave one. `input` is a file that must not be replaced.
    pub fn checked(
        flag: &'static str,
        path: Option<&Path>,
        kind: FileKind,
        input: Option<&Path>,
    ) -> Result<Option<Self>, CliError> {
        let Some(path) = path else { return Ok(None) };
        let target = Self { flag, path: path.to_owned() };
        if !target.is_standard_output() {
            input.map_or(Ok(()), |input| target.must_not_replace(input))?;
            kind.check_name(path)?;
            disk::check_destination(path)?;
        }
        Ok(Some(target))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses to replace the file that is being read, even through standard input.
    pub fn must_not_replace(&self, input: &Path) -> Result<(), CliError> {
        let is_input =
            if is_dash(input) { self.is_redirected_with(Handle::stdin()) } else { is_same_file(input, &self.path) };
        if is_input {
            let (flag, name) = (self.flag, path_excerpt(&self.path));
            let cause = format!("{flag} would replace {name}, which is being read; give another name");
            return Err(CliError::Refused(cause));
        }
        Ok(())
    }

    pub fn must_differ_from(&self, other: &OutputFile) -> Result<(), CliError> {
        if std::path::absolute(&self.path).ok() == std::path::absolute(&other.path).ok()
            || is_same_file(&self.path, &other.path)
        {
            return Err(CliError::Usage(format!("{} and {} need a file each", self.flag, other.flag)));
        }
        Ok(())
    }

    pub fn save(&self, bytes: Vec<u8>, out: &mut impl Write) -> Result<(), CliError> {
        if self.is_standard_output() { Ok(out.write_all(&bytes)?) } else { Ok(disk::save(&self.path, bytes)?) }
    }

    /// Whether the path is `-` or names redirected standard output, as `/dev/stdout` does. `>>` then still appends.
    pub fn is_standard_output(&self) -> bool {
        is_dash(&self.path) || self.is_redirected_with(Handle::stdout())
    }

    /// Whether a standard stream has been redirected to or from this file.
    fn is_redirected_with(&self, stream: io::Result<Handle>) -> bool {
        self.path.is_file() && stream.is_ok_and(|stream| Handle::from_path(&self.path).is_ok_and(|own| own == stream))
    }
}

/// Only plain files are opened to compare them, since opening a pipe would wait for its other end.
fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Returns the stream for the report, which is standard error if a result is written to `-`.
pub fn report_stream<'a>(out: &'a mut impl Write, targets: &[&Option<OutputFile>]) -> Box<dyn Write + 'a> {
    let is_taken = targets.iter().copied().flatten().any(|target| is_dash(&target.path));
    if is_taken { Box::new(io::stderr()) } else { Box::new(out) }
}
