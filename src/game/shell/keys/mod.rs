//! Turns key presses into actions, and passes them on to egui.

pub mod focus;
mod for_egui;
mod press;
pub mod table;

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use self::{
    focus::Focus,
    for_egui::EguiKeyboard,
    press::{HeldModifiers, Press},
};
use super::{
    action::Shortcut,
    overlay::{CLOSE, MENU},
    pointer::steering::{STEERING, STOP_POINTING, Steer},
    prelude::*,
    scene::CANCEL,
};
use crate::game::schedule::{Input, Listen};

pub fn plugin(app: &mut App) {
    app.add_plugins((focus::plugin, for_egui::plugin)).add_systems(Listen, read_keys.in_set(Input::Keys));
}

const WIDGET_KEYS: [Key; 6] = [Key::Space, Key::Enter, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

#[derive(SystemParam)]
struct KeyContext<'w> {
    scene: Res<'w, State<Scene>>,
    overlay: Res<'w, State<Overlay>>,
    focus: Res<'w, Focus>,
    status: Res<'w, SceneStatus>,
    pointer: Res<'w, BoardPointer>,
}

fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    context: KeyContext,
    mut actions: ResMut<Actions>,
    mut egui: EguiKeyboard,
    mut held: Local<HeldModifiers>,
) {
    for input in inputs.read() {
        // Track the modifiers press by press, since a whole chord can come and go within one frame.
        held.follow(input);
        let press = Press { input, modifiers: held.modifiers() };
        if context.pointer.is_steered() && !press.modifiers.shift {
            actions.trigger(Steer::LetGo);
        }
        egui.send(&press, *context.focus == Focus::Text);
        if let Some(action) = context.action_for(&press).filter(|_| input.state.is_pressed()) {
            actions.run(action);
        }
    }
    if focus_lost.read().count() > 0 {
        *held = default();
    }
    egui.hold(held.modifiers());
}

impl KeyContext<'_> {
    fn action_for(&self, press: &Press) -> Option<&'static Action> {
        let action = if press.input.logical_key == Key::Escape { self.for_escape() } else { self.for_shortcut(press) };
        action.filter(|action| action.repeats || !press.input.repeat)
    }

    fn for_escape(&self) -> Option<&'static Action> {
        match *self.focus {
            Focus::Popup => None,
            _ if **self.overlay != Overlay::None => Some(&CLOSE),
            Focus::Text => None,
            _ if self.status.can_cancel => Some(&CANCEL),
            Focus::Panel => None,
            _ if self.pointer.is_steered() => Some(&STOP_POINTING),
            _ => Some(&MENU),
        }
    }

    fn for_shortcut(&self, press: &Press) -> Option<&'static Action> {
        let candidates = match *self.focus {
            Focus::Panel | Focus::Card if WIDGET_KEYS.contains(&press.input.logical_key) => return None,
            Focus::Text | Focus::Popup if press.typed_text().is_some() => return None,
            Focus::Text | Focus::Popup => table::OVER_CARDS.to_vec(),
            Focus::Board | Focus::Panel | Focus::Card => self.available(),
        };
        let matches = candidates.into_iter().flat_map(|action| action.shortcuts.iter().map(move |key| (action, key)));
        // Most shortcuts match with or without Shift, so prefer a `Menu` one, which needs Shift in a browser.
        let best = matches.filter(|(_, key)| press.is(key)).min_by_key(|(_, key)| !matches!(key, Shortcut::Menu(_)));
        best.map(|(action, _)| action)
    }

    /// Returns the actions that keys can run now. Where two share a key, the earlier one wins.
    fn available(&self) -> Vec<&'static Action> {
        if **self.overlay != Overlay::None {
            return [&table::OVER_CARDS[..], &table::SPEED_KEYS].concat();
        }
        let own = if self.status.ignores_own_keys { &[] } else { self.scene.keys.1 };
        let pointing = STEERING.iter().filter(|_| self.pointer.is_steered()).chain(table::pointing(**self.scene));
        [&Vec::from_iter(pointing)[..], own, &table::running(**self.scene), &table::general(**self.scene)].concat()
    }
}
