//! Connects egui to the system's screen reader. bevy_egui passes the tree on, but not what the reader asks for.

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
};
use bevy_egui::{EguiContext, EguiInput, egui};

use crate::game::schedule::{Input, Listen};

pub fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>().add_systems(Listen, follow_reader.before(Input::Platform));
}

/// The tree is built only once a screen reader has asked for it, since that takes time in every frame.
fn follow_reader(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut requests: MessageReader<ActionRequest>,
    is_listening: Res<AccessibilityRequested>,
) {
    let (mut context, mut input) = egui.into_inner();
    match is_listening.get() {
        true => context.get_mut().enable_accesskit(),
        false => context.get_mut().disable_accesskit(),
    }
    input.events.extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}
