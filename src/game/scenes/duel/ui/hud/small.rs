//! One side on a small screen: its name and what it holds in words, and its open hand.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align, TextFormat, text::LayoutJob};

use super::{half::Half, status::status};
use crate::{duel::Side, game::shell::prelude::*};

/// The widths that each ship of an open hand may have, and the least that the words need beside them.
const CARD_WIDTHS: RangeInclusive<f32> = 26.0..=42.0;
const WORDS_WIDTH: f32 = 120.0;
/// With this much room beside its name, the words say what the side is doing too.
const STATUS_WIDTH: f32 = 104.0;

impl Half<'_, '_, '_> {
    pub fn show_small(&self, insets: RangeInclusive<f32>, is_favourite: bool, age: u32) {
        let ((start, mut end), palette) = (insets.into_inner(), self.palette);
        let (name, team) = (self.name(is_favourite), palette.teams[self.side]);
        let name_width = self.ui.painter().layout_no_wrap(name.clone(), bold(14.0), team).size().x.ceil() + 1.0;
        let ships = self.game.position().ships(self.side).count() as f32;
        let pitch = ((end - start - WORDS_WIDTH.max(name_width)) / ships).min(*CARD_WIDTHS.end());
        if pitch >= *CARD_WIDTHS.start() && !self.game.setup().players[self.side].is_local() {
            self.hand(end - pitch * ships + 3.0, end + 3.0, age);
            end -= pitch * ships;
        }
        let room = self.rect(start, end - start, 0.0, self.bar.height());
        let mut words = LayoutJob::simple(name, bold(14.0), team, room.width());
        if room.width() >= name_width + STATUS_WIDTH {
            let (status, stands_out) = status(self.game, self.side, false);
            words.append(
                status,
                6.0,
                TextFormat::simple(regular(12.0), if stands_out { palette.warning } else { palette.faint }),
            );
        }
        words.append(
            &format!("\n{}", self.stocks_in_words(room)),
            0.0,
            TextFormat::simple(regular(12.0), palette.text),
        );
        words.halign = if self.side == Side::Left { Align::Min } else { Align::Max };
        let (x, words) =
            (if self.side == Side::Left { room.left() } else { room.right() }, self.ui.painter().layout_job(words));
        self.ui.painter().galley((x, room.center().y - words.size().y / 2.0).into(), words, palette.text);
    }
}
