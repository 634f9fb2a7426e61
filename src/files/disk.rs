//! Reading files, and writing them so that the old file or the new one is always there, whole.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{
    document::NamedBytes,
    error::{Cause, FileError},
    kind::packed,
};
use crate::pattern;

/// Linux follows this many symbolic links.
const MAX_LINKS: usize = 40;

pub fn read(path: &Path) -> Result<NamedBytes, FileError> {
    read_from(path, File::open(path).map_err(|error| FileError::opening(path, error))?)
}

pub fn read_from(name: &Path, source: impl Read + Seek) -> Result<NamedBytes, FileError> {
    let bytes = pattern::read_within_limits(source).map_err(|cause: Cause| FileError::opening(name, cause))?;
    Ok(NamedBytes { name: name.to_string_lossy().into_owned(), bytes })
}

/// Gzips the bytes if the name ends in `.gz`.
pub fn save(path: &Path, bytes: Vec<u8>) -> Result<(), FileError> {
    let write = || Ok::<_, Cause>(Destination::open(path)?.write(&packed(path, bytes)?)?);
    write().map_err(|cause| FileError::saving(path, cause))
}

/// Finds out before some long work whether its result could be saved.
pub fn check_destination(path: &Path) -> Result<(), FileError> {
    Destination::open(path).map(drop).map_err(|error| FileError::saving(path, error))
}

enum Destination {
    /// A device, a pipe or an open descriptor, which renaming would destroy.
    Stream(PathBuf),
    /// The temporary file is written beside the target, and then takes its name.
    File { temporary: NamedTempFile, target: PathBuf },
}

impl Destination {
    fn open(path: &Path) -> io::Result<Self> {
        let Some(target) = follow_links(path)? else { return Ok(Destination::Stream(path.to_owned())) };
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => return Ok(Destination::Stream(target)),
            Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        let folder = target.parent().unwrap_or(&target);
        let temporary =
            tempfile::Builder::new().prefix(".beaconfall-").make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Destination::File { temporary, target })
    }

    fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Destination::Stream(path) => File::options().append(true).open(path)?.write_all(bytes),
            Destination::File { mut temporary, target } => {
                temporary.as_file_mut().write_all(bytes)?;
                temporary.as_file().sync_all()?;
                temporary.persist(target).map(drop).map_err(io::Error::from)
            }
        }
    }
}

/// Returns the file that any links lead to, which need not exist yet, or `None` if they lead to an open descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        files::pattern_bytes,
        life::{Shape, Word},
        pattern::Pattern,
    };

    #[test]
    fn a_saved_pattern_opens_again_even_past_the_limit_for_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large.rle");
        let open = || read(&path)?.into_pattern(&Default::default());
        let stripes = (0..6000).flat_map(|y| (0..94).map(move |column| Word { x: 64 * column, y, bits: u64::MAX / 3 }));
        let pattern = Pattern::from(stripes.collect::<Shape>());
        let bytes = pattern_bytes(&path, &pattern).unwrap();
        save(&path, bytes.clone()).unwrap();
        assert!(open().unwrap() == pattern);
        assert!(save(&path.with_extension("rle.gz"), bytes).unwrap_err().to_string().contains("limited to 32 MB"));

        let unmarked = fs::read_to_string(&path).unwrap().replacen("#CXRLE", "#C", 1);
        save(&path, unmarked.into()).unwrap();
        assert!(open().unwrap_err().to_string().contains("over the size limit of 32 MB"));
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle.gz");
        fs::write(&path, "old").unwrap();
        check_destination(&path).unwrap();
        assert!(save(&path, vec![b'x'; pattern::MAX_FILE_BYTES + 1]).is_err());

        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(save(&path, "new".into()).unwrap_err().to_string().contains("read-only"));
        assert_eq!(
            (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
            ("old".into(), 1)
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_even_if_its_file_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let [link, real, circle] = ["link.rle", "real.rle", "circle.rle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("real.rle", &link).unwrap();
        for text in ["first", "second"] {
            save(&link, text.into()).unwrap();
            assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == text);
        }
        std::os::unix::fs::symlink("circle.rle", &circle).unwrap();
        assert!(save(&circle, Vec::new()).unwrap_err().to_string().contains("circle") && circle.is_symlink());
    }
}
