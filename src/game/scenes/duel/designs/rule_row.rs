//! A rule as a button, which lights up as the rule acts.

use bevy_egui::egui::{Atom, AtomExt, Button, Response, RichText, StrokeKind, Ui, vec2};

use super::Light;
use crate::{
    duel::{Side, design::Rule},
    game::shell::prelude::*,
};

/// `note` goes at its right end.
pub fn rule_row(ui: &mut Ui, (index, rule): (usize, &Rule), side: Side, light: Light, note: &str) -> Response {
    let (palette, sentence) = (ui.palette(), rule.to_string());
    let number = RichText::new((index + 1).to_string()).font(bold(13.0)).color(palette.teams[side]);
    let words = RichText::new(&sentence).font(regular(14.0)).atom_shrink(true);
    let button = Button::new((number, words, Atom::grow(), RichText::new(note).font(regular(12.0))));
    let button = match light {
        Light::Acted(brightness) => {
            button.fill(palette.raised.lerp_to_gamma(palette.teams[side], 0.15 + 0.4 * brightness))
        }
        Light::Off | Light::Waiting => button,
    };
    let response = ui.add(button.wrap().gap(8.0).min_size(vec2(ui.available_width(), ui.target(32.0))));
    if light != Light::Off {
        ui.painter().rect_stroke(response.rect, 6, (1.5, palette.teams[side]), StrokeKind::Inside);
    }
    response.named(&format!("Rule {}: {sentence}", index + 1))
}
