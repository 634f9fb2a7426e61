//! Small resources that last from one start to the next. Several copies of the game may change the same one.

use std::sync::{Arc, Mutex};

use bevy::{
    ecs::component::Mutable,
    prelude::*,
    window::{WindowFocused, WindowOccluded},
};

use super::{
    backup_list::{AddToBackup, Import, OnImport},
    locked,
    notice::{Notice, ReportError},
    storage::Key,
    store::{Store, Stored},
};
use crate::game::schedule::{Keep, KeepStage};

pub trait Kept: Stored + Resource<Mutability = Mutable> + Clone + Default + PartialEq {
    /// Whether backups include this value.
    const IS_EXPORTED: bool = true;

    fn key() -> Key;

    /// Applies the changes from `base` to `other`, and keeps the changes from `base` to `self`.
    fn merge(&mut self, base: &Self, other: &Self) {
        merge_value(self, base, other);
    }
}

/// Merges a value that has no parts. If both copies have changed it, ours wins.
pub fn merge_value<T: Clone + PartialEq>(ours: &mut T, base: &T, other: &T) {
    if ours == base {
        ours.clone_from(other);
    }
}

/// Loads the resource at start-up, and saves it whenever it changes.
pub fn plugin<T: Kept>(app: &mut App) {
    let read = app.world().resource::<Store>().read::<T>(&T::key());
    let value = read.clone().ok().flatten().unwrap_or_default();
    if let Err(problem) = read {
        app.add_systems(Startup, move |mut commands: Commands| commands.trigger(Notice::problem(&problem)));
    }
    app.insert_resource(Synced { handed_over: value.clone(), base: Arc::new(Mutex::new(value.clone())) });
    app.insert_resource(value).add_observer(import::<T>);
    if T::IS_EXPORTED {
        app.back_up_file(T::key(), OnImport::Merge);
    }
    let has_come_back = on_message::<WindowFocused>.or_eager(on_message::<WindowOccluded>);
    app.add_systems(
        Keep,
        (save::<T>.run_if(resource_changed::<T>), reload::<T>.run_if(has_come_back)).chain().in_set(KeepStage::Save),
    );
}

#[derive(Resource)]
struct Synced<T: Kept> {
    /// The value that was last given to the store.
    handed_over: T,
    /// This copy's value when it last read or wrote the file. Only changes since then are written.
    base: Arc<Mutex<T>>,
}

fn save<T: Kept>(value: Res<T>, mut synced: ResMut<Synced<T>>, store: Res<Store>) {
    if *value == synced.handed_over {
        return;
    }
    synced.handed_over = value.clone();
    let [(ours, base), (written, new_base)] = [(); 2].map(|()| (value.clone(), synced.base.clone()));
    let merged = move |stored: Option<T>| {
        let mut merged = ours.clone();
        stored.inspect(|stored| merged.merge(&locked(&base), stored));
        merged
    };
    store.update(&T::key(), merged, move || locked(&new_base).clone_from(&written));
}

/// Reloads the value, to pick up what another copy of the game has changed.
fn reload<T: Kept>(mut value: ResMut<T>, mut synced: ResMut<Synced<T>>, store: Res<Store>) {
    if let Ok(Some(stored)) = store.read::<T>(&T::key())
        && store.is_saved(&T::key())
    {
        locked(&synced.base).clone_from(&stored);
        synced.handed_over = stored.clone();
        value.set_if_neq(stored);
    }
}

fn import<T: Kept>(file: On<Import>, mut commands: Commands, mut value: ResMut<T>) {
    if file.key != T::key() {
        return;
    }
    let read =
        T::from_json(&file.text).map_err(|cause| format!("The backup's {} was left out: {cause}", file.key.name));
    if let Some(imported) = commands.report(read) {
        let base = value.clone();
        value.merge(&base, &imported);
    }
}
