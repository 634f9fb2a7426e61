//! The pen for the duel's board, which knows the position.

use std::ops::Deref;

use bevy_egui::egui::{Align, Align2, Color32, Pos2, Rect};

use crate::{
    duel::{Move, Position, Side},
    game::shell::ui::pen::BoardPen,
    life::Area,
    pieces::Placement,
};

pub struct Pen<'a> {
    pub board: BoardPen<'a>,
    pub position: &'a Position,
}

/// The way towards a side's own edge of the board.
pub fn homewards(side: Side) -> Align2 {
    if side == Side::Left { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER }
}

impl Pen<'_> {
    pub fn piece(&self, side: Side, action: Move, colour: Color32) {
        self.fill(self.position.placement(side, action).into_iter().flat_map(Placement::cells), colour);
    }

    pub fn whole(&self) -> Area {
        self.position.arena().board()
    }

    /// The way across the rows from an area towards the middle of the board, where there is room for words.
    pub fn inwards(&self, area: Area) -> Align2 {
        if area.centre().y < self.whole().height / 2 { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP }
    }

    /// Returns a place for words behind a side's innermost danger line, at one `end` of it.
    pub fn behind_line(&self, side: Side, end: Align) -> (Pos2, Align2) {
        let anchor = Align2([homewards(side).flip().x(), end]);
        self.place(
            self.position.base(side).danger_lines[0],
            Align2([Align::Center, end]),
            anchor,
            -5.0 * anchor.to_sign(),
        )
    }

    /// As much of the board as is on screen.
    pub fn board_in_view(&self) -> Rect {
        self.view.screen_rect(self.whole()).intersect(self.ui.clip_rect().shrink(3.0))
    }
}

impl<'a> Deref for Pen<'a> {
    type Target = BoardPen<'a>;

    fn deref(&self) -> &BoardPen<'a> {
        &self.board
    }
}
