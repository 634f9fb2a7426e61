//! The card that sets up a match: who plays each side, the arena and the seed.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Rect, Response, Ui, vec2};

use super::lesson::offer_lesson;
use crate::{
    bot::BotCommand,
    duel::{AnyAi, Arena, PerSide, Side, Strategy},
    game::{
        platform::IS_BROWSER,
        scenes::duel::{
            commands::StartMatch,
            designer::DESIGNER,
            designs::{OwnDesigns, list_own_designs},
            emblems,
            matches::{MatchSetup, PlayerKind, Seeds},
            progress::{Record, Results},
        },
        shell::{
            pointer::is_finger,
            prelude::*,
            ui::{painting::fitted, screen_size::FINGER},
        },
    },
    text::{capitalised, sentence, whole_number},
};

pub fn plugin(app: &mut App) {
    let players = PerSide { left: PlayerChoice::Person, right: PlayerChoice::Ai(default()) };
    app.insert_resource(SetupForm {
        players,
        choosing: Side::Right,
        commands: default(),
        designs: default(),
        arena: Arena::fleet(),
        seed: String::new(),
    });
    app.add_systems(OnEnter(Overlay::MatchSetup), (suggest_seed, list_own_designs, suggest_designs).chain())
        .add_overlay(Overlay::MatchSetup, show_card);
}

const WIDTH: f32 = 760.0;
const CARDS_IN_A_ROW: usize = 9;
const CARD_SIZE: egui::Vec2 = vec2(74.0, 74.0);

pub static SET_UP: Action = Action::new("Set up a match", &[], |world| world.trigger(Show(Overlay::MatchSetup)));

#[derive(Resource)]
struct SetupForm {
    players: PerSide<PlayerChoice>,
    /// The side that a click on a card seats.
    choosing: Side,
    /// The commands of bots. They are never stored, so that only typing starts a program.
    commands: PerSide<String>,
    /// Each side's design, unless the user has none.
    designs: PerSide<Option<AnyAi>>,
    arena: &'static Arena,
    seed: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayerChoice {
    Person,
    Ai(Strategy),
    Design,
    Bot,
}

impl PlayerChoice {
    /// Lists a person, the AIs from the weakest up, a design, and a bot where one can run.
    fn all() -> Vec<Self> {
        let ais = Strategy::BY_STRENGTH.map(Self::Ai);
        [Self::Person].into_iter().chain(ais).chain([Self::Design]).chain((!IS_BROWSER).then_some(Self::Bot)).collect()
    }

    /// Returns its name, its emblem and a line about it.
    fn face(self, arena: &Arena) -> (String, &'static str, &'static str) {
        match self {
            Self::Person => ("Person".to_owned(), emblems::PERSON, "You, or a friend"),
            Self::Ai(ai) => (capitalised(ai.name()), emblems::of_ai(ai), ai.about(arena)),
            Self::Design => ("Design".to_owned(), icon::WRENCH, "An AI that you have built from rules"),
            Self::Bot => ("Bot".to_owned(), emblems::BOT, "A program of your own, in any language"),
        }
    }
}

impl SetupForm {
    fn seat(&self, side: Side) -> Option<PlayerKind> {
        match self.players[side] {
            PlayerChoice::Person => Some(PlayerKind::Person),
            PlayerChoice::Ai(strategy) => Some(PlayerKind::Ai(strategy)),
            PlayerChoice::Design => self.designs[side].clone().map(PlayerKind::from),
            PlayerChoice::Bot => self.commands[side].parse().ok().map(PlayerKind::Bot),
        }
    }
}

fn suggest_seed(mut form: ResMut<SetupForm>, seeds: Res<Seeds>) {
    form.seed = seeds.next().to_string();
}

/// A design that was chosen before may have been changed since, so it is found again by its name.
fn suggest_designs(mut form: ResMut<SetupForm>, own: Res<OwnDesigns>) {
    form.designs = PerSide::from_fn(|side| {
        let same = own.iter().find(|design| form.designs[side].as_ref().is_some_and(|it| it.name() == design.name));
        same.or(own.first()).cloned().map(AnyAi::Designed)
    });
}

fn show_card(mut screen: Screen, mut form: ResMut<SetupForm>, record: Res<Record>, designs: Res<OwnDesigns>) {
    screen.overlay("Set up a match", WIDTH, |ui, actions| {
        let parse_seed = |text: &str| whole_number(text, 0..=u64::MAX);
        ui.above_footer(FINGER, |ui| {
            ui.columns_const(|columns: &mut [Ui; 2]| {
                columns.iter_mut().zip(Side::BOTH).for_each(|(ui, side)| show_seat(ui, side, &mut form));
            });
            ui.caption(&format!(
                "Who plays {}? The AIs go from weakest to strongest",
                ui.palette().team_names[form.choosing]
            ));
            choose_player(ui, &mut form);
            let side = form.choosing;
            match form.players[side] {
                PlayerChoice::Design => ui.row(|ui| choose_design(ui, actions, &mut form.designs[side], &designs)),
                _ => describe_player(ui, side, &mut form, &record),
            }
            ui.caption("Arena");
            let arenas: Vec<_> = Arena::all().iter().map(|arena| (capitalised(arena.name()), arena)).collect();
            for row in arenas.chunks(CARDS_IN_A_ROW) {
                ui.choice(
                    &mut form.arena,
                    row.iter().map(|(name, arena)| (name.as_str(), *arena, arena.about.as_str())),
                );
            }
            let rules = if form.arena.has_fleets() { "" } else { " A simpler game: no fleets, purges or tide." };
            ui.note(format!("{}{rules}", form.arena.about));
            ui.add_space(4.0);
            ui.field("Seed", &mut form.seed, "The same seed deals the same match", parse_seed);
        });
        ui.horizontal(|ui| {
            let choices = form.seat(Side::Left).zip(form.seat(Side::Right)).zip(parse_seed(&form.seed).ok());
            if let Some(((left, right), seed)) = ui.confirm("Start", "Begin the match", choices) {
                let setup = MatchSetup::new(form.arena, PerSide { left, right }, seed);
                actions.trigger(StartMatch::AfterFleets(Box::new(setup)));
            }
            offer_lesson(ui, actions);
        });
    });
}

/// Adds a blank button. One that is chosen has a border in its side's colour.
fn tile(ui: &mut Ui, size: egui::Vec2, chosen_for: Option<Side>) -> Response {
    let (response, palette) = (ui.add(egui::Button::new("").min_size(size)), ui.palette());
    if let Some(side) = chosen_for {
        ui.painter().rect_stroke(response.rect, 6, (2.0, palette.teams[side]), egui::StrokeKind::Inside);
    }
    response
}

fn show_seat(ui: &mut Ui, side: Side, form: &mut SetupForm) {
    let (palette, (name, emblem, _)) = (ui.palette(), form.players[side].face(form.arena));
    let design = form.designs[side].as_ref().filter(|_| form.players[side] == PlayerChoice::Design);
    let (name, emblem) = design.map_or((name, emblem), |design| (design.display_name(), emblems::of_any(design)));
    let (team, seat) = (palette.teams[side], format!("{}, on the {side}", palette.team_names[side]));
    let short_seat = if ui.is_upright() { palette.team_names[side] } else { &seat };
    let size = vec2(ui.available_width() - 4.0, 52.0);
    ui.add_space(2.0);
    let response = ui.vertical_centered(|ui| tile(ui, size, (form.choosing == side).then_some(side))).inner;
    let (painter, left) = (ui.painter(), response.rect.left_center());
    emblems::paint(painter, Rect::from_center_size(left + vec2(30.0, 0.0), vec2(38.0, 38.0)), emblem, team);
    painter.text(left + vec2(60.0, -12.0), Align2::LEFT_CENTER, short_seat, regular(12.0), palette.faint);
    let room = Rect::from_min_max(left + vec2(60.0, -4.0), response.rect.right_bottom() - vec2(4.0, 6.0));
    fitted(painter, room, Align2::LEFT_CENTER, &name, bold(19.0), team);
    if response.named(&seat).tip("Choose who plays this side").clicked() {
        form.choosing = side;
    }
}

fn choose_player(ui: &mut Ui, form: &mut SetupForm) {
    let (side, palette) = (form.choosing, ui.palette());
    ui.tiles(&PlayerChoice::all(), CARDS_IN_A_ROW, CARD_SIZE, |ui, &choice, size| {
        let ((name, emblem, about), is_chosen) = (choice.face(form.arena), form.players[side] == choice);
        let response = tile(ui, size, is_chosen.then_some(side)).named(&name).tip(about);
        let (painter, top) = (ui.painter(), response.rect.center_top());
        let colour = if is_chosen { palette.teams[side] } else { palette.text };
        painter.text(top + vec2(0.0, 22.0), Align2::CENTER_CENTER, emblem, icons_font(24.0), colour);
        painter.text(top + vec2(0.0, 47.0), Align2::CENTER_CENTER, name, bold(13.0), colour);
        if let Some(rank) = Strategy::BY_STRENGTH.iter().position(|&ai| choice == PlayerChoice::Ai(ai)) {
            let meter = Rect::from_center_size(top + vec2(0.0, 63.0), vec2(size.x - 22.0, 4.0));
            let share = (rank + 1) as f32 / Strategy::BY_STRENGTH.len() as f32;
            painter.rect_filled(meter, 2, palette.panel);
            painter.rect_filled(meter.split_left_right_at_fraction(share).0, 2, palette.warning);
        }
        if response.clicked() {
            form.players[side] = choice;
        }
    });
}

fn describe_player(ui: &mut Ui, side: Side, form: &mut SetupForm, record: &Record) {
    if form.players[side] == PlayerChoice::Bot {
        return type_command(ui, side, &mut form.commands[side]);
    }
    ui.note(match (form.players[side], form.players[side.enemy()], side) {
        (PlayerChoice::Ai(strategy), ..) => {
            let Results { wins, losses, draws, .. } = record.against(strategy);
            let drawn = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            format!("{} You have won {wins}, lost {losses}{drawn}.", strategy.about(form.arena))
        }
        _ if is_finger(ui) => "Drag a card on to the board to play it.".to_owned(),
        (_, PlayerChoice::Person, Side::Left) => {
            "1 to 4 pick a ship, E a block and Q a purge. W and S aim, A flips, and D plays.".to_owned()
        }
        (_, PlayerChoice::Person, Side::Right) => {
            "7 to 0 pick a ship, U a block and O a purge. The mouse, or I and K to aim, L to flip and J to play."
                .to_owned()
        }
        _ => "1 to 4 pick a ship, E a block and Q a purge. The mouse, or W and S to aim, A to flip and D to play."
            .to_owned(),
    });
    ui.add_space(2.0);
}

fn choose_design(ui: &mut Ui, actions: &mut Actions, chosen: &mut Option<AnyAi>, designs: &OwnDesigns) {
    if let Some(current) = chosen.clone() {
        ui.list(icon::CARET_DOWN, &current.display_name(), "Choose among your designs", |ui| {
            for design in designs.iter().cloned().map(AnyAi::Designed) {
                let about = design.about(Arena::fleet());
                if ui.tool(emblems::of_any(&design), design.name(), design == current, about.as_str()).clicked() {
                    *chosen = Some(design);
                }
            }
        });
    }
    if ui.tool(icon::PENCIL_SIMPLE, DESIGNER.title, false, DESIGNER.menu.tip).clicked() {
        actions.trigger(Go(DESIGNER));
    }
}

fn type_command(ui: &mut Ui, side: Side, command: &mut String) {
    // The field and its message are one group, so that the widgets after it keep their ids.
    ui.vertical(|ui| {
        let edit = egui::TextEdit::singleline(command)
            .id_salt(side as usize)
            .hint_text("Its command, such as python3 mine.py");
        let tip = "It runs in the folder that the game was started from. Quote a path that has spaces";
        let field = ui.text_box(edit.char_limit(1000).margin(egui::vec2(7.0, 5.0)).desired_width(f32::INFINITY), 0.0);
        let field = field.named(&format!("The {side} bot's command")).tip(tip);
        if command.is_empty() {
            ui.focus_by_default(&field);
        }
        if let Err(problem) = command.parse::<BotCommand>()
            && !command.trim().is_empty()
        {
            ui.problem(sentence(problem));
        }
    });
}
