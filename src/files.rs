//! Reading and writing users' files, for the terminal and the window alike.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use crate::{
    duel::{Replay, ReplayError},
    life::{PlaneFull, Universe},
    pattern::{self, Fault, Format, Notes, Pattern, PatternError},
};

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{}", plain_words(.0))]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] Fault),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    Plane(#[from] PlaneFull),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("it looks like a replay, not a pattern; try `beaconfall replay`")]
    NotAPattern,
}

fn plain_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied, or it is read-only".to_owned(),
        _ => error.to_string().split(" at path ").next().unwrap_or_default().to_owned(),
    }
}

/// Anything that the window can open.
#[derive(Clone, Debug)]
pub enum Document {
    Pattern {
        universe: Universe,
        notes: Notes,
        /// How many of its cells lay outside its own bounded grid.
        left_out: u64,
    },
    Replay(Box<Replay>),
}

impl Document {
    pub fn of_pattern(pattern: Pattern) -> Result<Self, PlaneFull> {
        let universe = pattern.to_universe()?;
        Ok(Document::Pattern { left_out: pattern.left_out_of(&universe), universe, notes: pattern.notes })
    }
}

pub fn open(path: &Path) -> Result<Document, FileError> {
    read_with(path, |text| {
        if Replay::is_replay(&text) {
            return Ok(Document::Replay(Box::new(Replay::from_json(&text)?)));
        }
        let mut pattern = Pattern::parse(&text)?;
        drop(text);
        if pattern.notes.name.is_none() {
            pattern.notes.set_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        Ok(Document::of_pattern(pattern)?)
    })
}

pub fn open_pattern(path: &Path) -> Result<Pattern, FileError> {
    read_with(path, |text| if Replay::is_replay(&text) { Err(Cause::NotAPattern) } else { Ok(Pattern::parse(&text)?) })
}

pub fn open_replay(path: &Path) -> Result<Replay, FileError> {
    read_with(path, |text| Ok(Replay::from_json(&text)?))
}

fn read_with<T>(path: &Path, parse: impl FnOnce(String) -> Result<T, Cause>) -> Result<T, FileError> {
    let read = || {
        let (mut file, mut bytes) = (BufReader::new(File::open(path)?), Vec::new());
        let limit = pattern::size_limit(file.fill_buf()?);
        if file.get_ref().metadata()?.len() > limit as u64 {
            return Err(Fault::TooManyBytes(limit).into());
        }
        // A pipe has no length to go by.
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        parse(pattern::decode(bytes)?)
    };
    read().map_err(|cause| FileError { verb: "open", path: path.to_owned(), cause })
}

/// As plaintext if the name ends in `.cells`, and otherwise as RLE.
pub fn save_pattern(path: &Path, pattern: &Pattern) -> Result<(), FileError> {
    let format = Format::for_extension(path.extension().and_then(|extension| extension.to_str()));
    save_with(path, |file| Ok(file.write_all(pattern.to_text(format)?.as_bytes())?))
}

pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    save_with(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

pub fn make_folder_for(path: &Path) -> Result<(), FileError> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.map_err(|error| FileError { verb: "save", path: path.to_owned(), cause: error.into() })
}

/// Writes beside the file and then renames, so that the old file or the new one is always there, whole.
pub fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>) -> Result<(), FileError> {
    let replace = || -> Result<(), Cause> {
        // Through a link, it is the file at the far end that gets replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&target).ok();
        match &old {
            // Renaming would destroy a device or a pipe.
            Some(old) if !old.is_file() => return write(&mut File::options().write(true).open(path)?),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
            }
            _ => {}
        }
        let folder = target.parent().unwrap_or(&target);
        let mut draft =
            tempfile::Builder::new().prefix(".beaconfall-").make_in(folder, |path| File::create_new(path))?;
        let mut buffered = BufWriter::new(draft.as_file_mut());
        write(&mut buffered)?;
        buffered.into_inner().map_err(io::Error::from)?.sync_all()?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(target).map_err(io::Error::from)?;
        Ok(())
    };
    replace().map_err(|cause| FileError { verb: "save", path: path.to_owned(), cause })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Word;

    #[test]
    fn a_saved_pattern_opens_again_even_past_the_limit_for_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large.rle");
        let stripes = (0..6000).flat_map(|y| (0..94).map(move |column| Word { x: 64 * column, y, bits: u64::MAX / 3 }));
        let pattern = Pattern { shape: stripes.collect(), ..Pattern::default() };
        save_pattern(&path, &pattern).unwrap();
        assert!(open_pattern(&path).unwrap() == pattern);

        let unmarked = fs::read_to_string(&path).unwrap().replacen("#CXRLE", "#C", 1);
        save(&path, unmarked).unwrap();
        assert!(open_pattern(&path).unwrap_err().to_string().ends_with("over the size limit of 32 MB"));
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle");
        save(&path, "old").unwrap();
        let interrupted = save_with(&path, |file| {
            file.write_all(&[b'x'; 100_000])?;
            Err(io::Error::other("the disk is full").into())
        });
        assert!(interrupted.unwrap_err().to_string().ends_with("kept.rle: the disk is full"));

        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(save(&path, "new").unwrap_err().to_string().contains("read-only"));
        assert_eq!(
            (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
            ("old".into(), 1)
        );
    }
}
