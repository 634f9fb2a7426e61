//! The face of a ship's card, which is the same in a hand and where a fleet is chosen.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use super::words::card_name;
use crate::{
    campaign::PERSON,
    duel::{Arena, Card, Side},
    game::shell::{
        prelude::*,
        ui::painting::{fitted, paint_cells},
    },
    life::{Area, Cell},
    pieces::{Piece, Placement},
    text::capitalised,
};

/// With this many points under its name, a card has room for a line under its price.
const ROOM_FOR_NOTE: f32 = 31.0;
/// The width of a price, and the least that a picture needs.
const PRICE_WIDTH: f32 = 36.0;
const PICTURE_WIDTH: f32 = 44.0;
/// A small face that is narrower than this has no room for a name, even in small letters.
const NAMED_WIDTH: f32 = 42.0;
const NARROW: f32 = 94.0;
/// The top right corner is left free, for a key's name or a tick.
const CORNER_WIDTH: f32 = 16.0;

pub struct ShipFace<'a> {
    pub ship: Piece,
    pub side: Side,
    pub flipped: bool,
    /// `None` where ships are free.
    pub price: Option<u32>,
    /// What is written at the foot.
    pub note: &'a str,
    /// The generation that its picture shows.
    pub age: u32,
    pub is_dimmed: bool,
}

impl ShipFace<'_> {
    /// A person's ship outside a match, with no price or note.
    pub fn plain(ship: Piece, age: u32) -> Self {
        Self { ship, side: PERSON, flipped: false, price: None, note: "", age, is_dimmed: false }
    }

    /// Adds it as a card that goes into a fleet, or comes out.
    pub fn show_choice(&self, ui: &mut Ui, size: Vec2, is_chosen: bool) -> Response {
        let name = capitalised(&card_name(Card::Ship(self.ship)));
        let response = tile(ui, size, is_chosen).named(&if is_chosen { format!("{name}, chosen") } else { name });
        self.paint(ui.painter(), response.rect);
        if is_chosen {
            let corner = response.rect.right_top() + vec2(-5.0, 5.0);
            ui.painter().text(corner, Align2::RIGHT_TOP, icon::CHECK, icons_font(13.0), ui.palette().accent);
        }
        response
    }

    pub fn paint(&self, painter: &Painter, card: Rect) {
        // A narrow card has no key or tick, and little margin.
        let (margin, corner) = if card.width() < NARROW { (4.0, 0.0) } else { (7.0, CORNER_WIDTH) };
        let (palette, inside) = (painter.ctx().palette(), card.shrink2(vec2(margin, 4.0)));
        let dimmed = |colour| if self.is_dimmed { palette.faded(colour, 0.55) } else { colour };
        let (name, beside_key) = (capitalised(self.ship.name()), inside.with_max_x(inside.right() - corner));
        let title = fitted(painter, beside_key, Align2::LEFT_TOP, &name, bold(13.5), dimmed(palette.text));
        let (mut words, mut words_end) = (inside.with_min_y(title.bottom()), title.right());
        if words.height() >= ROOM_FOR_NOTE {
            // On a small screen a note that is too long loses its second part.
            let is_long =
                || painter.layout_no_wrap(self.note.to_owned(), regular(12.0), palette.faint).size().x > inside.width();
            let note = self
                .note
                .split_once(',')
                .filter(|_| painter.ctx().is_small() && is_long())
                .map_or(self.note, |(duty, _)| duty);
            let note = fitted(painter, inside, Align2::LEFT_BOTTOM, note, regular(12.0), palette.faint);
            words.set_bottom(note.top());
            words_end = words_end.max(note.right());
        }
        if let Some(price) = self.price {
            paint_price(painter, words.left_center(), price, dimmed(palette.warning), dimmed(palette.text));
        }
        // Long words leave the picture only the room between them.
        let beside = inside.with_min_x(words_end + 3.0).with_max_x(beside_key.right());
        let picture =
            if beside.width() >= PICTURE_WIDTH { beside } else { words.with_min_x(words.left() + PRICE_WIDTH) };
        self.paint_picture(painter, picture, dimmed(palette.teams[self.side]));
    }

    /// Paints only the picture, the price and the name, for where there is little room.
    pub fn paint_small(&self, painter: &Painter, card: Rect) {
        let palette = painter.ctx().palette();
        let dimmed = |colour| if self.is_dimmed { palette.faded(colour, 0.65) } else { colour };
        let (mut picture, name) = (card, capitalised(self.ship.name()));
        let whole_width = || painter.layout_no_wrap(name.clone(), regular(12.0), palette.text).size().x;
        if card.width() >= if painter.ctx().is_small() { whole_width().max(NAMED_WIDTH) } else { NAMED_WIDTH } {
            picture.set_bottom(
                fitted(painter, card, Align2::CENTER_BOTTOM, &name, regular(12.0), dimmed(palette.text)).top(),
            );
        }
        if let Some(price) = self.price {
            let price = painter.text(card.left_top(), Align2::LEFT_TOP, price, bold(12.0), dimmed(palette.warning));
            picture.set_left(price.right() + 1.5);
        }
        self.paint_picture(painter, picture, dimmed(palette.teams[self.side]));
    }

    pub fn paint_picture(&self, painter: &Painter, room: Rect, colour: Color32) {
        let phases = self.ship.phases();
        let facing =
            Placement { mirrored: self.side == Side::Right, flipped: self.flipped, ..self.ship.at(Cell::default()) };
        let corners =
            [phases.frame.corner(), phases.frame.corner() + Cell::new(phases.frame.width - 1, phases.frame.height - 1)];
        let cells = phases.pictures[self.age as usize % phases.pictures.len()].iter().map(|&cell| facing.carry(cell));
        paint_cells(painter, room, Area::round(corners.map(|corner| facing.carry(corner))), cells, colour);
    }
}

/// Lists the ships that a side's fleet may hold, with their prices, by duty and then by price.
pub fn ships_by_duty(arena: &Arena, side: Side) -> Vec<(Piece, u32)> {
    let price = |ship| arena.base(side).offer(ship).map_or(0, |offer| offer.price);
    let mut ships: Vec<_> = arena.fleet_choices(side).map(|ship| (ship, price(ship))).collect();
    ships.sort_by_key(|&(ship, price)| (ship.spec().duty as u8, price));
    ships
}

/// Adds a blank card that can be chosen.
pub fn tile(ui: &mut Ui, size: Vec2, is_chosen: bool) -> Response {
    let ((rect, response), palette) = (ui.allocate_exact_size(size, Sense::click()), ui.palette());
    let fill = if response.hovered() { palette.hovered } else { palette.raised };
    let (fill, border) = if is_chosen { (ui.visuals().selection.bg_fill, palette.accent) } else { (fill, fill) };
    let border = if response.has_focus() { palette.text } else { border };
    ui.painter().rect(rect, 7, fill, (1.5, border), StrokeKind::Inside);
    response
}

/// The generation that a picture shows during a match, so that it stops when the match does.
pub fn age_in_match(generation: u32, settings: &Settings) -> u32 {
    if settings.reduced_motion { 0 } else { generation / 2 }
}

/// The generation that a picture shows before a match, after some seconds.
pub fn age_before_match(seconds: f32, settings: &Settings) -> u32 {
    const GENERATIONS_A_SECOND: f32 = 7.0;
    if settings.reduced_motion { 0 } else { (seconds * GENERATIONS_A_SECOND) as u32 }
}

pub fn paint_price(painter: &Painter, at: Pos2, price: u32, bolt: Color32, figure: Color32) {
    let bolt = painter.text(at, Align2::LEFT_CENTER, icon::LIGHTNING, icons_font(13.0), bolt);
    painter.text(bolt.right_center() + vec2(2.0, 0.0), Align2::LEFT_CENTER, price, bold(15.0), figure);
}
