//! Versioned JSON files that the game keeps by itself. One that cannot be read is never overwritten.

use std::{
    fs, io,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Host;
use crate::{
    files,
    game::{Frame, notice::Notice},
};

/// Loads a resource at start-up, and saves it whenever it changes.
pub fn keep<T: Stored + Default + Resource<Mutability = Mutable>>(app: &mut App) {
    let (store, value) = Store::<T>::open(app.world().resource());
    if let Some(problem) = store.problem() {
        app.world_mut().write_message(Notice::problem(problem));
    }
    app.insert_resource(store).insert_resource(value.unwrap_or_default());
    app.add_systems(
        Update,
        save::<T>.run_if(resource_changed::<T>.and_eager(not(resource_added::<T>))).in_set(Frame::Present),
    );
}

pub enum Folder {
    Config,
    Data,
}

pub trait Stored: Serialize + DeserializeOwned + Send + Sync + 'static {
    const FOLDER: Folder;
    const FILE: &str;
    const VERSION: u64;
}

#[derive(Resource)]
pub struct Store<T: Stored> {
    path: Option<PathBuf>,
    /// While there is one, nothing is written.
    problem: Option<String>,
    contents: PhantomData<T>,
}

impl<T: Stored> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), problem: self.problem.clone(), contents: PhantomData }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    contents: T,
}

impl<T: Stored> Store<T> {
    pub fn open(host: &Host) -> (Self, Option<T>) {
        let folder = match T::FOLDER {
            Folder::Config => &host.config_folder,
            Folder::Data => &host.data_folder,
        };
        let path = folder.as_ref().map(|folder| folder.join(T::FILE));
        let explain =
            |path: &Path, cause| format!("{} is left as it is, because it cannot be read: {cause}.", path.display());
        let (value, problem) = match path.as_deref().map(|path| Self::read(path).map_err(|cause| explain(path, cause)))
        {
            Some(Err(problem)) => (None, Some(problem)),
            read => (read.and_then(Result::ok).flatten(), None),
        };
        (Self { path, problem, contents: PhantomData }, value)
    }

    fn read(path: &Path) -> Result<Option<T>, Box<dyn std::error::Error>> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes?,
        };
        // Some editors add a byte-order mark.
        let json = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        match serde_json::from_slice::<Header>(json)?.version {
            version if version == T::VERSION => Ok(Some(serde_json::from_slice(json)?)),
            version => Err(format!("it is version {version}, from another release").into()),
        }
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn save(&self, contents: &T) -> Result<(), files::FileError> {
        let Some(path) = self.path.as_ref().filter(|_| self.problem.is_none()) else { return Ok(()) };
        files::make_folder_for(path)?;
        let versioned = Versioned { version: T::VERSION, contents };
        files::save_with(path, |file| Ok(serde_json::to_writer(file, &versioned).map_err(io::Error::from)?))
    }

    /// Renames the file out of the way, so that saving can go on. Returns its new name.
    pub fn set_aside(&mut self) -> Option<PathBuf> {
        let path = self.path.as_ref()?;
        let spare =
            (1..).map(|number| path.with_extension(format!("old-{number}.json"))).find(|spare| !spare.exists())?;
        self.problem =
            fs::rename(path, &spare).err().map(|error| format!("Cannot rename {}: {error}.", path.display()));
        self.problem.is_none().then_some(spare)
    }
}

fn save<T: Stored + Resource>(value: Res<T>, mut store: ResMut<Store<T>>, mut notices: MessageWriter<Notice>) {
    if let Err(error) = store.save(&value) {
        let problem = format!("Changes will last only until you quit: {error}.");
        notices.write(Notice::problem(&problem));
        store.problem = Some(problem);
    }
}
