//! The piece that is held: where it can snap, and what it would do.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Shape, vec2};

use crate::{
    game::{
        scenes::puzzles::state::{Attempt, PieceCursor, Playback},
        shell::{pointer::by_device, prelude::*, ui::painting::tag},
    },
    life::Area,
    puzzle::{referee::judge, snaps::Snap},
    text::capitalised,
};

pub fn draw(
    mut screen: Screen,
    attempt: Res<Attempt>,
    cursor: Res<PieceCursor>,
    playback: Res<Playback>,
    view: Res<View>,
) {
    if !playback.is_planning() {
        return;
    }
    let pen = BoardPen::new(&mut screen, "held", &view);
    let (palette, cell) = (pen.palette, cursor.cell());
    if cursor.uses_keyboard && attempt.level().board.contains(cell) {
        pen.outline(Area::around(cell, 0), palette.faded(palette.text, 0.7));
    }
    let Some(place) = cursor.place() else {
        if let Some(piece) = attempt.piece_at(cell) {
            pen.outline(piece.bounds().grown(1), palette.text);
        }
        return;
    };
    for snap in cursor.snaps() {
        pen.ui.painter().circle_filled(dot_of(snap, &view), 1.8, palette.faded(palette.accent, 0.75));
    }
    if let Some(snap) = cursor.snap().filter(Snap::is_beside_its_dot) {
        line_to_dot(&pen, snap);
    }
    let foul = judge(attempt.level(), &cursor.other_pieces(&attempt), place).err();
    let (text, colour) = match (foul, cursor.snap()) {
        (Some(foul), _) => (capitalised(&foul.to_string()), palette.warning),
        (None, Some(snap)) if !snap.happens_in(playback.run()) => {
            (format!("{}, but here something gets in the way", snap.card.title), palette.warning)
        }
        (None, Some(snap)) if cursor.choices() > 1 => {
            (format!("{}.  {} for another way", snap.card.title, by_device(pen.ui.ctx(), "X", "Flip")), palette.accent)
        }
        (None, Some(snap)) if pen.ui.input(|input| input.pointer.any_down()) => {
            (snap.card.title.to_owned(), palette.accent)
        }
        (None, Some(snap)) => {
            let how = if cursor.uses_keyboard { "Enter" } else { by_device(pen.ui.ctx(), "A click", "A second tap") };
            (format!("{}.  {how} puts it down", snap.card.title), palette.accent)
        }
        (None, None) if cursor.snaps().any(|snap| snap.heading != snap.place.velocity()) => {
            ("Not snapped: point at a dot, on the side where the glider should leave".to_owned(), palette.faint)
        }
        (None, None) if cursor.snaps().next().is_some() => ("Not snapped: point at a dot".to_owned(), palette.faint),
        (None, None) => (
            by_device(pen.ui.ctx(), "Placed freely.  R turns it, X flips it", "Placed freely").to_owned(),
            palette.faint,
        ),
    };
    if foul.is_some() {
        pen.fill(place.cells(), palette.faded(colour, 0.6));
    }
    pen.outline(place.bounds().grown(1), colour);
    caption(&pen, attempt.level().board, place.bounds(), &text, colour);
}

fn dot_of(snap: Snap, view: &View) -> Pos2 {
    view.screen_rect(Area::around(snap.dot, 0)).center()
}

/// Joins a piece to its snap dot, to show that the player should point at the dot and not at the piece.
fn line_to_dot(pen: &BoardPen, snap: Snap) {
    let (dot, colour) = (dot_of(snap, pen.view), pen.palette.accent);
    let outline = pen.view.screen_rect(snap.place.bounds().grown(1));
    let end = outline.intersects_ray_from_center((dot - outline.center()).normalized());
    pen.ui.painter().circle_filled(dot, 4.5, colour);
    pen.ui.painter().extend(Shape::dashed_line(&[dot, end], (1.2, colour), 3.0, 3.0));
}

/// Puts the text under the board, where it hides no path. On a small screen it goes to the end away from the piece.
fn caption(pen: &BoardPen, board: Area, piece: Area, text: &str, colour: Color32) {
    let (board, piece) = (pen.view.screen_rect(board), pen.view.screen_rect(piece));
    let (at, anchor) = match pen.ui.is_small() && piece.center().y > board.center().y {
        true => (board.center_top() - vec2(0.0, 6.0), Align2::CENTER_BOTTOM),
        false => (board.center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP),
    };
    pen.describe(tag(pen.ui.painter(), at, anchor, text, colour), text);
}
