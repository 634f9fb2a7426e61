//! Reading and writing in the background, so that a large file never stalls a frame.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
};

use crate::{
    files::{self, Document, FileError},
    film::Progress,
    game::{Frame, idle::stay_awake, notice::Notice, scene::Open},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (collect_results, stay_awake).run_if(any_with_component::<Job>).in_set(Frame::Input));
    app.add_systems(Last, finish_jobs.run_if(on_message::<AppExit>));
}

enum Done {
    Opened(Document),
    Saved(PathBuf),
    Quietly,
}

#[derive(Component)]
pub struct Job {
    /// `None` for work that the user did not ask for.
    label: Option<&'static str>,
    per_mille: Arc<AtomicU32>,
    task: Task<Result<Done, FileError>>,
}

impl Job {
    pub fn open(path: PathBuf) -> Self {
        Self::start(Some("Opening"), move |_| files::open(&path).map(Done::Opened))
    }

    pub fn save(
        path: PathBuf,
        write: impl FnOnce(&std::path::Path, Progress) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        Self::start(Some("Saving"), move |progress| write(&path, progress).map(|()| Done::Saved(path)))
    }

    /// Only a failure is announced.
    pub fn quiet(work: impl FnOnce() -> Result<(), FileError> + Send + 'static) -> Self {
        Self::start(None, move |_| work().map(|()| Done::Quietly))
    }

    /// What to show, and how far along it is from 0 to 1.
    pub fn status(&self) -> Option<(&'static str, f32)> {
        Some((self.label?, self.per_mille.load(Ordering::Relaxed) as f32 / 1000.0))
    }

    fn start(
        label: Option<&'static str>,
        work: impl FnOnce(Progress) -> Result<Done, FileError> + Send + 'static,
    ) -> Self {
        let per_mille = Arc::new(AtomicU32::new(0));
        let shared = per_mille.clone();
        let task = IoTaskPool::get()
            .spawn(async move { work(&|done, all| shared.store(1000 * done / all, Ordering::Relaxed)) });
        Self { label, per_mille, task }
    }
}

fn collect_results(mut commands: Commands, jobs: Query<(Entity, &mut Job)>) {
    for (entity, mut job) in jobs {
        let Some(result) = check_ready(&mut job.task) else { continue };
        commands.entity(entity).despawn();
        match result {
            Ok(Done::Opened(document)) => commands.write_message(Open(document)),
            Ok(Done::Saved(path)) => commands.write_message(Notice::news(format!("Saved {}", path.display()))),
            Ok(Done::Quietly) => continue,
            Err(error) => commands.write_message(Notice::problem(error)),
        };
    }
}

/// Quitting waits for whatever is being saved.
pub fn finish_jobs(mut commands: Commands, jobs: Query<(Entity, &mut Job)>) {
    for (entity, mut job) in jobs {
        if let Err(error) = block_on(&mut job.task) {
            error!("{error}");
        }
        commands.entity(entity).despawn();
    }
}
