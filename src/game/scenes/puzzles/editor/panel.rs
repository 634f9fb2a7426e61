//! The editor's form: the zones and goals, the hand, the size and the words.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Grid, RichText, Ui, vec2},
};

use super::EDITOR;
use crate::{
    game::{
        scenes::puzzles::{
            actions::MarkSelection,
            goal_style::{colour_of, icon_of},
            state::{LevelEditor, Marking},
            ui::tray::name_of,
        },
        shell::{editing::form, prelude::*},
    },
    life::{Area, Cell},
    pieces::Piece,
    puzzle::level::{
        Aim, Level,
        limits::{GENERATIONS, LONGEST_SENTENCE, LONGEST_TITLE, MOST_OF_EACH, PIECES, SIDES, tray_order},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(EDITOR).in_set(UiOrder::Panels));
}

const MARKINGS: [(Marking, &str, &str); 4] = [
    (None, "Zone", "Pieces may go here"),
    (Some(Aim::Protect), "Protect", "Nothing may disturb what is here"),
    (Some(Aim::Destroy), "Destroy", "Something must disturb what is here"),
    (Some(Aim::Clear), "Tidy", "It must be empty when the run ends"),
];

struct Form<'a> {
    editor: &'a mut LevelEditor,
    actions: &'a mut Actions,
    level: Level,
}

fn show(mut screen: Screen, mut editor: ResMut<LevelEditor>, hand: Res<Hand>) {
    screen.side_panel(Sheet { name: "Zones, goals and hand", summary: "", starts_open: true }, |ui, actions| {
        let mut form = Form { level: Level::clone(editor.level()), editor: &mut editor, actions };
        // A sheet shows little at a time, so it leads with what is used beside the board.
        if ui.is_small() {
            form.markings(ui, hand.selection().is_some());
            form.hand(ui);
        } else {
            form.hand(ui);
            form.markings(ui, hand.selection().is_some());
        }
        form.size(ui);
        ui.caption("Words");
        form.words(ui, "Title", LONGEST_TITLE, |level| &mut level.title);
        form.words(ui, "One sentence", LONGEST_SENTENCE, |level| &mut level.sentence);
        form.words(ui, "A hint", LONGEST_SENTENCE, |level| &mut level.hint);
    });
}

impl Form<'_> {
    fn markings(&mut self, ui: &mut Ui, has_selection: bool) {
        ui.caption("Zones and goals");
        ui.note(if has_selection {
            "Make the selection a zone, where pieces may go, or a goal."
        } else {
            "Drag Select round a core or any area, then choose one."
        });
        ui.horizontal(|ui| {
            for (marking, name, tip) in MARKINGS {
                if ui.add_enabled_ui(has_selection, |ui| ui.plain_button(name, tip)).inner.clicked() {
                    self.actions.trigger(MarkSelection(marking));
                }
            }
        });
        for zone in self.level.zones.clone() {
            if marking_row(ui, None, zone) {
                self.change(|level| level.zones.retain(|&other| other != zone));
            }
        }
        for goal in self.level.goals.clone() {
            if marking_row(ui, Some(goal.aim), goal.area) {
                self.change(|level| level.goals.retain(|&other| other != goal));
            }
        }
    }

    fn hand(&mut self, ui: &mut Ui) {
        ui.caption("The hand");
        Grid::new("hand").spacing(vec2(8.0, 6.0)).show(ui, |ui| {
            for pair in PIECES.chunks(if ui.is_small() { 1 } else { 2 }) {
                pair.iter().for_each(|&piece| _ = ui.horizontal(|ui| self.counter(ui, piece)));
                ui.end_row();
            }
        });
    }

    fn counter(&mut self, ui: &mut Ui, piece: Piece) {
        let (name, hand) = (name_of(piece).to_lowercase(), self.level.hand.clone());
        let (first, count) =
            (hand.iter().position(|&other| other == piece), hand.iter().filter(|&&other| other == piece).count());
        match form::steppers(ui, &name, count, 0..=count + MOST_OF_EACH.saturating_sub(hand.len())) {
            Some(wanted) if wanted < count => self.change(|level| _ = first.map(|index| level.hand.remove(index))),
            Some(_) => self.change(|level| {
                level.hand.insert(hand.partition_point(|other| tray_order(other) < tray_order(&piece)), piece)
            }),
            None => {}
        }
        let text = RichText::new(format!(" {count} × {name}")).size(13.0);
        ui.label(if count > 0 { text } else { text.weak() });
    }

    /// The board cannot shrink past what is on it.
    fn size(&mut self, ui: &mut Ui) {
        let level = &self.level;
        let cells = level.cells.iter().map(|&cell| Area::around(cell, 0));
        let areas = cells.chain(level.zones.iter().copied()).chain(level.goals.iter().map(|goal| goal.area));
        let used = areas.fold(Area::around(Cell::default(), 0), Area::union);
        let sides = |least: i64| (least as u64).max(*SIDES.start())..=*SIDES.end();
        let (Area { width, height, .. }, generations) = (level.board, level.generations);
        ui.caption("The board and the run");
        self.number(ui, "Width", width as u64, sides(used.width), |level, value| level.board.width = value as i64);
        self.number(ui, "Height", height as u64, sides(used.height), |level, value| level.board.height = value as i64);
        self.number(ui, "Generations", generations.into(), GENERATIONS, |level, value| {
            level.generations = value as u32
        });
    }

    fn number(&mut self, ui: &mut Ui, label: &str, value: u64, range: RangeInclusive<u64>, set: fn(&mut Level, u64)) {
        if let Some(value) = form::number(ui, self.actions, label, value, range) {
            self.change(|level| set(level, value));
        }
    }

    fn words(&mut self, ui: &mut Ui, label: &str, most: usize, field: fn(&mut Level) -> &mut String) {
        let mut text = field(&mut self.level).clone();
        let response = form::words(ui, label, &mut text, most);
        if response.gained_focus() {
            self.editor.begin_edit();
        }
        if response.changed() {
            self.go_on_changing(|level| *field(level) = text);
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Level)) {
        self.editor.begin_edit();
        self.go_on_changing(change);
    }

    fn go_on_changing(&mut self, change: impl FnOnce(&mut Level)) {
        if let Err(cause) = self.editor.go_on_changing(change) {
            self.actions.trigger(Notice::problem(cause));
        }
    }
}

/// Shows the row of a zone or a goal, and returns whether its Remove button was clicked.
fn marking_row(ui: &mut Ui, marking: Marking, area: Area) -> bool {
    let name = MARKINGS.iter().find(|(other, ..)| *other == marking).map_or("", |(_, name, _)| name);
    let (emblem, colour) =
        marking.map_or((icon::SELECTION, ui.palette().accent), |aim| (icon_of(aim), colour_of(aim, ui.palette())));
    let text = format!("{name}, {} x {} at ({}, {})", area.width, area.height, area.x, area.y);
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(emblem).font(icons_font(15.0)).color(colour));
        ui.label(&text);
        ui.at_right(|ui| ui.icon_button(icon::X, format!("Remove: {text}").as_str()).clicked())
    });
    row.inner
}
