//! The editor's form: the zones and goals, the hand, the size and the words.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Button, Grid, Id, RichText, TextEdit, Ui, vec2},
};
use egui_phosphor::bold as icon;

use super::EDITOR;
use crate::{
    game::{
        scenes::puzzles::{
            actions::MarkSelection,
            goal_style::{colour_of, icon_of},
            state::{LevelEditor, Marking},
            ui::tray::name_of,
        },
        shell::{
            prelude::*,
            ui::widgets::{cancellable, flat_if_disabled},
        },
    },
    life::{Area, Cell},
    pieces::Piece,
    puzzle::level::{
        Aim, Level,
        limits::{GENERATIONS, LONGEST_SENTENCE, LONGEST_TITLE, MOST_OF_EACH, PIECES, SIDES, tray_order},
    },
    text::{grouped, whole_number},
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
    screen.side_panel("level form", |ui, actions| {
        let mut form = Form { level: Level::clone(editor.level()), editor: &mut editor, actions };
        form.hand(ui);
        form.markings(ui, hand.selection().is_some());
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
            for pair in PIECES.chunks(2) {
                pair.iter().for_each(|&piece| _ = ui.horizontal(|ui| self.counter(ui, piece)));
                ui.end_row();
            }
        });
    }

    fn counter(&mut self, ui: &mut Ui, piece: Piece) {
        let (name, hand) = (name_of(piece).to_lowercase(), self.level.hand.clone());
        let (first, count) =
            (hand.iter().position(|&other| other == piece), hand.iter().filter(|&&other| other == piece).count());
        ui.spacing_mut().item_spacing.x = 2.0;
        if stepper(ui, icon::MINUS, &format!("One {name} fewer"), count > 0) {
            self.change(|level| _ = first.map(|index| level.hand.remove(index)));
        }
        if stepper(ui, icon::PLUS, &format!("One {name} more"), hand.len() < MOST_OF_EACH) {
            self.change(|level| {
                level.hand.insert(hand.partition_point(|other| tray_order(other) < tray_order(&piece)), piece)
            });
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
        // What is being typed is remembered apart from the level, as it may not be a number yet.
        let id = Id::new(("typed", label));
        let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| grouped(value));
        let parse = |text: &str| whole_number(text, range.clone());
        let tip = format!("From {} to {}", range.start(), grouped(*range.end()));
        let response = ui.field(label, &mut text, &tip, parse);
        if ui.memory(|memory| memory.has_focus(response.id)) {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else if text != grouped(value) {
            match parse(&text) {
                Ok(value) => self.change(|level| set(level, value)),
                Err(problem) => self.actions.trigger(Notice::problem(format!("{label} stays at {value}. {problem}"))),
            }
        }
    }

    fn words(&mut self, ui: &mut Ui, label: &str, most: usize, field: fn(&mut Level) -> &mut String) {
        let mut text = field(&mut self.level).clone();
        let add = |ui: &mut Ui, text: &mut String| {
            let edit = TextEdit::singleline(text).id_salt(label).hint_text(label).char_limit(most);
            ui.add(edit.margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY))
        };
        let tip = format!("{label}, in up to {most} characters");
        let response = cancellable(ui, &mut text, add).named(label).tip(tip.as_str());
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

/// Shows a + or - button, which is narrower than others so that two counters fit side by side.
fn stepper(ui: &mut Ui, icon: &str, tip: &str, is_enabled: bool) -> bool {
    let button = Button::new(RichText::new(icon).font(icons_font(13.0))).min_size(vec2(24.0, 28.0));
    let shown = ui.add_enabled_ui(is_enabled, |ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.add(flat_if_disabled(ui, button)).named(tip).tip(tip)
    });
    shown.inner.clicked()
}
