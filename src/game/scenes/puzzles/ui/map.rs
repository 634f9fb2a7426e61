//! The level map: every chapter with its stars, and the ways to more levels.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Label, Rect, Response, RichText, Sense, StrokeKind, Ui, vec2};

use crate::{
    game::{
        platform::today,
        scenes::puzzles::{
            EDITOR, PUZZLES,
            actions::{EditLevel, OpenDaily, OpenLevel},
            progress::Progress,
            state::Attempt,
        },
        shell::{files::OPEN, paste::PASTE, prelude::*, ui::stars::paint_stars},
    },
    puzzle::{
        campaign::{self, CAMPAIGN, CHAPTERS},
        level::Level,
    },
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::LevelMap, show.run_if(in_state(PUZZLES)));
}

const WIDTH: f32 = 880.0;
const TILE: egui::Vec2 = vec2(120.0, 50.0);

fn show(mut screen: Screen, progress: Res<Progress>, attempt: Res<Attempt>) {
    let solved = progress.solved();
    let stars: usize = CAMPAIGN.iter().map(|level| progress.stars(level)).sum();
    let current = campaign::index_of(attempt.level());
    screen.overlay("Levels", WIDTH, |ui, actions| {
        let (total, most_stars) = (CAMPAIGN.len(), 3 * CAMPAIGN.len());
        ui.horizontal(|ui| {
            ui.at_right(|ui| {
                daily_button(ui, actions, progress.has_solved_daily(today()));
                ui.note_beside(format!(
                    "{solved} of {total} solved, with {stars} of {most_stars} stars. Take them in any order."
                ));
            });
        });
        for (chapter, name) in (1..).zip(CHAPTERS) {
            let levels: Vec<_> =
                CAMPAIGN.iter().enumerate().filter(|(_, level)| level.chapter == Some(chapter)).collect();
            let mut tiles = |ui: &mut Ui| {
                ui.tiles(&levels, levels.len(), TILE, |ui, &(index, level), size| {
                    let response = tile(ui, size, index, level, &progress, current == Some(index));
                    if index == current.unwrap_or(0) {
                        ui.focus_by_default(&response);
                    }
                    if response.clicked() {
                        actions.trigger(OpenLevel(level.clone()));
                    }
                });
            };
            if ui.is_small() {
                ui.caption(name);
                tiles(ui);
            } else {
                ui.horizontal(|ui| {
                    ui.add_sized([104.0, TILE.y], Label::new(RichText::new(name).font(bold(14.0))));
                    tiles(ui);
                });
            }
        }
        ui.caption("More");
        ui.row(|ui| more(ui, actions, attempt.level()));
    });
}

fn tile(ui: &mut Ui, size: egui::Vec2, index: usize, level: &Level, progress: &Progress, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (palette, painter, stars) = (ui.palette(), ui.painter(), progress.stars(level));
    let look = ui.style().interact_selectable(&response, stars > 0);
    let edge = if is_current && !response.has_focus() { (1.0, palette.accent).into() } else { look.bg_stroke };
    painter.rect(rect, 6, look.bg_fill, edge, StrokeKind::Inside);
    let inside = rect.shrink2(vec2(8.0, 7.0));
    painter.text(inside.left_top(), Align2::LEFT_TOP, campaign::number(index), bold(12.0), palette.faint);
    painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, &level.title, regular(13.0), palette.text);
    let corner = Rect::from_min_size(inside.right_top() - vec2(45.0, 0.0), vec2(45.0, 15.0));
    if stars > 0 {
        paint_stars(painter, corner, stars as f32);
    } else if !progress.pieces_in(level).is_empty() {
        painter.text(corner.right_top(), Align2::RIGHT_TOP, "begun", regular(12.0), palette.faint);
    }
    response.named(&level.title).tip(level.sentence.as_str())
}

fn daily_button(ui: &mut Ui, actions: &mut Actions, is_solved: bool) {
    let tip = "A new one each day, the same for everyone. They grow harder through the week";
    let button = if is_solved {
        ui.tool(icon::CHECK, "Today's puzzle is solved", true, tip)
    } else {
        ui.primary("Today's puzzle", tip)
    };
    if button.clicked() {
        actions.trigger(OpenDaily);
    }
}

fn more(ui: &mut Ui, actions: &mut Actions, level: &Level) {
    ui.action(actions, icon::FOLDER_OPEN, "Open a level", &OPEN);
    ui.action(actions, icon::CLIPBOARD_TEXT, "Paste a level", &PASTE);
    if ui.tool(icon::WRENCH, "Make a level", false, "Open the editor, as you left it").clicked() {
        actions.trigger(Go(EDITOR));
    }
    if ui.tool(icon::PENCIL_SIMPLE, "Edit this level", false, "Open a copy of it in the editor").clicked() {
        actions.trigger(EditLevel(level.clone()));
    }
}
