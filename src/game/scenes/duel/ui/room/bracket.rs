//! A tournament's bracket, from left to right. A large one is cut into stacks that stand side by side.

use bevy_egui::egui::{
    Align2, Rect, Sense, Shape, StrokeKind, Ui, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    duel::Side,
    game::shell::prelude::*,
    room::{Bracket, MatchId, MemberId, Place, RoomState},
};

const ROW_HEIGHT: f32 = 18.0;
const TALLEST_ROW: f32 = 30.0;
/// The least width of a column, on a large screen and on a small one.
const COLUMN_WIDTHS: [f32; 2] = [100.0, 160.0];
const GAP: f32 = 10.0;

/// Which part of a bracket is drawn, and how it is arranged.
struct Plan {
    first_round: u32,
    /// The rounds in each stack. The champion counts as one more round.
    columns: u32,
    stacks: u32,
    rows: u32,
}

impl Plan {
    /// Shows the round that is being played and the one after it, with as much of the past as there is room for.
    fn new(bracket: &Bracket, most_columns: u32, most_rows: u32) -> Self {
        let now = bracket.undecided().next().map_or(bracket.rounds() - 1, |(pairing, _)| bracket.round_of(pairing));
        let from = |first_round: u32| {
            let places = 1_u32 << (bracket.rounds() - first_round);
            let stacks = places.div_ceil(most_rows).next_power_of_two().min(1 << most_columns.ilog2()).min(places / 2);
            let rows = places / stacks;
            Self { first_round, columns: (most_columns / stacks).min(rows.ilog2() + 1), stacks, rows }
        };
        (0..now).map(from).find(|plan| plan.first_round + plan.columns > now + 1).unwrap_or_else(|| from(now))
    }

    /// Returns the box of a place, by its column and its number in its round.
    fn box_of(&self, column: u32, number: u32, room: Rect) -> Rect {
        let (in_stack, width) = (self.rows >> column, room.width() / (self.stacks * self.columns) as f32);
        let x = room.left() + (number / in_stack * self.columns + column) as f32 * width;
        let y = room.top() + room.height() * ((number % in_stack) as f32 + 0.5) / in_stack as f32;
        let height = room.height() / self.rows as f32 - 2.0;
        Rect::from_min_size(pos2(x, y - height / 2.0), vec2(width - GAP, height))
    }
}

/// It keeps within `height` if it can. The players of the match `on_show` have their sides' colours.
pub fn show(ui: &mut Ui, room: &RoomState, you: MemberId, on_show: Option<MatchId>, height: f32) {
    let Some(bracket) = &room.bracket else { return };
    let most_columns = (ui.available_width() / COLUMN_WIDTHS[usize::from(ui.is_small())]) as u32;
    let plan = Plan::new(bracket, most_columns.max(1), ((height / ROW_HEIGHT) as u32).max(2));
    let row_height = (height / plan.rows as f32).clamp(ROW_HEIGHT, TALLEST_ROW);
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), plan.rows as f32 * row_height), Sense::hover());
    response.named("The bracket");
    for column in 0..plan.columns {
        let round = plan.first_round + column;
        let first = if round == 0 { 0 } else { bracket.prize(bracket.pairings(round - 1).start) };
        for number in 0..(plan.rows * plan.stacks) >> column {
            let rect = plan.box_of(column, number, area);
            if round < bracket.rounds() {
                let next = (column + 1 < plan.columns).then(|| plan.box_of(column + 1, number / 2, area));
                let partner = plan.box_of(column, number ^ 1, area);
                let fork = pos2(rect.right() + GAP / 2.0, (rect.center().y + partner.center().y) / 2.0);
                let line = [rect.right_center(), pos2(fork.x, rect.center().y), fork].into_iter();
                ui.painter()
                    .add(Shape::line(line.chain(next.map(|it| it.left_center())).collect(), (1.0, ui.palette().faint)));
            }
            let place = first + number as usize;
            Entrant { room, bracket, place, is_champions: round == bracket.rounds() }.paint(ui, rect, you, on_show);
        }
    }
}

struct Entrant<'a> {
    room: &'a RoomState,
    bracket: &'a Bracket,
    place: usize,
    is_champions: bool,
}

impl Entrant<'_> {
    /// A player in a live match has the cores that they have left beside their name.
    fn paint(&self, ui: &Ui, rect: Rect, you: MemberId, on_show: Option<MatchId>) {
        let (painter, palette, holder) = (ui.painter(), ui.palette(), self.bracket.place(self.place));
        let (side, pairing) = (Side::BOTH[self.place % 2], (!self.is_champions).then_some(self.place / 2));
        let players = pairing.and_then(|pairing| self.bracket.players(pairing));
        let live = self.room.live_matches().find(|summary| Some(summary.players) == players);
        let through = pairing.and_then(|pairing| self.bracket.place(self.bracket.prize(pairing)).member());
        let (colour, border) = match live {
            _ if self.is_champions => (palette.warning, palette.warning),
            Some(live) if Some(live.id) == on_show => (palette.teams[side], palette.teams[side]),
            _ if through.is_some_and(|through| holder != Place::Taken(through)) => (palette.faint, palette.panel),
            _ if holder == Place::Taken(you) => (palette.accent, palette.accent),
            _ => (palette.text, palette.line),
        };
        painter.rect(
            rect,
            4,
            if border == palette.panel { palette.ground } else { palette.raised },
            (1.0, border),
            StrokeKind::Inside,
        );
        let name = match holder {
            Place::Taken(member) => self.room.name_of(member),
            Place::Open if self.is_champions => "Champion".to_owned(),
            Place::Bye => "no opponent".to_owned(),
            Place::Open => return,
        };
        let (mut words, size) = (rect.shrink2(vec2(4.0, 0.0)), if rect.height() > 24.0 { 14.0 } else { 12.0 });
        if let Some(live) = live {
            let cores = painter.text(words.right_center(), Align2::RIGHT_CENTER, live.cores[side], bold(size), colour);
            words.max.x = cores.left() - 3.0;
        }
        let font = if holder == Place::Bye { regular(12.0) } else { bold(size) };
        let job = LayoutJob::simple_singleline(name.clone(), font, colour);
        let galley = painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(words.width()), ..job });
        painter.galley(words.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
        ui.describe(rect, &name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plan_has_the_round_in_play_and_no_two_boxes_overlap() {
        for (players, columns, rows) in
            [2, 3, 9, 33, 64].into_iter().flat_map(|n| [(n, 1, 99), (n, 2, 2), (n, 4, 31), (n, 7, 32)])
        {
            let mut bracket = Bracket::new(&Vec::from_iter((0..players).map(MemberId)));
            while let Some((pairing, _)) = Vec::from_iter(bracket.undecided()).first().copied() {
                let (plan, room) =
                    (Plan::new(&bracket, columns, rows), Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 900.0)));
                assert!((plan.first_round..plan.first_round + plan.columns).contains(&bracket.round_of(pairing)));
                let numbers = |column| (0..(plan.rows * plan.stacks) >> column).map(move |number| (column, number));
                let boxes: Vec<_> =
                    (0..plan.columns).flat_map(numbers).map(|(column, n)| plan.box_of(column, n, room)).collect();
                assert!(boxes.iter().all(
                    |it| room.contains_rect(*it) && boxes.iter().filter(|other| other.intersects(*it)).count() == 1
                ));
                bracket.decide(pairing, Side::Left);
            }
        }
    }
}
