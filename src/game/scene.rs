//! Which scene is showing, what is open over it, and the hand-off between scenes.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use super::Frame;

use crate::files::Document;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Overlay>().add_message::<Open>();
    app.add_systems(Update, follow_documents.in_set(Frame::Commands));
    app.add_systems(Update, log_place.run_if(state_changed::<Scene>.or_else(state_changed::<Overlay>)));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scene {
    /// The main menu, with a duel of its own behind it.
    #[default]
    Title,
    Duel,
    Life,
    Ant,
    Traffic,
}

impl Scene {
    pub fn from_flag(flag: Option<&str>) -> Self {
        match flag {
            Some("duel") => Scene::Duel,
            Some("life") => Scene::Life,
            Some("ant") => Scene::Ant,
            Some("traffic") => Scene::Traffic,
            _ => Scene::Title,
        }
    }

    pub fn showing(document: &Document) -> Self {
        match document {
            Document::Pattern { .. } => Scene::Life,
            Document::Replay(_) => Scene::Duel,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Scene::Title => "Main menu",
            Scene::Duel => "The duel",
            Scene::Life => "Life",
            Scene::Ant => "Langton's Ant",
            Scene::Traffic => "Traffic",
        }
    }

    /// The rule, for someone who has never met it.
    pub fn explanation(self) -> &'static str {
        match self {
            Scene::Title | Scene::Duel => {
                "Two players guard a core each, on a board where cells live and die by Conway's Life. A player fires \
                 ships while its danger lines are clear, and drops a block on whatever touches them. Blocks come \
                 back ever more slowly, and the first to lose its core loses the match."
            }
            Scene::Life => {
                "Each cell has eight neighbours. A live cell survives if two or three of them are alive, and a dead \
                 cell is born if exactly three are. All cells change at once."
            }
            Scene::Ant => {
                "On a white cell the ant turns right and makes it black. On a black cell it turns left and makes it \
                 white. Then it steps forward."
            }
            Scene::Traffic => {
                "Cars drive round a ring road, one to a cell. In each step a car moves on if the cell ahead is \
                 empty, and waits if it is not. When the road is over half full, jams never clear."
            }
        }
    }
}

/// A card over the scene, which stands still meanwhile.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overlay {
    #[default]
    None,
    Menu,
    Help,
    Settings,
    MatchSetup,
    RecentMatches,
    /// Which stretch of a run to save as a GIF.
    Film,
    /// A typed path, where the system has no file dialog.
    Path,
}

/// Shows a document in the scene that it belongs to.
#[derive(Message)]
pub struct Open(pub Document);

/// A value that each scene keeps for itself.
#[derive(Clone, Copy, Default)]
pub struct PerScene<T>([T; 5]);

impl<T> Index<Scene> for PerScene<T> {
    type Output = T;

    fn index(&self, scene: Scene) -> &T {
        &self.0[scene as usize]
    }
}

impl<T> IndexMut<Scene> for PerScene<T> {
    fn index_mut(&mut self, scene: Scene) -> &mut T {
        &mut self.0[scene as usize]
    }
}

/// The one way to change what is showing.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Navigator<'w> {
    scene: ResMut<'w, NextState<Scene>>,
    overlay: ResMut<'w, NextState<Overlay>>,
}

impl Navigator<'_> {
    pub fn go(&mut self, scene: Scene) {
        NextState::set_if_neq(&mut self.scene, scene);
        self.show(Overlay::None);
    }

    pub fn show(&mut self, overlay: Overlay) {
        NextState::set_if_neq(&mut self.overlay, overlay);
    }
}

fn follow_documents(mut opened: MessageReader<Open>, mut navigator: Navigator) {
    if let Some(Open(document)) = opened.read().last() {
        navigator.go(Scene::showing(document));
    }
}

fn log_place(scene: Res<State<Scene>>, overlay: Res<State<Overlay>>) {
    debug!("showing {:?} with overlay {:?}", scene.get(), overlay.get());
}
