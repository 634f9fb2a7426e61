//! Draws over a board, in cells.

use bevy_egui::egui::{
    Align, Align2, Color32, Id, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::painting::tag;
use crate::{
    game::shell::prelude::*,
    life::{Area, Cell},
};

pub struct BoardPen<'a> {
    pub ui: Ui,
    pub view: &'a View,
    pub palette: &'static Palette,
}

impl<'a> BoardPen<'a> {
    pub fn new(screen: &mut Screen, name: &str, view: &'a View) -> Self {
        let ui = screen.over_board(name);
        Self { palette: ui.palette(), ui, view }
    }

    /// Returns a place for words that lie outside an area, `gap` points from the side or corner that is `towards`.
    /// That is as on the board, and turns with it.
    pub fn beside(&self, area: Area, towards: Align2, gap: f32) -> (Pos2, Align2) {
        self.place(area, towards, towards.flip(), gap * towards.to_sign())
    }

    /// Returns a place for words whose `anchor` is `nudge` from a `point` of an area. All three turn with the board.
    pub fn place(&self, area: Area, point: Align2, anchor: Align2, nudge: Vec2) -> (Pos2, Align2) {
        let turn = self.view.turn();
        let at = turn.apply_to_anchor(point).pos_in_rect(&self.view.screen_rect(area)) + turn.apply(nudge);
        (at, turn.apply_to_anchor(anchor))
    }

    /// Draws a line across an area, along its rows. `height` says whether at its top, middle or foot.
    pub fn line_along(&self, area: Area, height: Align, colour: Color32) {
        let ends = [Align::Min, Align::Max].map(|end| self.beside(area, Align2([end, height]), 0.0).0);
        self.ui.painter().line_segment(ends, (1.0, colour));
    }

    pub fn outline(&self, area: Area, colour: Color32) {
        self.ui.painter().rect_stroke(self.view.screen_rect(area), 2, (1.2, colour), StrokeKind::Outside);
    }

    pub fn ring(&self, area: Area, colour: Color32) {
        let rect = self.view.screen_rect(area);
        self.ui.painter().circle_stroke(rect.center(), rect.width() / 2.0, (1.5, colour));
    }

    pub fn fill(&self, cells: impl IntoIterator<Item = Cell>, colour: Color32) {
        let gap = if self.view.zoom() < 4.0 { 0.0 } else { 0.5 };
        for cell in cells {
            self.ui.painter().rect_filled(self.view.screen_rect(Area::around(cell, 0)).shrink(gap), 0, colour);
        }
    }

    pub fn tag_above(&self, area: Area, text: &str, colour: Color32) {
        let at = self.view.screen_rect(area).center_top() - vec2(0.0, 9.0);
        self.describe(tag(self.ui.painter(), at, Align2::CENTER_BOTTOM, text, colour), text);
    }

    /// Puts a tag towards the middle of the stage, with a line to the area. Use it where tags crowd.
    pub fn tag_beside(&self, area: Area, text: &str, colour: Color32) {
        let marked = self.view.screen_rect(area);
        let (from, way, anchor) = if marked.center().x < self.view.stage().center().x {
            (marked.right_center(), 1.0, Align2::LEFT_CENTER)
        } else {
            (marked.left_center(), -1.0, Align2::RIGHT_CENTER)
        };
        let rect = tag(self.ui.painter(), from + vec2(way * 70.0, 0.0), anchor, text, colour);
        self.ui.painter().line_segment([from, anchor.pos_in_rect(&rect)], (1.0, self.palette.faded(colour, 0.5)));
        self.describe(rect, text);
    }

    pub fn tag_below(&self, area: Area, text: &str, colour: Color32) {
        let at = self.view.screen_rect(area).center_bottom() + vec2(0.0, 5.0);
        self.describe(tag(self.ui.painter(), at, Align2::CENTER_TOP, text, colour), text);
    }

    /// Says what was painted somewhere, for screen readers and tests.
    pub fn describe(&self, rect: Rect, text: &str) {
        let id = Id::new((text, rect.min.x.to_bits(), rect.min.y.to_bits()));
        self.ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    }
}
