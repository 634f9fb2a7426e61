//! How the tools show: their buttons, the selection, and the ghost of what is in hand.

use bevy_egui::egui::{self, Align2, Atom, Button, Color32, Painter, Rect, StrokeKind, Ui, vec2};

use super::tools::{DELETE, DRAW, ERASE, FILL, FLIP, MIRROR, ROTATE_LEFT, ROTATE_RIGHT, SELECT, Tool, ToolCommand};
use crate::{
    game::shell::{
        paste::PASTE,
        pointer::{by_device, is_finger},
        prelude::*,
        scene::{REDO, UNDO},
        ui::painting::{paint_shape, tag},
        view::Lattice,
    },
    life::{Area, Board, Cell, Shape, Word},
};

const GHOST_OPACITY: f32 = 0.6;

pub fn tool_buttons(ui: &mut Ui, actions: &mut Actions, hand: &Hand) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (icon, label, tool, action) in [
        (icon::PENCIL_SIMPLE, "Draw", Tool::Draw, &DRAW),
        (icon::ERASER, "Erase", Tool::Erase, &ERASE),
        (icon::SELECTION, "Select", Tool::Select, &SELECT),
    ] {
        if ui.tool(icon, label, hand.tool() == Some(tool), action).clicked() {
            actions.run(action);
        }
    }
}

/// Shows the buttons that act on the selection, and then the scene's own for the clipboard, and Undo and Redo.
pub fn edit_buttons(
    ui: &mut Ui,
    actions: &mut Actions,
    hand: &Hand,
    clipboard: &[(&str, &Action, bool)],
    [can_undo, can_redo]: [bool; 2],
) {
    let (has_selection, can_turn) = (hand.selection().is_some(), hand.holds_cells());
    let (undo, redo) = ((icon::ARROW_U_UP_LEFT, &UNDO, can_undo), (icon::ARROW_U_UP_RIGHT, &REDO, can_redo));
    ui.folded(icon::CARET_DOWN, "Edit", "Turn, fill, delete or paste", |ui| {
        ui.action_group(
            actions,
            &[
                (icon::ARROW_COUNTER_CLOCKWISE, &ROTATE_LEFT, can_turn),
                (icon::ARROW_CLOCKWISE, &ROTATE_RIGHT, can_turn),
                (icon::FLIP_HORIZONTAL, &MIRROR, can_turn),
                (icon::FLIP_VERTICAL, &FLIP, can_turn),
                (icon::DICE_FIVE, &FILL, has_selection),
                (icon::TRASH, &DELETE, has_selection),
            ],
        );
        ui.action_group(actions, clipboard);
    });
    ui.action_group(actions, &[undo, redo]);
}

/// Shows an editor's bars: the tools, its own buttons, and named shapes to place. Returns whether Play it was pressed.
pub fn editor_bars(
    screen: &mut Screen,
    hand: &Hand,
    can_undo_and_redo: [bool; 2],
    stamps: &[(String, Shape)],
    play_tip: &str,
    own_buttons: impl FnOnce(&mut Ui, &mut Actions),
) -> bool {
    let stamp_buttons = |ui: &mut Ui, actions: &mut Actions| {
        for (name, shape) in stamps {
            if stamp_button(ui, name, shape, "Click the board to place it", hand) {
                actions.trigger(ToolCommand::PickUp(shape.clone()));
            }
        }
    };
    let (is_small, mut is_played) = (screen.context().is_small(), false);
    screen.wrapping_bar("editor tools", 44.0, |ui, actions| {
        tool_buttons(ui, actions, hand);
        if is_small {
            ui.folded(icon::CARET_DOWN, "Place", "Choose something to place", |ui| stamp_buttons(ui, actions));
        }
        edit_buttons(ui, actions, hand, &[(icon::CLIPBOARD_TEXT, &PASTE, true)], can_undo_and_redo);
        let mut play = |ui: &mut Ui| is_played = ui.primary("Play it", play_tip).clicked();
        if is_small {
            ui.more_at_right(|ui| own_buttons(ui, actions));
            play(ui);
        } else {
            ui.at_right(|ui| {
                own_buttons(ui, actions);
                play(ui);
            });
        }
    });
    if !is_small {
        screen.top_bar("stamps", 40.0, |ui, actions| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.note("Place ");
            stamp_buttons(ui, actions);
        });
    }
    is_played
}

/// Shows a button for picking up a shape to place. Returns whether it was clicked.
pub fn stamp_button(ui: &mut Ui, name: &str, shape: &Shape, tip: &str, hand: &Hand) -> bool {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    let (room, label) = (vec2(16.0, 16.0), format!("Place {article} {}", name.to_lowercase()));
    let button = Button::new((Atom { size: Some(room), ..Atom::default() }, name)).gap(5.0);
    ui.spacing_mut().button_padding.x = 7.0;
    let response = ui.add(
        button
            .selected(hand.stamp().is_some_and(|stamp| *stamp == shape.centred_on(Cell::default())))
            .min_size(vec2(30.0, ui.target(30.0))),
    );
    let thumbnail = Rect::from_center_size(response.rect.left_center() + vec2(15.0, 0.0), room);
    paint_shape(ui.painter(), thumbnail, shape, ui.palette().ages[1]);
    response.named(&label).tip(tip).clicked()
}

/// Writes a line of text in the bottom left corner of the stage.
pub fn footnote(painter: &Painter, view: &View, text: impl Into<String>) {
    let corner = view.stage().left_bottom() + vec2(8.0, -8.0);
    tag(painter, corner, Align2::LEFT_BOTTOM, text, painter.ctx().palette().text);
}

pub fn mark_stamp(painter: &Painter, view: &View, hand: &Hand) {
    let is_dragged = is_finger(painter.ctx()) && painter.ctx().input(|input| input.pointer.any_down());
    if hand.stamp().is_some() && !is_dragged {
        let keys = "Click to place.  < and > rotate,  X and Y flip,  Esc puts it away.";
        footnote(painter, view, by_device(painter.ctx(), keys, "Tap or drag to place it. To stop, choose Draw."));
    }
}

pub fn mark_selection(painter: &Painter, view: &View, hand: &Hand) {
    let Some(selection) = hand.selection() else { return };
    let (palette, shown) = (painter.ctx().palette(), selection.intersection(view.visible().grown(2)));
    outline(painter, view, shown, palette.faded(palette.warning, 0.08), (1.5, palette.warning));
}

/// Fills an area, and draws a line just outside it.
pub fn outline(painter: &Painter, view: &View, area: Area, fill: Color32, line: (f32, Color32)) {
    match view.lattice() {
        Lattice::Squares => painter.rect(view.screen_rect(area), 0, fill, line, StrokeKind::Outside),
        Lattice::Hexagons => painter.add(egui::Shape::convex_polygon(view.screen_corners(area).into(), fill, line)),
    };
}

/// Paints the cells that a click or a drop would add. `area` is the part of the board that is being painted.
pub fn paint_ghost(
    canvas: &mut Canvas,
    area: Area,
    board: &Board,
    hand: &Hand,
    pointer: Option<Cell>,
    palette: &Palette,
) {
    let Some((shape, by)) = hand.ghost(pointer) else { return };
    let words = shape.words().iter().map(|word| word.shifted(by.x, by.y));
    for cell in words.filter_map(|word| word.within(area.grown(64))).flat_map(Word::cells) {
        canvas.paint(board.wrapped(cell), palette.warning, GHOST_OPACITY, Look::Ghost);
    }
}
