//! A canvas is blank to a screen reader. So the page says what has the keyboard, and on request mirrors the controls.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput,
    egui::{
        self,
        accesskit::{Action, ActionRequest, NodeId, Toggled, TreeId},
        output::OutputEvent,
    },
};
use serde::Serialize;

use super::page;

pub fn plugin(app: &mut App) {
    app.add_observer(press).add_systems(Last, (announce_focus, mirror_widgets.run_if(page::is_mirroring)).chain());
}

/// The copy of a control has been pressed.
#[derive(Event)]
pub struct MirrorPressed(pub u64);

/// See `web/site/game/reader.js`.
#[derive(Serialize)]
struct Widget<'a> {
    id: String,
    name: &'a str,
    is_control: bool,
    is_disabled: bool,
    is_on: Option<bool>,
    /// The left, top, width and height, in CSS pixels.
    place: [f32; 4],
}

fn announce_focus(output: Single<&EguiOutput>) {
    let is_focus = |event: &&OutputEvent| matches!(event, OutputEvent::FocusGained(_));
    if let Some(event) = output.platform_output.events.iter().rfind(is_focus) {
        page::announce(&event.widget_info().description());
    }
}

fn mirror_widgets(egui: Single<(&mut EguiContext, &EguiOutput)>, mut before: Local<String>) -> Result {
    let (mut context, output) = egui.into_inner();
    let context = context.get_mut();
    context.enable_accesskit();
    let Some(tree) = &output.platform_output.accesskit_update else { return Ok(()) };
    let nodes: HashMap<_, _> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut layers = context.viewport(|viewport| {
        Vec::from_iter(viewport.prev_pass.widgets.layers().map(|(layer, widgets)| (*layer, widgets.to_vec())))
    });
    // What an open card covers cannot be reached, and a card is read before the panels.
    layers.retain(|(layer, _)| context.memory(|memory| memory.allows_interaction(*layer)));
    layers.sort_by_key(|(layer, _)| (std::cmp::Reverse(layer.order), layer.id.value()));
    let scale = context.zoom_factor() * page::enlargement();
    let mirrored = layers.iter().flat_map(|(_, widgets)| widgets).filter_map(|widget| {
        let (id, rect) = (widget.id.accesskit_id(), widget.rect * scale);
        let node = nodes.get(&id)?;
        Some(Widget {
            id: id.0.to_string(),
            name: node.label().or(node.value()).filter(|name| !name.is_empty())?,
            is_control: widget.sense.senses_click(),
            is_disabled: !widget.enabled,
            is_on: node.toggled().map(|toggled| toggled == Toggled::True),
            place: [rect.left(), rect.top(), rect.width(), rect.height()],
        })
    });
    let now = serde_json::to_string(&Vec::from_iter(mirrored))?;
    if now != *before {
        page::mirror(&now);
        *before = now;
    }
    Ok(())
}

fn press(pressed: On<MirrorPressed>, mut input: Single<&mut EguiInput>) {
    let request =
        ActionRequest { action: Action::Click, target_tree: TreeId::ROOT, target_node: NodeId(pressed.0), data: None };
    input.events.push(egui::Event::AccessKitActionRequest(request));
}
