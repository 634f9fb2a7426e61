//! A puzzle's goals, its par, the hint, and the reactions that it brings: a panel, or on a small screen a drop-down.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, RichText, Ui, vec2};

use super::animation::animation;
use crate::{
    game::{
        scenes::puzzles::{
            actions::HINT,
            goal_style::{colour_of, icon_of},
            progress::Progress,
            state::{Attempt, NewCards, Playback},
        },
        shell::{
            prelude::*,
            ui::{layouts::scrolling, stars::paint_stars},
        },
    },
    puzzle::level::Aim,
    text::counted,
};

const WIDTH: f32 = 196.0;

#[derive(SystemParam)]
pub struct Goals<'w> {
    attempt: Res<'w, Attempt>,
    playback: Res<'w, Playback>,
    progress: Res<'w, Progress>,
    new_cards: Res<'w, NewCards>,
    settings: Res<'w, Settings>,
}

pub fn show(mut screen: Screen, goals: Goals) {
    if !screen.context().is_small() {
        screen.edge_panel("goals", Align::Max, WIDTH, |ui, actions| {
            scrolling(ui, egui::ScrollArea::vertical(), |ui| goals.list(ui, actions))
        });
    }
}

impl Goals<'_> {
    pub fn drop_down(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.drop_down(icon::LIGHTBULB, "Goals", "The goals, the par and a hint", |ui| {
            ui.set_width(1.3 * WIDTH);
            self.list(ui, actions);
        });
    }

    fn list(&self, ui: &mut Ui, actions: &mut Actions) {
        let (Self { attempt, playback, progress, new_cards, settings }, level) = (self, self.attempt.level());
        ui.caption("Goals");
        [Aim::Protect, Aim::Destroy, Aim::Clear].into_iter().for_each(|aim| goal_line(ui, playback, aim));
        ui.note(format!("You have {}.", counted(level.generations, "generation")));
        if !attempt.is_draft() {
            ui.caption("Par");
            ui.horizontal(|ui| {
                ui.label(RichText::new(counted(level.par() as u64, "piece")).font(bold(16.0)));
                let room = ui.at_right(|ui| ui.allocate_space(vec2(60.0, 20.0)).1);
                paint_stars(ui.painter(), room, progress.stars(level) as f32);
            });
            ui.note(format!("You have placed {}.", attempt.pieces().len()));
        }
        if !level.hint.is_empty() && ui.tool(icon::LIGHTBULB, "Hint", attempt.shows_hint, &HINT).clicked() {
            actions.run(&HINT);
        }
        if attempt.shows_hint {
            ui.label(&level.hint);
        }
        for card in new_cards.iter() {
            ui.caption("New in your guide");
            animation(ui, card, settings.reduced_motion);
            ui.label(RichText::new(card.title).font(bold(13.5)));
            ui.note(card.about);
        }
    }
}

fn goal_line(ui: &mut Ui, playback: &Playback, aim: Aim) {
    let run = playback.run();
    let goals: Vec<_> = run.level.goals.iter().copied().filter(|goal| goal.aim == aim).collect();
    let text = match (aim, goals.len()) {
        (_, 0) => return,
        (Aim::Protect, 1) => "Protect the core".to_owned(),
        (Aim::Protect, count) => format!("Protect {count} cores"),
        (Aim::Destroy, 1) => "Hit the target".to_owned(),
        (Aim::Destroy, count) => format!("Hit {count} targets"),
        (Aim::Clear, _) => "Leave no litter".to_owned(),
    };
    let about = match aim {
        Aim::Protect => "Nothing may touch it, in any generation",
        Aim::Destroy => "Something must disturb it before the run ends",
        Aim::Clear => "Each dashed area must be empty when the run ends",
    };
    let is_met = goals.iter().all(|&goal| run.is_met(goal, playback.generation()));
    let palette = ui.palette();
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon_of(aim)).font(icons_font(16.0)).color(colour_of(aim, palette)));
        ui.label(text).on_hover_text(about);
        let has_ended = playback.generation() == run.level.generations;
        if !is_met && (has_ended || aim == Aim::Protect) {
            ui.label(RichText::new(icon::X).font(icons_font(14.0)).color(palette.warning));
        } else if is_met && (aim == Aim::Destroy || has_ended) {
            ui.label(RichText::new(icon::CHECK).font(icons_font(14.0)).color(palette.accent));
        }
    });
    if aim == Aim::Clear {
        ui.note("Dashed areas must end empty.");
    }
}
