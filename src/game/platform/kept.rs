//! Small resources that last from one start to the next.

use bevy::{ecs::component::Mutable, prelude::*, window::WindowFocused};

use super::{
    storage::Key,
    store::{Store, Stored},
};
use crate::game::schedule::{Ending, Keep};

pub trait Kept: Stored + Resource<Mutability = Mutable> + Clone + Default + PartialEq {
    fn key() -> Key;
}

/// Loads the resource at start-up, and saves it whenever it changes.
pub fn plugin<T: Kept>(app: &mut App) {
    let value: T = app.world().resource::<Store>().load(&T::key()).unwrap_or_default();
    app.insert_resource(Saved(value.clone())).insert_resource(value);
    app.add_systems(
        Keep,
        (save::<T>.run_if(resource_changed::<T>), reload::<T>.run_if(on_message::<WindowFocused>))
            .chain()
            .in_set(Ending::Save),
    );
}

/// As the store last had it.
#[derive(Resource)]
pub struct Saved<T: Kept>(T);

fn save<T: Kept>(value: Res<T>, mut saved: ResMut<Saved<T>>, store: Res<Store>) {
    if *value != saved.0 {
        saved.0 = value.clone();
        store.put::<T>(&T::key(), value.clone());
    }
}

/// Takes up what another copy of the game has changed, so that the next save here does not undo it.
pub fn reload<T: Kept>(mut value: ResMut<T>, mut saved: ResMut<Saved<T>>, store: Res<Store>) {
    let stored = store.load::<T>(&T::key());
    if let Some(stored) = stored.filter(|_| *value == saved.0 && store.problem(&T::key()).is_none()) {
        value.set_if_neq(stored.clone());
        saved.0 = stored;
    }
}
