//! A forecast on the board: its words, its ghost, and the strip of every row's prospect.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, StrokeKind, TextFormat, lerp, text::LayoutJob, vec2};

use super::pen::{Pen, homewards};
use crate::{
    duel::{Consequence, Forecast, Ghost, Move, Prospect, Side},
    game::{
        scenes::duel::words::{Words, prospect_name},
        shell::{prelude::*, ui::painting::boxed, view::Turn},
    },
    life::Area,
    pieces::Placement,
};

/// The strip starts this many cells in front of a new ship's nose.
const STRIP_GAP: i64 = 3;
const LONGEST_BAR: f32 = 10.0;
/// The seconds in which a ghost hurries through its flight, and for which it rests at its end.
const GHOST_FLIGHT_TIME: f32 = 0.6;
const REST_TIME: f32 = 0.7;
/// A ghost's speed after its flight, in generations a second.
const GHOST_SPEED: f32 = 50.0;
const MOST_LINES: usize = 3;
/// The points that the strip's key needs as a column.
const KEY_WIDTH: f32 = 120.0;

fn prospect_colour(prospect: Prospect, palette: &Palette, side: Side) -> Color32 {
    match prospect {
        Prospect::CoreHit => palette.accent,
        Prospect::Drain => palette.teams[side],
        Prospect::Defence => palette.text,
        Prospect::Backfire => palette.warning,
        Prospect::Little | Prospect::Unplayable => palette.faint,
    }
}

/// Returns a bar's lengths in cells. A core's bar is a long track that is filled as far as its chance, the others are short, and what
/// backfires points home. So the strip can be read without its colours.
fn track_and_fill(forecast: &Forecast) -> (f32, f32) {
    let concerns_a_core =
        matches!(forecast.consequences.first(), Some(Consequence::CoreFalls { .. } | Consequence::CoreStands { .. }));
    let fill = match forecast.prospect {
        Prospect::Little | Prospect::Unplayable => 0.6,
        Prospect::Backfire => lerp(-1.2..=-2.4, forecast.strength),
        _ if concerns_a_core => return (LONGEST_BAR, LONGEST_BAR * forecast.strength),
        _ => lerp(1.0..=5.0, forecast.strength),
    };
    (fill, fill)
}

impl Pen<'_> {
    pub fn strip(&self, side: Side, rows: &[(i64, Forecast)], aimed_row: i64) {
        let depth = self.position.base(side).spec.launch_depth + STRIP_GAP;
        for (row, forecast) in rows.iter().filter(|(_, forecast)| forecast.prospect != Prospect::Unplayable) {
            let start = self.view.screen_rect(self.position.base(side).area(depth..=depth, *row..=*row)).center();
            let (turn, cell) = (self.view.turn(), self.view.zoom() as f32);
            let (outwards, half_row) =
                (turn.apply(-homewards(side).to_sign()) * cell, turn.apply(vec2(0.0, (cell / 2.0 - 0.5).max(0.5))));
            let bar = |cells: f32| Rect::from_two_pos(start - half_row, start + outwards * cells + half_row);
            let opacity = match forecast.prospect {
                _ if *row == aimed_row => 1.0,
                Prospect::Little => 0.35,
                _ => 0.8,
            };
            let (colour, (track, fill)) =
                (prospect_colour(forecast.prospect, self.palette, side), track_and_fill(forecast));
            if track != fill {
                self.ui.painter().rect_filled(bar(track), 1, self.palette.faded(colour, 0.22 * opacity));
            }
            let colour = self.palette.faded(colour, opacity);
            if forecast.prospect == Prospect::Defence {
                self.ui.painter().rect_stroke(bar(fill), 0, (1.0, colour), StrokeKind::Inside);
            } else {
                self.ui.painter().rect_filled(bar(fill), 1, colour);
            }
            self.describe(bar(fill), prospect_name(forecast.prospect));
        }
    }

    /// Draws a ghost as it is after `age` seconds. With no age, it shows all at once where the outcome reaches.
    pub fn ghost(&self, side: Side, ghost: &Ghost, colour: Color32, age: Option<f32>) {
        let team = self.palette.teams[side];
        self.fill(ghost.path.cells_in(self.whole()), self.palette.faded(team, 0.13));
        self.fill(
            ghost.blast.cells_in(self.whole()),
            self.palette.faded(colour, if age.is_some() { 0.07 } else { 0.16 }),
        );
        if let Some(frame) = age.and_then(|age| ghost.frames.get(frame_at(ghost, age))) {
            self.fill(frame.bystanders.cells_in(self.whole()), self.palette.faded(self.palette.faint, 0.22));
            self.fill(frame.caused.cells_in(self.whole()), self.palette.faded(self.palette.text, 0.7));
        }
        if let Some(impact) = ghost.impact {
            self.ring(Area::around(impact, 3), self.palette.faded(colour, 0.7));
        }
    }

    /// Draws a forecast's ghost, and rings each core that it concerns.
    pub fn outcome(&self, side: Side, forecast: &Forecast, ghost: &Ghost, age: Option<f32>) {
        let colour = prospect_colour(forecast.prospect, self.palette, side);
        self.ghost(side, ghost, colour, age);
        for consequence in &forecast.consequences {
            if let Consequence::CoreFalls { side: owner, core, .. } | Consequence::CoreStands { side: owner, core, .. } =
                *consequence
                && let Some((core, _)) = self.position.cores(owner).nth(core)
            {
                self.ring(core.grown(5), colour);
            }
        }
    }

    /// Writes a forecast beside the piece, and out of its way.
    pub fn forecast(&self, side: Side, action: Move, forecast: &Forecast, words: &Words) {
        let mut job = LayoutJob::default();
        let mut write = |line: &str, font, colour| {
            let break_before = if job.is_empty() { "" } else { "\n" };
            job.append(&format!("{break_before}{line}"), 0.0, TextFormat::simple(font, colour));
        };
        if let Some(heading) = words.whose(action) {
            write(&heading.to_uppercase(), bold(12.0), self.palette.teams[side]);
        }
        let colour = match forecast.prospect {
            Prospect::Little => self.palette.text,
            prospect => prospect_colour(prospect, self.palette, side),
        };
        for (index, line) in words.forecast(action, forecast).iter().take(MOST_LINES).enumerate() {
            let (font, colour) = if index == 0 { (bold(14.0), colour) } else { (regular(12.5), self.palette.text) };
            write(line, font, colour);
        }

        let Some(Placement { anchor: piece, .. }) = self.position.placement(side, action) else { return };
        // Two people's forecasts would meet in the middle, so each lies towards its own side.
        let (ahead, towards) = match action {
            _ if words.whose(action).is_some() => (0, side),
            Move::Fire(_) => (STRIP_GAP + LONGEST_BAR as i64 + 1, side.enemy()),
            Move::Block(_) | Move::Purge(_) => (4, side.enemy()),
        };
        let depth = self.position.base(side).column(piece.x) + ahead;
        let rows = self.position.base(side).area(depth..=depth, piece.y - 5..=piece.y + 5);
        let has_room_above =
            self.view.turn() == Turn::None && self.view.screen_rect(rows).top() - self.ui.clip_rect().top() > 100.0;
        let point = if has_room_above { Align2::CENTER_TOP } else { self.inwards(rows) };
        let (at, anchor) =
            self.place(rows, point, Align2([homewards(towards).flip().x(), point.flip().y()]), vec2(0.0, 0.0));
        if self.view.turn() != Turn::None {
            // The words keep to one side of the piece's way.
            job.wrap.max_width = self.ui.clip_rect().width() * 0.4;
        }
        let (text, border) =
            (job.text.clone(), if words.whose(action).is_some() { self.palette.teams[side] } else { colour });
        self.describe(boxed(self.ui.painter(), at, anchor, job, border), &text);
    }

    /// Stands in for the strip. On a slow machine, and in a browser, working it out can take seconds.
    pub fn strip_to_come(&self) {
        const TEXT: &str = "Rating every row…";
        let job = LayoutJob::single_section(TEXT.to_owned(), TextFormat::simple(regular(12.0), self.palette.faint));
        self.describe(boxed(self.ui.painter(), self.foot(), Align2::CENTER_BOTTOM, job, self.palette.line), TEXT);
    }

    /// Says what the strip's colours mean: beside the board where there is room, and otherwise along its foot.
    /// A small board has room for neither.
    pub fn strip_key(&self, side: Side) {
        if self.ui.is_small() {
            return;
        }
        let board = self.board_in_view();
        let (separator, at, anchor) = match side {
            _ if self.ui.clip_rect().width() - board.width() < 2.0 * KEY_WIDTH => {
                ("    ", self.foot(), Align2::CENTER_BOTTOM)
            }
            Side::Left => ("\n", board.left_bottom() - vec2(8.0, 0.0), Align2::RIGHT_BOTTOM),
            Side::Right => ("\n", board.right_bottom() + vec2(8.0, 0.0), Align2::LEFT_BOTTOM),
        };
        let mut key = LayoutJob::default();
        for prospect in [Prospect::CoreHit, Prospect::Drain, Prospect::Defence, Prospect::Little, Prospect::Backfire] {
            let gap = if key.is_empty() { "" } else { separator };
            let swatch = if prospect == Prospect::Defence { '□' } else { '■' };
            let format = TextFormat::simple(regular(12.0), prospect_colour(prospect, self.palette, side));
            key.append(&format!("{gap}{swatch} {}", prospect_name(prospect)), 0.0, format);
        }
        self.describe(boxed(self.ui.painter(), at, anchor, key, self.palette.line), "The strip's key");
    }

    fn foot(&self) -> Pos2 {
        self.board_in_view().center_bottom() + vec2(0.0, 4.0)
    }
}

fn frame_at(ghost: &Ghost, age: f32) -> usize {
    let flight = ghost.flight.min(ghost.frames.len()) as f32;
    let flight_time = GHOST_FLIGHT_TIME.min(flight / GHOST_SPEED);
    let time = age % (flight_time + (ghost.frames.len() as f32 - flight) / GHOST_SPEED + REST_TIME);
    let frame =
        if time < flight_time { flight * time / flight_time } else { flight + (time - flight_time) * GHOST_SPEED };
    (frame as usize).min(ghost.frames.len().saturating_sub(1))
}
