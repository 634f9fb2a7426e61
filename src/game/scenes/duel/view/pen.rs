//! The pen for the duel's board, which knows the position.

use std::ops::Deref;

use bevy_egui::egui::{Color32, Rect};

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

impl Pen<'_> {
    pub fn piece(&self, side: Side, action: Move, colour: Color32) {
        self.fill(self.position.placement(side, action).into_iter().flat_map(Placement::cells), colour);
    }

    pub fn whole(&self) -> Area {
        self.position.arena().board()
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
