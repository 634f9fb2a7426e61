//! The match's timeline, and what can be done from any moment of it.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Painter, RichText, Ui};

use super::track::{LEGEND, Track};
use crate::{
    duel::Side,
    game::{
        scenes::duel::{
            DUEL,
            commands::MatchCommand,
            matches::{Match, Shown, Story},
        },
        shell::{
            clock::{FASTER, SLOWER},
            links::share_button,
            menus::{settings::scene_switches, tools::OWN_BAR_HEIGHT, transport::more_tools},
            prelude::*,
            scene::SAVE,
            ui::timeline::timeline,
        },
    },
    text::grouped,
};

/// A live match's timeline has room for this many generations at first, and grows by as many at a time.
const SPAN_STEP: u32 = 1500;

pub fn show(
    mut screen: Screen,
    game: Shown,
    story: Shown<Option<&Story>>,
    clock: Res<Clock>,
    mut settings: ResMut<Settings>,
) {
    let mut draft = *settings;
    let height = if screen.context().is_small() { 0.0 } else { OWN_BAR_HEIGHT };
    screen.bottom_bar("timeline", height, |ui, actions| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.at_right(|ui| {
            if ui.is_small() {
                more_tools(ui, actions, DUEL, &draft, |ui, actions| show_buttons(ui, actions, &game));
                share_button(ui, actions, "");
                ui.drop_down(icon::METRONOME, &clock.speed_label(), "Change the speed", |ui| {
                    ui.action(actions, icon::PLUS, "Faster", &FASTER);
                    ui.action(actions, icon::MINUS, "Slower", &SLOWER);
                });
            } else {
                ui.drop_down(icon::GEAR, "Options", "Help with aiming and blocking", |ui| {
                    scene_switches(ui, DUEL, &mut draft)
                });
                share_button(ui, actions, "");
                show_buttons(ui, actions, &game);
            }
            let length = game.timeline().length();
            let span =
                if game.timeline().verdict().is_some() { length } else { (length + 1).next_multiple_of(SPAN_STEP) };
            let now: u64 = game.generation().min(length).into();
            let place = format!("Generation {}\nSeed {}", grouped(now), game.setup().seed);
            if !ui.is_upright() {
                ui.add_sized([112.0, 36.0], Label::new(RichText::new(place).font(regular(12.0)).weak()));
            }
            let marks = |painter: &Painter, rect| Track { painter, rect, span }.paint(&game, *story);
            if let Some(generation) = timeline(ui, 0..=length.into(), span.into(), now, LEGEND, marks) {
                actions.trigger(MatchCommand::Seek(generation as u32));
                actions.trigger(ClockCommand::Stop);
            }
        });
    });
    settings.set_if_neq(draft);
}

fn show_buttons(ui: &mut Ui, actions: &mut Actions, game: &Match) {
    ui.action(actions, icon::FLOPPY_DISK, "", &SAVE);
    if ui.tool(icon::DOTS_NINE, "Open in Life", false, "Copy this position to the Life scene").clicked() {
        actions.trigger(MatchCommand::OpenInLife);
    }
    for side in [Side::Right, Side::Left] {
        let label = format!("Take over {}", ui.palette().team_names[side]);
        let refusal = game.can_take_over(side).err();
        let tip = refusal.unwrap_or("Play this side from the moment on show. What came after is left behind");
        if ui.add_enabled_ui(refusal.is_none(), |ui| ui.plain_button(&label, tip)).inner.clicked() {
            actions.trigger(MatchCommand::TakeOver(side));
        }
    }
}
