//! The knockout's bracket. Its two halves come in from the sides, towards the champion in the middle.

use bevy_egui::egui::{Align2, Rect, Sense, Shape, StrokeKind, Ui, pos2, vec2};

use crate::{
    duel::Side,
    game::{
        scenes::duel::emblems,
        shell::{prelude::*, ui::painting::fitted},
    },
    knockout::{ENTRANTS, Knockout},
};

const ROW_HEIGHT: f32 = 23.0;
/// A narrower box has only an emblem.
const NAMED_WIDTH: f32 = 83.0;
const COLUMNS: f32 = 7.0;
const CHAMPION: usize = 2 * ENTRANTS - 2;

/// Returns the box of one of the bracket's places, which [`Knockout`] numbers round by round.
fn box_of(place: usize, room: Rect) -> Rect {
    let in_round = 1 << (CHAMPION + 1 - place).ilog2();
    let (round, index) = ((ENTRANTS / in_round).ilog2() as f32, place + 2 * in_round - 2 * ENTRANTS);
    let in_half = (in_round / 2).max(1);
    let column = if index < in_half { round } else { COLUMNS - 1.0 - round };
    let centre = room.lerp_inside([(column + 0.5) / COLUMNS, ((index % in_half) as f32 + 0.5) / in_half as f32]);
    Rect::from_center_size(centre, vec2(room.width() / COLUMNS * 0.84, ROW_HEIGHT - 3.0))
}

/// `winner` is who has won the knockout's next match, if that is known.
pub fn show(ui: &mut Ui, knockout: &Knockout, winner: Option<Side>) {
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0 * ROW_HEIGHT), Sense::hover());
    response.named("The bracket");
    let (painter, palette, next) = (ui.painter(), ui.palette(), knockout.next_match());
    let holder = |place| {
        knockout
            .place(place)
            .or(winner.filter(|_| place == ENTRANTS + next).map(|side| knockout.players()[side].clone()))
    };
    for place in 0..=CHAMPION {
        let (rect, prize) = (box_of(place, room), ENTRANTS + place / 2);
        if place < CHAMPION {
            let (from, to) = (rect.center(), box_of(prize, room).center());
            let bend = (from.x + to.x) / 2.0;
            painter.add(Shape::line(
                vec![from, pos2(bend, from.y), pos2(bend, to.y), to],
                (1.0, palette.faded(palette.faint, 0.6)),
            ));
        }
        let (colour, border) = match holder(prize) {
            _ if place == CHAMPION => (palette.warning, palette.warning),
            through @ Some(_) if holder(place) != through => (palette.faded(palette.faint, 0.5), palette.panel),
            _ if place / 2 == next => (palette.teams[Side::BOTH[place % 2]], palette.teams[Side::BOTH[place % 2]]),
            _ => (palette.text, palette.raised),
        };
        painter.rect(rect, 5, palette.raised, (1.0, border), StrokeKind::Inside);
        let (emblem, name) = match holder(place) {
            Some(ai) => (emblems::of_any(&ai), ai.display_name()),
            None if place == CHAMPION => (icon::TROPHY, "Champion".to_owned()),
            None => continue,
        };
        if rect.width() < NAMED_WIDTH {
            painter.text(rect.center(), Align2::CENTER_CENTER, emblem, icons_font(15.0), colour);
            continue;
        }
        painter.text(rect.left_center() + vec2(11.0, 0.0), Align2::CENTER_CENTER, emblem, icons_font(13.0), colour);
        fitted(
            painter,
            rect.shrink(2.0).with_min_x(rect.left() + 22.0),
            Align2::LEFT_CENTER,
            &name,
            bold(12.0),
            colour,
        );
    }
}
