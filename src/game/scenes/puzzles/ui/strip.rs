//! The strip under a level: the one button that runs it, and its timeline.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, pos2};

use crate::{
    game::{
        scenes::puzzles::{
            PUZZLES,
            actions::{PlaybackCommand, RUN_OR_PLAN},
            goal_style::colour_of,
            state::Playback,
        },
        shell::{
            clock::{FASTER, SLOWER},
            menus::transport::{menu_button, more_tools},
            prelude::*,
            ui::timeline::timeline,
        },
    },
    text::grouped,
};

pub fn show(mut screen: Screen, playback: Res<Playback>, scene: Res<State<Scene>>, settings: Res<Settings>) {
    let (run, now) = (playback.run(), playback.generation());
    screen.bottom_bar("run", 44.0, |ui, actions| {
        if ui.is_small() {
            ui.spacing_mut().item_spacing.x = 4.0;
            menu_button(ui, actions);
        }
        let button = match (**scene == PUZZLES, playback.is_planning()) {
            (true, true) => ui.primary("Try it", &RUN_OR_PLAN),
            (true, false) => ui.primary("Plan", &RUN_OR_PLAN),
            // These are plain buttons, because the editor's main button is Play it.
            (false, true) => ui.plain_button("Preview", ("Run it with no pieces", &RUN_OR_PLAN)),
            (false, false) => ui.plain_button("Edit again", &RUN_OR_PLAN),
        };
        if button.clicked() {
            actions.run(&RUN_OR_PLAN);
        }
        ui.at_right(|ui| {
            if ui.is_small() {
                more_tools(ui, actions, **scene, &settings, |ui, actions| {
                    ui.action(actions, icon::PLUS, "", &FASTER);
                    ui.action(actions, icon::MINUS, "", &SLOWER);
                });
            }
            let (between, width, size) = if ui.is_upright() { ("\n", 48.0, 12.0) } else { (" ", 92.0, 13.0) };
            let count = format!("{}{between}of {}", grouped(now), grouped(run.level.generations));
            if ui.available_width() > 2.0 * width + 10.0 {
                ui.add_sized([width, 30.0], Label::new(RichText::new(count).font(bold(size))))
                    .on_hover_text("The generation on show, and the one in which the run ends");
            }
            let (palette, length) = (ui.palette(), run.level.generations);
            let reactions = run.encounters.iter().map(|encounter| (encounter.generation, palette.accent));
            let hits = run.hits.iter().map(|&(goal, generation)| (generation, colour_of(goal.aim, palette)));
            let (range, tip) = (0..=run.end().into(), "Dots are reactions and hits.");
            let wanted = timeline(ui, range, length.into(), now.into(), tip, |painter, track| {
                for (generation, colour) in reactions.chain(hits) {
                    let x = track.left() + track.width() * generation.min(length) as f32 / length as f32;
                    painter.circle_filled(pos2(x, track.center().y), 3.5, colour);
                }
            });
            if let Some(generation) = wanted {
                actions.trigger(PlaybackCommand::Seek(generation as u32));
            }
        });
    });
}
