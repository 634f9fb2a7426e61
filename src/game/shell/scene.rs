//! Scenes as states. Each gives the shell one [`Description`] of itself, and observes the events that it can answer.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

use super::{action::Shortcut::*, prelude::*};
use crate::files::Document;

pub fn plugin(app: &mut App) {
    app.init_resource::<SceneList>().init_resource::<SceneStatus>().add_observer(go);
    app.add_systems(
        Update,
        (
            forget_status.run_if(state_changed::<Scene>),
            log_place.run_if(state_changed::<Scene>.or_eager(state_changed::<Overlay>)),
        )
            .before(Frame::Receive),
    );
}

/// A scene is both a state and a system set. The set runs while the scene's board is on show.
#[derive(States, SystemSet, Clone, Copy)]
pub struct Scene(pub &'static Description);

pub struct Description {
    /// The name in `--scene` and in the log.
    pub name: &'static str,
    pub title: &'static str,
    /// The rule, for someone who has never met it.
    pub explanation: &'static str,
    /// The scene's button in the in-game menu's row of scenes.
    pub menu: MenuButton,
    /// The scene's buttons on the main menu, which has room for only a few.
    pub in_main_menu: &'static [MenuEntry],
    /// The buttons that the in-game menu has while this scene is on show.
    pub in_own_menu: &'static [MenuEntry],
    /// What one step is called, as in "30 steps/s".
    pub unit: Unit,
    /// The speeds on offer, in steps a second, from the slowest up.
    pub speeds: &'static [f64],
    pub first_speed: f64,
    pub abilities: Abilities,
    /// A caption for the help, and the scene's own actions. Their keys take precedence over the shell's.
    pub keys: (&'static str, &'static [&'static Action]),
    /// The help's lines on the mouse: what can be done, and how.
    pub pointer: &'static [(&'static str, &'static str)],
    /// The same for fingers.
    pub fingers: &'static [(&'static str, &'static str)],
    /// A caption, and the scene's own switches for the settings card.
    pub switches: (&'static str, &'static [Switch]),
    pub opens: fn(&Document) -> bool,
    pub plugin: fn(&mut App),
}

#[derive(Clone, Copy)]
pub struct MenuButton {
    pub icon: &'static str,
    pub label: &'static str,
    pub tip: &'static str,
}

pub type MenuEntry = (MenuButton, &'static Action);

#[derive(Clone, Copy)]
pub enum Unit {
    Generation,
    Step,
}

pub struct Abilities {
    /// The scene observes [`StepBack`].
    pub steps_back: bool,
    /// Past top speed, the scene takes steps of [`Clock::stride`](super::clock::Clock::stride) generations.
    pub leaps: bool,
    /// The scene observes [`Save`].
    pub saves: bool,
    /// The scene observes [`SaveGif`].
    pub films: bool,
    /// The scene observes `CopyLink`.
    pub links: bool,
    /// The scene observes `PastePattern`.
    pub pastes_patterns: bool,
    /// The shell offers a keyboard cursor, because the scene has no keys for what the pointer does on its board.
    pub points_with_keys: bool,
    pub starts_paused: bool,
    /// The scene's bar says Stop for Pause, and has an Exit button.
    pub has_stop_and_exit: bool,
    /// The scene's board shows in each scene that has a backdrop, so its systems run there too.
    pub is_backdrop: bool,
    pub has_backdrop: bool,
    /// The scene's bar, and one of its own above that, stay out of sight until they are wanted.
    pub hides_tools: bool,
    /// On a small screen the scene's bar is left out, since one of its own has room for what that holds.
    pub folds_transport: bool,
}

pub struct Switch {
    pub label: &'static str,
    pub tip: &'static str,
    pub value: fn(&mut Settings) -> &mut bool,
}

impl Abilities {
    pub const NONE: Self = Self {
        steps_back: false,
        leaps: false,
        saves: false,
        films: false,
        links: false,
        pastes_patterns: false,
        points_with_keys: false,
        starts_paused: false,
        has_stop_and_exit: false,
        is_backdrop: false,
        has_backdrop: false,
        hides_tools: false,
        folds_transport: false,
    };
}

impl Description {
    /// The defaults for the fields that a scene leaves out.
    pub const PLAIN: Self = Self {
        name: "",
        title: "",
        explanation: "",
        menu: MenuButton { icon: "", label: "", tip: "" },
        in_main_menu: &[],
        in_own_menu: &[],
        unit: Unit::Generation,
        speeds: &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 3e3, 1e4, 1e5, 1e6, f64::INFINITY],
        first_speed: 30.0,
        abilities: Abilities::NONE,
        keys: ("", &[]),
        pointer: &[],
        fingers: &[],
        switches: ("", &[]),
        opens: |_| false,
        plugin: |_| {},
    };
}

pub const MAIN_MENU: Scene = Scene(&Description {
    name: "menu",
    title: "Main menu",
    menu: MenuButton { icon: icon::HOUSE, label: "Main menu", tip: "Every scene keeps its board meanwhile" },
    abilities: Abilities { has_backdrop: true, ..Abilities::NONE },
    ..Description::PLAIN
});

/// Every scene but the main menu, in the menus' order.
#[derive(Resource, Default, Deref)]
pub struct SceneList(Vec<Scene>);

impl SceneList {
    /// The scene whose help and menu are offered while `scene` is the state. The main menu has its backdrop's.
    pub fn on_show(&self, scene: Scene) -> Scene {
        let backdrop = self.iter().find(|other| other.abilities.is_backdrop);
        backdrop.copied().filter(|_| scene == MAIN_MENU).unwrap_or(scene)
    }
}

/// What the shell needs to know of the present moment. The scene keeps it up to date.
#[derive(Resource, Default)]
pub struct SceneStatus {
    /// Whether Esc should go to the scene as [`Cancel`], and not open the menu.
    pub can_cancel: bool,
    /// Whether a click on the board would play a piece.
    pub is_aiming: bool,
    /// Whether a finger plays that piece as it lifts, with no second tap to confirm.
    pub plays_on_lift: bool,
    pub ignores_own_keys: bool,
    /// Whether the main menu is about to give way to the scene. Back then calls that off.
    pub is_on_its_way: bool,
    /// Whether a pause is no sign that the user wants the tools, as when the scene has paused itself.
    pub keeps_tools_down: bool,
    /// An explanation for the help, which replaces the one in the scene's [`Description`].
    pub explanation: Option<String>,
}

#[derive(Event)]
pub struct Go(pub Scene);

#[derive(Event)]
pub struct Reset;

#[derive(Event)]
pub struct StepBack;

/// Tells the scene to drop whatever it is in the middle of.
#[derive(Event)]
pub struct Cancel;

#[derive(Event)]
pub struct Undo;

#[derive(Event)]
pub struct Redo;

#[derive(Event)]
pub struct Save;

/// Asks the scene for a GIF. It answers with a `GifOffer`.
#[derive(Event)]
pub struct SaveGif;

pub static RESET: Action = Action::new("Reset", &[Menu("R")], |world| world.trigger(Reset));
pub static STEP_BACK: Action =
    Action::new("One step back", &[Character("B")], |world| world.trigger(StepBack)).repeating();
pub static CANCEL: Action =
    Action::new("Cancel", &[Named(bevy::input::keyboard::Key::Escape, "Esc")], |world| world.trigger(Cancel));
pub static UNDO: Action = Action::new("Undo", &[Command("Z")], |world| world.trigger(Undo)).repeating();
pub static REDO: Action = Action::new("Redo", &[CommandShift("Z")], |world| world.trigger(Redo)).repeating();
pub static SAVE: Action = Action::new("Save", &[Menu("S")], |world| world.trigger(Save));
pub static SAVE_GIF: Action = Action::new("Save a GIF", &[Menu("G")], |world| world.trigger(SaveGif));

pub fn add_scene(app: &mut App, scene: Scene) {
    for schedule in [FixedUpdate.intern(), Update.intern(), EguiPrimaryContextPass.intern()] {
        let is_on_show = move |state: Res<State<Scene>>| {
            **state == scene || state.abilities.has_backdrop && scene.abilities.is_backdrop
        };
        app.configure_sets(schedule, scene.run_if(is_on_show));
        // Two scenes run together only as a backdrop and its scene, for which the stages give order enough.
        for other in app.world().resource::<SceneList>().to_vec() {
            app.configure_sets(schedule, scene.ambiguous_with(other));
        }
    }
    app.world_mut().resource_mut::<SceneList>().0.push(scene);
    (scene.plugin)(app);
}

fn go(wanted: On<Go>, mut commands: Commands, mut next: ResMut<NextState<Scene>>) {
    NextState::set_if_neq(&mut next, wanted.0);
    commands.trigger(Show(Overlay::None));
}

fn forget_status(mut status: ResMut<SceneStatus>) {
    *status = default();
}

fn log_place(scene: Res<State<Scene>>, overlay: Res<State<Overlay>>) {
    debug!("showing {} under {:?}", scene.name, **overlay);
}

impl Deref for Scene {
    type Target = Description;

    fn deref(&self) -> &Description {
        self.0
    }
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Scene {}

impl Hash for Scene {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
