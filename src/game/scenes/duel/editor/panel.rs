//! The editor's form: the arena's name and size, the opponent, and what each side has.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Grid, RichText, Ui, vec2},
};

use super::{
    ARENA_EDITOR,
    commands::TryArena,
    state::{ArenaEditor, in_plain_words},
};
use crate::{
    campaign::{Forces, PERSON, Scenario, limits::*},
    duel::{BaseSpec, Currency, Side, Strategy},
    game::{
        scenes::duel::emblems,
        shell::{editing::form, prelude::*},
    },
    pieces::LONGEST_NAME,
    text::{capitalised, counted},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(ARENA_EDITOR).in_set(UiOrder::Panels));
}

struct Form<'a> {
    editor: &'a mut ArenaEditor,
    actions: &'a mut Actions,
}

fn show(mut screen: Screen, mut editor: ResMut<ArenaEditor>) {
    screen.side_panel(Sheet { name: "Opponent, forces and size", summary: "", starts_open: false }, |ui, actions| {
        let mut form = Form { editor: &mut editor, actions };
        form.name(ui);
        form.opponent(ui);
        ui.add_space(4.0);
        Grid::new("forces").spacing(vec2(if ui.is_small() { 4.0 } else { 14.0 }, 4.0)).show(ui, |ui| form.forces(ui));
        form.size(ui);
    });
}

impl Form<'_> {
    fn name(&mut self, ui: &mut Ui) {
        let mut name = self.editor.scenario().name.clone();
        let response = form::words(ui, "Name", &mut name, LONGEST_NAME);
        if response.gained_focus() {
            self.editor.begin_edit();
        }
        if response.changed() {
            self.go_on_changing(|scenario| scenario.name = name);
        }
    }

    fn opponent(&mut self, ui: &mut Ui) {
        let opponent = self.editor.scenario().opponent;
        ui.caption("Opponent");
        ui.horizontal(|ui| {
            ui.drop_down(emblems::of_ai(opponent), &capitalised(opponent.name()), "Choose the opponent", |ui| {
                for row in Strategy::BY_STRENGTH.chunks(3) {
                    ui.horizontal(|ui| row.iter().for_each(|&ai| self.offer(ui, ai, ai == opponent)));
                }
            });
            if ui.tool(icon::EYE, "Watch it", false, "Let Admiral play your side").clicked() {
                self.actions.trigger(TryArena::Watch);
            }
        });
        ui.note(opponent.about(self.editor.arena()));
    }

    fn offer(&mut self, ui: &mut Ui, ai: Strategy, is_chosen: bool) {
        if ui.tool(emblems::of_ai(ai), &capitalised(ai.name()), is_chosen, ai.about(self.editor.arena())).clicked() {
            self.change(|scenario| scenario.opponent = ai);
            ui.close();
        }
    }

    fn forces(&mut self, ui: &mut Ui) {
        for side in Side::BOTH {
            let title = if side == PERSON { "You" } else { "They" };
            ui.label(RichText::new(format!("{title} have")).font(bold(13.0)).color(ui.palette().teams[side]));
        }
        ui.end_row();
        let height = self.editor.extent().height;
        self.counters(
            ui,
            "core",
            1..=MOST_CORES,
            |base| base.core_rows.len() as u32,
            |forces, count, side| forces.cores = Forces::with_cores(count as usize, side, height).cores,
        );
        let blocks = |base: &BaseSpec| base.supplies.most(Currency::Blocks).unwrap_or(0);
        self.counters(ui, "block", 0..=MOST_BLOCKS as usize, blocks, |forces, count, _| forces.blocks = Some(count));
        let purges = |base: &BaseSpec| base.supplies.purges.unwrap_or_default().count;
        self.counters(ui, "purge", 0..=MOST_PURGES as usize, purges, |forces, count, _| forces.purges = Some(count));
    }

    /// Shows a row with each side's count of something.
    fn counters(
        &mut self,
        ui: &mut Ui,
        noun: &str,
        range: RangeInclusive<usize>,
        count: fn(&BaseSpec) -> u32,
        set: impl Fn(&mut Forces, u32, Side),
    ) {
        for side in Side::BOTH {
            let count = count(&self.editor.arena().base(side).spec);
            ui.horizontal(|ui| {
                if let Some(wanted) = form::steppers(ui, &format!("{side} {noun}"), count as usize, range.clone()) {
                    self.change(|scenario| set(scenario.forces_mut(side), wanted as u32, side));
                }
                ui.label(RichText::new(format!(" {}", counted(count, noun))).size(13.0));
            });
        }
        ui.end_row();
    }

    /// The board cannot shrink past its terrain. A new height spreads the cores afresh.
    fn size(&mut self, ui: &mut Ui) {
        let (board, used) = (self.editor.extent(), self.editor.board().bounds().unwrap_or_default());
        let from = |least: i64, limits: RangeInclusive<i64>| least.max(*limits.start()) as u64..=*limits.end() as u64;
        ui.caption("The board");
        if let Some(width) =
            form::number(ui, self.actions, "Width", board.width as u64, from(used.columns().end, WIDTHS))
        {
            self.change(|scenario| scenario.size[0] = width as i64);
        }
        if let Some(height) =
            form::number(ui, self.actions, "Height", board.height as u64, from(used.rows().end, HEIGHTS))
        {
            self.change(|scenario| {
                scenario.size[1] = height as i64;
                for side in Side::BOTH {
                    let cores = &mut scenario.forces_mut(side).cores;
                    *cores = Forces::with_cores(cores.len(), side, height as i64).cores;
                }
            });
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Scenario)) {
        self.editor.begin_edit();
        self.go_on_changing(change);
    }

    fn go_on_changing(&mut self, change: impl FnOnce(&mut Scenario)) {
        if let Err(cause) = self.editor.go_on_changing(change) {
            self.actions.trigger(Notice::problem(in_plain_words(cause)));
        }
    }
}
