//! A person's piece on the board, the orders that wait, and the ships that are coming.

use bevy_egui::egui::{Align, Align2, StrokeKind, TextFormat, text::LayoutJob, vec2};

use super::pen::Pen;
use crate::{
    duel::{Flight, Move, Refusal, Shot, Side, Threat, judge, may_play, obstacles},
    game::{
        scenes::duel::{matches::Orders, person::Complaint, words::Words},
        shell::{pointer::by_device, prelude::*, ui::painting::boxed},
    },
    life::Area,
};

impl Pen<'_> {
    pub fn aim(&self, side: Side, action: Move) {
        let (team, base) = (self.palette.teams[side], self.position.base(side));
        match action {
            Move::Block(_) => self.outline(base.zone(), self.palette.faded(team, 0.5)),
            Move::Purge(centre) => return self.purge(side, centre),
            Move::Fire(shot) => {
                let row = base.area(base.nose_depth(shot.ship) + 2..=self.whole().width - 1, shot.row..=shot.row);
                self.line_along(
                    row,
                    Align::Center,
                    self.palette.faded(team, if self.ui.is_small() { 0.6 } else { 0.25 }),
                );
            }
        }
        let ruling = judge(self.position, side, action);
        self.piece(side, action, self.palette.faded(self.palette.text, if ruling.is_ok() { 0.85 } else { 0.35 }));
        if self.ui.is_small() {
            self.outline(self.position.bounds(side, action).grown(2), self.palette.faded(self.palette.text, 0.6));
        }
        if let (Move::Fire(shot), Err(Refusal::Contact | Refusal::PadOccupied)) = (action, ruling) {
            self.obstacles(side, shot);
        }
    }

    /// Draws the banner that says what to do while the match is held, or else slowed. A small board has no room for it.
    pub fn held(&self, side: Side, action: Move, is_stopped: bool) {
        let (painter, palette) = (self.ui.painter(), self.palette);
        if self.ui.is_small() {
            return;
        }
        let board = self.board_in_view();
        let mut banner = LayoutJob::default();
        let state = if is_stopped { "Held" } else { "Slowed" };
        banner.append(&state.to_uppercase(), 0.0, TextFormat::simple(bold(12.5), palette.accent));
        let hint = |mouse, finger| by_device(painter.ctx(), mouse, finger);
        let by_finger =
            if self.position.arena().has_fleets() { "Tap, or drag and let go" } else { "Tap or drag to aim" };
        let hint = match action {
            _ if may_play(self.position, side, action.card()).is_err() => hint(
                "Space runs the match until this can be played",
                "Run lets the match go on until this can be played",
            ),
            Move::Fire(_) => hint("Click or Enter fires. Esc puts it back", by_finger),
            Move::Block(_) => hint("Click or Enter places it. Esc puts it back", by_finger),
            Move::Purge(_) => hint("Click or Enter purges. Esc puts it back", by_finger),
        };
        banner.append(hint, 10.0, TextFormat::simple(regular(12.5), palette.text));
        // It keeps away from the rows that are being aimed at, unless the strip's key may be at the foot.
        let is_aimed_high = self.position.bounds(side, action).centre().y < self.whole().height / 4;
        let (at, anchor) = match is_aimed_high && self.position.arena().has_fleets() {
            true => (board.center_bottom() + vec2(0.0, 4.0), Align2::CENTER_BOTTOM),
            false => (board.center_top() - vec2(0.0, 4.0), Align2::CENTER_TOP),
        };
        self.describe(boxed(painter, at, anchor, banner, palette.accent), &format!("{state}. {hint}"));
    }

    pub fn held_frame(&self) {
        self.ui.painter().rect_stroke(self.board_in_view(), 3, (2.5, self.palette.accent), StrokeKind::Outside);
    }

    /// Says why the piece in hand cannot be played yet.
    pub fn waiting(&self, side: Side, action: Move) {
        if let Err(refusal) = may_play(self.position, side, action.card()) {
            let piece = self.position.bounds(side, action);
            self.tag_below(piece.grown(1), &format!("Not yet: {refusal}"), self.palette.faint);
        }
    }

    pub fn orders(&self, side: Side, orders: &Orders, words: &Words) {
        let team = self.palette.teams[side];
        if let Some(block) = orders.placing {
            self.piece(side, block, self.palette.faded(team, 0.7));
        }
        let Some(shot) = orders.armed else { return };
        self.piece(side, Move::Fire(shot), self.palette.faded(team, 0.7));
        if let Err(refusal) = judge(self.position, side, Move::Fire(shot)) {
            let pad = self.position.base(side).pad(shot);
            self.outline(pad, team);
            self.obstacles(side, shot);
            self.tag_below(pad, &words.addressed(&format!("Armed, but {refusal}")), team);
        }
    }

    pub fn complaint(&self, complaint: &Complaint, words: &Words) {
        self.tag_below(Area::around(complaint.at, 3), &words.addressed(&complaint.text), self.palette.warning);
    }

    pub fn threat(&self, incoming: &Flight, threat: &Threat, words: &Words) {
        self.outline(incoming.body.grown(2), self.palette.warning);
        self.tag_below(incoming.body.grown(2), &words.threat(threat), self.palette.warning);
    }

    fn obstacles(&self, side: Side, shot: Shot) {
        obstacles(self.position, side, shot).for_each(|cell| self.outline(Area::around(cell, 0), self.palette.warning));
    }
}
