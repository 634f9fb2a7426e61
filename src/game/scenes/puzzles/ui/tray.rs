//! The hand: a card for each kind of piece, and the buttons that handle one.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Layout, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::{
    game::{
        scenes::puzzles::{
            actions::{FLIP, SNAP, TAKE, TAKE_BACK, TURN},
            state::{Attempt, PieceCursor, StillInHand},
        },
        shell::{
            pointer::carrying::carry,
            prelude::*,
            scene::{REDO, UNDO},
            ui::{
                painting::paint_shape,
                screen_size::{FINGER, ScreenSize},
            },
        },
    },
    pieces::Piece,
    text::capitalised,
};

const WIDTH: f32 = 162.0;
const CARD_HEIGHT: std::ops::RangeInclusive<f32> = 36.0..=64.0;
/// The height that the buttons under the cards take.
const FOOTER_HEIGHT: f32 = 120.0;
const SMALL_CARD_HEIGHT: f32 = 48.0;
const SMALL_GAP: f32 = 3.0;
/// A narrower card has its name under its picture.
const NARROW: f32 = 120.0;

pub fn name_of(piece: Piece) -> String {
    if piece == Piece::light() { "Ship".to_owned() } else { capitalised(piece.name()) }
}

fn about(piece: Piece) -> &'static str {
    match piece.name() {
        "block" => "Stops one glider or ship, and is spent",
        "light" => "Flies straight, twice as fast as a glider",
        "glider" => "Flies on a slant",
        "boat" => "Turns one glider or ship, and is spent",
        "long boat" => "Turns one glider or sends it back, and is spent",
        _ => "Swallows gliders or ships, and stays",
    }
}

pub fn show(mut screen: Screen, attempt: Res<Attempt>, cursor: Res<PieceCursor>) {
    let kinds: Vec<_> = attempt.level().kinds().into_iter().enumerate().collect();
    let cards = |ui: &mut Ui, actions: &mut Actions, in_row: usize, height: f32| {
        ui.tiles(&kinds, in_row, vec2(0.0, height), |ui, &(index, piece), size| {
            let is_held = cursor.piece() == Some(piece);
            let spare = attempt.spare(piece) - usize::from(is_held && cursor.lifted().is_none());
            let response = card(ui, piece, index, spare, is_held, size);
            if response.clicked() || carry(&response) && !is_held {
                actions.run(&TAKE[index]);
                // Give up the focus, so that the arrow keys and Enter act on the piece.
                response.surrender_focus();
            }
        });
    };
    let small = |ui: &mut Ui, actions: &mut Actions| {
        ui.spacing_mut().item_spacing = vec2(SMALL_GAP, SMALL_GAP);
        let in_row = if ui.is_upright() { kinds.len() } else { kinds.len().div_ceil(3) };
        let buttons = buttons(&attempt, &cursor);
        ui.tiles(&buttons, buttons.len(), vec2(FINGER, FINGER), |ui, &(icon, _, action, is_enabled, is_on), size| {
            ui.add_enabled_ui(is_enabled, |ui| {
                ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Center), |ui| {
                    button(ui, actions, icon, "", action, is_on)
                });
            });
        });
        cards(ui, actions, in_row, SMALL_CARD_HEIGHT);
    };
    match screen.context().screen_size() {
        ScreenSize::Upright => screen.band("hand", Align::Max, FINGER + SMALL_GAP + SMALL_CARD_HEIGHT, small),
        ScreenSize::Sideways => screen.edge_panel("hand", Align::Min, WIDTH, small),
        ScreenSize::Large => screen.edge_panel("hand", Align::Min, WIDTH, |ui, actions| {
            ui.caption("Your hand");
            let height = (ui.available_height() - FOOTER_HEIGHT) / kinds.len() as f32 - ui.spacing().item_spacing.y;
            cards(ui, actions, 1, height.clamp(*CARD_HEIGHT.start(), *CARD_HEIGHT.end()));
            ui.add_space(4.0);
            let buttons = buttons(&attempt, &cursor);
            for row in [&buttons[..3], &buttons[3..4], &buttons[4..]] {
                ui.horizontal(|ui| {
                    for &(icon, label, action, is_enabled, is_on) in row {
                        ui.add_enabled_ui(is_enabled, |ui| button(ui, actions, icon, label, action, is_on));
                    }
                });
            }
        }),
    }
}

fn card(ui: &mut Ui, piece: Piece, index: usize, spare: usize, is_held: bool, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let (palette, painter, look) = (ui.palette(), ui.painter(), ui.style().interact_selectable(&response, is_held));
    let edge = if is_held { (1.5, palette.accent).into() } else { look.bg_stroke };
    painter.rect(rect, 6, look.bg_fill, edge, StrokeKind::Inside);
    let (picture, text) =
        if spare > 0 || is_held { (palette.accent, palette.text) } else { (palette.faint, palette.faint) };
    let shape = piece.at(default()).cells().collect();
    if size.x < NARROW {
        let (top, foot) = rect.shrink(3.0).split_top_bottom_at_fraction(0.55);
        paint_shape(painter, top.with_max_x(top.right() - 14.0), &shape, picture);
        painter.text(top.right_top(), Align2::RIGHT_TOP, spare, bold(13.0), text);
        painter.text(foot.center(), Align2::CENTER_CENTER, name_of(piece), regular(12.0), text);
    } else {
        paint_shape(
            painter,
            Rect::from_center_size(rect.left_center() + vec2(24.0, 0.0), vec2(30.0, 26.0)),
            &shape,
            picture,
        );
        let between_lines = rect.left_center() + vec2(48.0, 1.0);
        painter.text(between_lines, Align2::LEFT_BOTTOM, name_of(piece), bold(14.0), text);
        painter.text(between_lines, Align2::LEFT_TOP, format!("{spare} left"), regular(12.5), palette.faint);
    }
    if !ui.is_small() {
        let keycap = Rect::from_center_size(rect.right_top() + vec2(-14.0, 14.0), vec2(17.0, 17.0));
        painter.rect_stroke(keycap, 3, (1.0, palette.faint), StrokeKind::Inside);
        painter.text(keycap.center(), Align2::CENTER_CENTER, index + 1, bold(12.0), palette.faint);
    }
    response.named(&name_of(piece)).tip((about(piece), &TAKE[index]))
}

/// Each is an icon, a label for a large screen, an action, whether it is enabled, and whether it is switched on.
fn buttons(attempt: &Attempt, cursor: &PieceCursor) -> [(&'static str, &'static str, &'static Action, bool, bool); 6] {
    let is_held = cursor.piece().is_some();
    [
        (icon::ARROW_CLOCKWISE, "", &TURN, is_held, false),
        (icon::FLIP_HORIZONTAL, "", &FLIP, is_held, false),
        (icon::TRASH, "", &TAKE_BACK, is_held, false),
        (icon::MAGNET, "Snap", &SNAP, true, !cursor.ignores_snaps),
        (icon::ARROW_U_UP_LEFT, "Undo", &UNDO, attempt.pieces().can_undo(), false),
        (icon::ARROW_U_UP_RIGHT, "", &REDO, attempt.pieces().can_redo(), false),
    ]
}

fn button(ui: &mut Ui, actions: &mut Actions, icon: &str, label: &str, action: &Action, is_on: bool) {
    if ui.tool(icon, label, is_on, action).clicked() {
        actions.run(action);
    }
}

pub fn warn_still_in_hand(piece: On<StillInHand>, mut commands: Commands) {
    let name = name_of(piece.0).to_lowercase();
    commands.trigger(Notice::problem(format!("The {name} was still in your hand. Put it down in a zone first")));
}
