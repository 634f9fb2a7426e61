//! What the map says of one mission: its board, running, its idea, its goals and its prize.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, vec2};

use super::reward::{goal_row, ship_row};
use crate::{
    campaign::Mission,
    duel::{DuelState, PerSide, Side},
    game::{
        scenes::duel::{commands::StartMatch, progress::Campaign},
        shell::{
            prelude::*,
            ui::screen_size::{FINGER, ScreenSize},
        },
    },
    text::{capitalised, grouped},
};

/// The picture starts again after this many generations, before a gun has done any harm.
const PICTURE_LOOP: u32 = 150;
/// The height of all that is not the picture.
const OTHER_HEIGHT: f32 = 300.0;
const TITLE_HEIGHT: f32 = 60.0;

#[derive(Resource)]
pub struct Briefing {
    pub mission: &'static Mission,
    /// Whether it is on show instead of the map, on a screen that has no room for both.
    pub hides_map: bool,
    opening: DuelState,
    /// The board in the picture, and the age of the card's pictures when it was last stepped.
    shown: (DuelState, u32),
}

impl Briefing {
    pub fn new(mission: &'static Mission) -> Self {
        let opening = DuelState::new(mission.arena(&[]).expect("every mission can be laid out"), 0);
        Self { mission, hides_map: false, shown: (opening.clone(), 0), opening }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Actions, campaign: Campaign, age: u32) {
        let (mission, picture_height) = (self.mission, ui.available_height() - OTHER_HEIGHT);
        self.step_to(age);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.say(&format!("{}. {}", mission.name(), mission.about));
        ui.above_footer(FINGER, |ui| match ui.screen_size() {
            ScreenSize::Sideways => ui.columns_const(|[left, right]| {
                self.show_picture(left, left.available_height() - TITLE_HEIGHT);
                right.vertical(|ui| self.show_terms(ui, campaign, age));
            }),
            size => {
                self.show_picture(
                    ui,
                    if size == ScreenSize::Large { picture_height } else { 0.56 * ui.available_width() },
                );
                self.show_terms(ui, campaign, age);
            }
        });
        let (height, align) = if ui.is_small() { (FINGER, Align::Center) } else { (ui.available_height(), Align::Max) };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::left_to_right(align), |ui| {
            let start = ui.confirm("Start", "Play this mission", campaign.is_open(mission).then_some(mission));
            start.into_iter().for_each(|mission| actions.trigger(StartMatch::Mission(mission)));
            if ui.is_small() && ui.tool(icon::MAP_TRIFOLD, "Map", false, "Choose another mission").clicked() {
                self.hides_map = false;
            }
            let earlier: Vec<_> = mission.earlier().map(Mission::name).collect();
            let note = match campaign.wins.of_mission(mission) {
                Some(win) => format!("Your best: {} points", grouped(win.best)),
                None if campaign.is_open(mission) => "Stars add up over several wins".to_owned(),
                None => format!("First win {}", earlier.join(" or ")),
            };
            ui.add(Label::new(RichText::new(note).font(regular(13.0)).weak()).wrap());
        });
    }

    fn show_picture(&self, ui: &mut Ui, height: f32) {
        let mission = self.mission;
        let (kind, opponent) =
            (if mission.is_boss() { "a boss, with" } else { "against" }, mission.scenario.opponent.name());
        ui.caption(&format!("Mission {} · {kind} {}", mission.number(), capitalised(opponent)));
        ui.label(RichText::new(mission.name()).font(bold(22.0)));
        let room = ui.allocate_exact_size(vec2(ui.available_width(), height.max(1.0)), Sense::hover()).0;
        self.paint_board(ui, room);
    }

    fn show_terms(&self, ui: &mut Ui, campaign: Campaign, age: u32) {
        let mission = self.mission;
        ui.label(RichText::new(&mission.about).font(regular(13.5)));
        ui.add_space(2.0);
        for (goal, is_earned) in
            mission.goals().into_iter().zip(campaign.wins.of_mission(mission).unwrap_or_default().stars)
        {
            goal_row(ui, goal, is_earned, "");
        }
        if let Some(prize) = mission.prize {
            let title = if campaign.is_passed(mission) { "Already yours" } else { "The prize" };
            ship_row(ui, prize, &format!("{title}: {}", capitalised(prize.name())), age);
        }
    }

    /// Takes two generations for each step of the ships' pictures, which is about the speed of a match.
    fn step_to(&mut self, age: u32) {
        let (duel, stepped_at) = &mut self.shown;
        if std::mem::replace(stepped_at, age) != age {
            (0..2).for_each(|_| _ = duel.play(PerSide::default()));
        }
        if duel.position().generation() >= PICTURE_LOOP {
            duel.clone_from(&self.opening);
        }
    }

    fn paint_board(&self, ui: &Ui, room: Rect) {
        let (painter, palette, duel) = (ui.painter(), ui.palette(), &self.shown.0);
        let (position, board) = (duel.position(), duel.position().arena().board());
        let cell = (room.width() / board.width as f32).min(room.height() / board.height as f32);
        let rect = Rect::from_center_size(room.center(), cell * vec2(board.width as f32, board.height as f32));
        let at = |x: i64, y: i64| rect.min + cell * vec2(x as f32, y as f32);
        painter.rect_filled(rect, 4, palette.ground);
        for (side, team) in Side::BOTH.map(|side| (side, palette.teams[side])) {
            for line in &position.base(side).danger_lines {
                painter.vline(at(line.x, 0).x, rect.y_range(), (1.0, palette.faded(team, 0.6)));
            }
            for core in position.standing_cores(side) {
                painter.circle_stroke(at(core.x + 2, core.y + 2), 4.5 * cell, (1.2, team));
            }
        }
        let mut cells = bevy_egui::egui::Mesh::default();
        for live in position.board().cells_in(board) {
            let square = Rect::from_min_max(at(live.x, live.y), at(live.x + 1, live.y + 1));
            cells.add_colored_rect(square, duel.owner(live).map_or(palette.text, |side| palette.teams[side]));
        }
        painter.add(cells);
    }
}
