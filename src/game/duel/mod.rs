//! The duel, both as a scene and behind the main menu.

mod bout;
mod commands;
mod controls;
mod export;
mod flashes;
mod foresight;
mod hud;
mod lesson;
mod marks;
mod paint;
mod players;
mod recent;
mod result;
mod scenery;
mod scores;
mod scrubber;
mod setup;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::scene::Scene;

pub(super) fn plugin(app: &mut App) {
    app.add_computed_state::<DuelOnShow>();
    app.add_plugins((commands::plugin, players::plugin, controls::plugin, foresight::plugin, lesson::plugin));
    app.add_plugins((scores::plugin, recent::plugin, export::plugin));
    app.add_plugins((paint::plugin, scenery::plugin, flashes::plugin, marks::plugin));
    app.add_plugins((hud::plugin, scrubber::plugin, result::plugin, setup::plugin));
}

/// The scenes that have a [`bout::Bout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct DuelOnShow;

impl ComputedStates for DuelOnShow {
    type SourceStates = Scene;

    fn compute(scene: Scene) -> Option<Self> {
        matches!(scene, Scene::Title | Scene::Duel).then_some(Self)
    }
}
