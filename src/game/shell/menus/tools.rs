//! Slides the bars at the foot of the window out of sight, in a scene that wants the room for its board.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::game::shell::{action::Shortcut::Character, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tools>().add_systems(EguiPrimaryContextPass, slide.in_set(UiOrder::Tools));
}

/// The heights of the bar that every scene has, and of the one that a scene with hidden tools puts above it.
pub const TRANSPORT_HEIGHT: f32 = 44.0;
pub const OWN_BAR_HEIGHT: f32 = 56.0;
/// The pointer brings the tools up when it is within this many points of them.
const REACH: f32 = 24.0;

pub static TOOLS: Action =
    Action::new("Keep the tools up", &[Character("T")], |world| world.resource_mut::<Tools>().are_kept_up ^= true);

#[derive(Resource, Default)]
pub struct Tools {
    are_kept_up: bool,
    /// How much of them is on show, from 0 to 1.
    share: f32,
    is_transport_folded: bool,
}

pub fn are_tools_shown(tools: Res<Tools>) -> bool {
    tools.share > 0.0
}

pub fn is_transport_shown(tools: Res<Tools>) -> bool {
    tools.share > 0.0 && !tools.is_transport_folded
}

fn slide(
    mut screen: Screen,
    mut tools: ResMut<Tools>,
    scene: Res<State<Scene>>,
    clock: Res<Clock>,
    status: Res<SceneStatus>,
    view: Res<View>,
) {
    let (context, height) = (screen.context(), TRANSPORT_HEIGHT + OWN_BAR_HEIGHT);
    let are_asked_for = tools.are_kept_up || clock.is_paused() && !status.keeps_tools_down;
    tools.is_transport_folded = scene.abilities.folds_transport && context.is_small();
    if !scene.abilities.hides_tools {
        return tools.share = f32::from(**scene != MAIN_MENU);
    } else if !clock.can_pause() {
        return tools.share = 0.0;
    } else if context.is_small() {
        // The foot of a small screen is where a thumb plays, so only a pause brings the tools up.
        return tools.share = f32::from(are_asked_for);
    }
    let window = context.viewport_rect();
    let is_near = |point: egui::Pos2| match tools.share > 0.0 {
        true => point.y > window.bottom() - height - REACH,
        false => point.y > window.bottom() - REACH && view.stage().x_range().contains(point.x) && !status.is_aiming,
    };
    let is_in_use = tools.share > 0.0 && egui::Popup::is_any_open(&context);
    let is_pointed_at = context.pointer_hover_pos().is_some_and(is_near);
    let are_wanted = are_asked_for || is_in_use || is_pointed_at;
    tools.share = context.animate_bool(egui::Id::new("tools"), are_wanted);
    if tools.share > 0.0 {
        screen.sink_bottom(height * (1.0 - tools.share));
    } else if !status.is_aiming {
        paint_handle(&screen.painter(), view.stage().center_bottom());
    }
}

/// Paints a small tab on the window's edge, to show where the tools are.
fn paint_handle(painter: &egui::Painter, foot: egui::Pos2) {
    let (palette, tab) = (painter.ctx().palette(), egui::Rect::from_center_size(foot, egui::vec2(142.0, 32.0)));
    painter.rect(tab, 6, palette.panel, (1.0, palette.line), egui::StrokeKind::Inside);
    let words = painter.text(
        foot + egui::vec2(7.0, 0.0),
        egui::Align2::CENTER_BOTTOM,
        "Timeline and tools",
        regular(12.0),
        palette.faint,
    );
    painter.text(
        words.left_center() - egui::vec2(2.0, 0.0),
        egui::Align2::RIGHT_CENTER,
        icon::CARET_UP,
        icons_font(12.0),
        palette.faint,
    );
}
