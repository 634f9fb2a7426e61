//! The part of the result card that is the knockout's.

use bevy_egui::egui::{Label, Response, RichText, Ui};

use crate::game::scenes::duel::ui::{bracket, main_button::is_pressed};
use crate::{
    duel::Side,
    game::{
        scenes::duel::{channel::KnockoutMatch, commands::MatchCommand, progress::Picks},
        shell::{prelude::*, scene::RESET},
    },
};

/// Says what a result means for the knockout and for the viewer's picks.
pub fn show_news(ui: &mut Ui, game: &KnockoutMatch, winner: Side, picks: &Picks) {
    let (KnockoutMatch { knockout, favourite }, palette) = (game, ui.palette());
    if knockout.is_final() {
        let champion = format!("{} is the champion", knockout.players()[winner].display_name());
        ui.horizontal(|ui| {
            ui.label(RichText::new(icon::TROPHY).font(icons_font(44.0)).color(palette.warning));
            let champion = RichText::new(champion).font(bold(if ui.is_small() { 20.0 } else { 34.0 }));
            ui.add(Label::new(champion.color(palette.warning)).wrap());
        });
        bracket::show(ui, knockout, Some(winner));
    }
    if let Some((favourite, tally)) = favourite.zip(picks.tally()) {
        let (news, colour) =
            if favourite == winner { ("You called it", palette.accent) } else { ("Your pick lost", palette.text) };
        ui.label(RichText::new(format!("{news}. {tally}.")).font(bold(15.0)).color(colour));
    }
}

/// Returns the main button.
pub fn what_next(ui: &mut Ui, actions: &mut Actions, KnockoutMatch { knockout, .. }: &KnockoutMatch) -> Response {
    let next = ui.primary(if knockout.is_final() { "New knockout" } else { "Next match" }, "Go on now");
    if is_pressed(&next, actions) {
        actions.trigger(MatchCommand::Next);
    }
    if ui.tool(icon::ARROW_COUNTER_CLOCKWISE, "Watch again", false, ("From its start", &RESET)).clicked() {
        actions.run(&RESET);
    }
    next
}
