//! Words on the board about ships: their names, what an aimed one would meet, and the feats that were done to them.

use bevy_egui::egui::Align2;

use super::pen::Pen;
use crate::{
    duel::{Feat, Flight, Ghost, Shot, Side},
    game::{
        scenes::duel::commentary::praise,
        shell::ui::painting::{tag, write},
    },
    life::Area,
    text::capitalised,
};

/// The rows that a ship's name needs above it.
const NAME_ROWS: i64 = 4;
/// The generations for which a feat's words stay on the board.
const PRAISE_TIME: u32 = 45;

impl Pen<'_> {
    /// Says what the aimed ship would meet first. It does not say what comes of that.
    pub fn first_collision(&self, side: Side, shot: Shot, ghost: &Ghost) {
        let (position, launch) = (self.position, self.position.base(side).launch(shot).bounds());
        // An impact is given as the ship's nose, but the ship may be hit anywhere across its width.
        let is_hit = |area: Area| ghost.impact.is_some_and(|nose| area.grown(launch.height / 2 + 3).contains(nose));
        let is_in_the_way = |flight: &Flight| is_hit(flight.body_at(position.generation() + ghost.flight as u32));
        let text = match (ghost.impact, position.flights().find(is_in_the_way)) {
            (None, _) => "Reaches their line".to_owned(),
            (_, Some(flight)) if flight.launch.side == side => format!("Runs into your {} ship", flight.ship().name()),
            (_, Some(flight)) => format!("Meets the {} ship", flight.ship().name()),
            _ if position.standing_cores(side.enemy()).any(is_hit) => "Flies at a core".to_owned(),
            (Some(nose), _) if position.base(side.enemy()).zone().contains(nose) => "Gets into their zone".to_owned(),
            _ => "Hits debris".to_owned(),
        };
        // The words go behind the ship, where they hide neither it nor its way.
        let ship = self.view.screen_rect(launch.grown(9));
        let (at, anchor) = match side {
            Side::Left => (ship.left_center(), Align2::RIGHT_CENTER),
            Side::Right => (ship.right_center(), Align2::LEFT_CENTER),
        };
        self.describe(tag(self.ui.painter(), at, anchor, &text, self.palette.text), &text);
    }

    /// Names each ship that is more than a light one, with its price.
    pub fn ship_names(&self) {
        for flight in self.position.flights().filter(|flight| flight.ship().is_dangerous()) {
            let (side, ship) = (flight.launch.side, flight.ship());
            let text = format!("{} ({})", capitalised(ship.name()), self.position.price(side, ship));
            // The launch's rows are used, so that the name does not bob as the ship changes shape.
            let rows = Area { x: flight.body.x, width: flight.body.width, ..flight.launch.bounds }.grown(2);
            let place = self.view.screen_rect(rows);
            let (at, anchor) = match rows.y >= NAME_ROWS {
                true => (place.center_top(), Align2::CENTER_BOTTOM),
                false => (place.center_bottom(), Align2::CENTER_TOP),
            };
            write(self.ui.painter(), at, anchor, &text, self.palette.teams[side]);
        }
    }

    /// Writes each fresh feat where it was done. `feats` end with the latest that is known.
    pub fn feats(&self, feats: &[Feat], is_opponent: impl Fn(Side) -> bool) {
        let now = self.position.generation();
        for feat in feats.iter().rev().take_while(|feat| now - feat.generation < PRAISE_TIME) {
            let is_praised = feat.deed.is_good() && !is_opponent(feat.side);
            let colour = if is_praised { self.palette.accent } else { self.palette.teams[feat.side] };
            self.tag_above(feat.at.grown(1), &praise(feat.deed), colour);
        }
    }
}
