//! The hand: a card for each kind of piece, and the buttons that handle one.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Rect, Response, Sense, StrokeKind, Ui, vec2};

use crate::{
    game::{
        scenes::puzzles::{
            actions::{FLIP, PieceCommand, SNAP, TAKE, TAKE_BACK, TURN},
            state::{Attempt, PieceCursor, StillInHand},
        },
        shell::{
            prelude::*,
            scene::{REDO, UNDO},
            ui::painting::paint_shape,
        },
    },
    pieces::Piece,
    text::capitalised,
};

const WIDTH: f32 = 162.0;
const CARD_HEIGHT: std::ops::RangeInclusive<f32> = 36.0..=64.0;
/// The height that the buttons under the cards take.
const FOOTER_HEIGHT: f32 = 120.0;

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

pub fn show(
    mut screen: Screen,
    attempt: Res<Attempt>,
    cursor: Res<PieceCursor>,
    pointer: Res<BoardPointer>,
    view: Res<View>,
) {
    let kinds = attempt.level().kinds();
    screen.edge_panel("hand", Align::Min, WIDTH, |ui, actions| {
        ui.caption("Your hand");
        let height = (ui.available_height() - FOOTER_HEIGHT) / kinds.len() as f32 - ui.spacing().item_spacing.y;
        for (index, &piece) in kinds.iter().enumerate() {
            let is_held = cursor.piece() == Some(piece);
            let spare = attempt.spare(piece) - usize::from(is_held && cursor.lifted().is_none());
            let height = height.clamp(*CARD_HEIGHT.start(), *CARD_HEIGHT.end());
            let response = card(ui, piece, index, spare, is_held, height);
            if response.clicked() || response.drag_started() && !is_held {
                actions.run(&TAKE[index]);
                // Give up the focus, so that the arrow keys and Enter act on the piece.
                response.surrender_focus();
            } else if response.drag_stopped() && pointer.cell(&view).is_some() {
                actions.trigger(PieceCommand::PutDown);
            }
        }
        buttons(ui, actions, &attempt, &cursor);
    });
}

fn card(ui: &mut Ui, piece: Piece, index: usize, spare: usize, is_held: bool, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let (palette, painter, look) = (ui.palette(), ui.painter(), ui.style().interact_selectable(&response, is_held));
    let edge = if is_held { (1.5, palette.accent).into() } else { look.bg_stroke };
    painter.rect(rect, 6, look.bg_fill, edge, StrokeKind::Inside);
    let (picture, text) =
        if spare > 0 || is_held { (palette.accent, palette.text) } else { (palette.faint, palette.faint) };
    let thumbnail = Rect::from_center_size(rect.left_center() + vec2(24.0, 0.0), vec2(30.0, 26.0));
    paint_shape(painter, thumbnail, &piece.at(default()).cells().collect(), picture);
    let between_lines = rect.left_center() + vec2(48.0, 1.0);
    painter.text(between_lines, Align2::LEFT_BOTTOM, name_of(piece), bold(14.0), text);
    painter.text(between_lines, Align2::LEFT_TOP, format!("{spare} left"), regular(12.5), palette.faint);
    let keycap = Rect::from_center_size(rect.right_top() + vec2(-14.0, 14.0), vec2(17.0, 17.0));
    painter.rect_stroke(keycap, 3, (1.0, palette.faint), StrokeKind::Inside);
    painter.text(keycap.center(), Align2::CENTER_CENTER, index + 1, bold(11.0), palette.faint);
    response.named(&name_of(piece)).tip((about(piece), &TAKE[index]))
}

fn buttons(ui: &mut Ui, actions: &mut Actions, attempt: &Attempt, cursor: &PieceCursor) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.add_enabled_ui(cursor.piece().is_some(), |ui| {
            ui.action(actions, icon::ARROW_CLOCKWISE, "", &TURN);
            ui.action(actions, icon::FLIP_HORIZONTAL, "", &FLIP);
            ui.action(actions, icon::TRASH, "", &TAKE_BACK);
        });
    });
    if ui.tool(icon::MAGNET, "Snap", !cursor.ignores_snaps, &SNAP).clicked() {
        actions.run(&SNAP);
    }
    ui.horizontal(|ui| {
        ui.add_enabled_ui(attempt.pieces().can_undo(), |ui| ui.action(actions, icon::ARROW_U_UP_LEFT, "Undo", &UNDO));
        ui.add_enabled_ui(attempt.pieces().can_redo(), |ui| ui.action(actions, icon::ARROW_U_UP_RIGHT, "", &REDO));
    });
}

pub fn warn_still_in_hand(piece: On<StillInHand>, mut commands: Commands) {
    let name = name_of(piece.0).to_lowercase();
    commands.trigger(Notice::problem(format!("The {name} was still in your hand. Put it down in a zone first")));
}
