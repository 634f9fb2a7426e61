//! Turns key presses into [`Action`]s, the same commands that buttons send.

mod table;

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui};
use table::Trigger;
pub use table::{BINDINGS, Binding, Scope};

use super::{
    Frame, Layout,
    action::Action,
    scene::{Overlay, Scene},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().init_resource::<SceneKeys>();
    app.add_systems(Update, (forget_wishes.run_if(state_changed::<Scene>), read_keys).chain().in_set(Frame::Input));
    app.add_systems(EguiPrimaryContextPass, note_focus.in_set(Layout::End));
}

/// What the scene on show wants from the keyboard. It keeps this up to date.
#[derive(Resource, Default)]
pub struct SceneKeys {
    pub can_cancel: bool,
    pub person_is_playing: bool,
}

/// What had the keyboard when egui last ran.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Board,
    /// It takes Space, Enter and the arrows.
    Widget,
    /// It takes every key.
    Text,
    /// An open drop-down. It takes every key, and the next click.
    Popup,
}

#[derive(Clone, Copy, Default)]
struct Modifiers {
    command: bool,
    shift: bool,
    alt: bool,
}

#[derive(SystemParam)]
struct Situation<'w> {
    scene: Res<'w, State<Scene>>,
    overlay: Res<'w, State<Overlay>>,
    focus: Res<'w, Focus>,
    wishes: Res<'w, SceneKeys>,
}

fn forget_wishes(mut wishes: ResMut<SceneKeys>) {
    *wishes = default();
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    situation: Situation,
    mut actions: MessageWriter<Action>,
    // Followed press by press, since a whole chord can come and go within one frame.
    mut held: Local<Modifiers>,
) {
    for input in keys.read() {
        let pressed = input.state.is_pressed();
        match input.logical_key {
            Key::Super if cfg!(target_os = "macos") => held.command = pressed,
            Key::Control if !cfg!(target_os = "macos") => held.command = pressed,
            Key::Shift => held.shift = pressed,
            Key::Alt => held.alt = pressed,
            _ if pressed => {
                actions.write_batch(situation.action_for(input, *held));
            }
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        *held = Modifiers::default();
    }
}

impl Situation<'_> {
    fn action_for(&self, input: &KeyboardInput, held: Modifiers) -> Option<Action> {
        let overlay = *self.overlay.get();
        if input.logical_key == Key::Escape {
            return match *self.focus {
                _ if input.repeat => None,
                Focus::Popup => None,
                _ if overlay != Overlay::None => Some(Action::Show(Overlay::None)),
                Focus::Text => None,
                _ if self.wishes.can_cancel => Some(Action::Cancel),
                _ => Some(Action::Show(Overlay::Menu)),
            };
        }
        let is_taken = match *self.focus {
            Focus::Board => false,
            Focus::Widget => table::WIDGET_KEYS.contains(&input.logical_key),
            Focus::Text | Focus::Popup => true,
        };
        let mut bindings = BINDINGS.iter().filter(|binding| !is_taken && self.is_in(binding.scope));
        let binding = bindings.find(|binding| binding.triggers.iter().any(|trigger| trigger.matches(input, held)))?;
        match binding.action {
            _ if input.repeat && !binding.repeats => None,
            Action::Show(wanted) if wanted == overlay => Some(Action::Show(Overlay::None)),
            action @ (Action::Show(Overlay::Help) | Action::FullScreen | Action::Screenshot | Action::Quit) => {
                Some(action)
            }
            action => (overlay == Overlay::None).then_some(action),
        }
    }

    fn is_in(&self, scope: Scope) -> bool {
        scope.includes(*self.scene.get()) && (scope != Scope::Playing || self.wishes.person_is_playing)
    }
}

impl Trigger {
    fn matches(&self, input: &KeyboardInput, held: Modifiers) -> bool {
        let types =
            |wanted: &str| matches!(&input.logical_key, Key::Character(typed) if typed.eq_ignore_ascii_case(wanted));
        // Some layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
        let command = held.command && !held.alt;
        match self {
            Trigger::Character(character) => !command && types(character),
            Trigger::Named(key, _) => input.logical_key == *key,
            Trigger::Command(character) => command && !held.shift && types(character),
            Trigger::CommandShift(character) => command && held.shift && types(character),
            Trigger::Position(code, _) => !command && input.key_code == *code,
        }
    }
}

fn note_focus(mut context: Single<&mut EguiContext>, mut focus: ResMut<Focus>) {
    let context = context.get_mut();
    *focus = if egui::Popup::is_any_open(context) {
        Focus::Popup
    } else if context.text_edit_focused() {
        Focus::Text
    } else if context.egui_wants_keyboard_input() {
        Focus::Widget
    } else {
        Focus::Board
    };
}
