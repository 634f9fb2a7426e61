//! The card that sets up a match: who plays each side, the arena and the seed.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use strum::VariantArray;

use super::lesson::offer_lesson;
use crate::{
    bot::BotCommand,
    duel::{Arena, PerSide, Side, Strategy},
    game::{
        platform::IS_BROWSER,
        scenes::duel::{
            commands::StartMatch,
            matches::{MatchSetup, PlayerKind, Seeds},
            progress::{Record, Results},
        },
        shell::prelude::*,
    },
    text::{capitalised, sentence, whole_number},
};

pub fn plugin(app: &mut App) {
    let players = PerSide { left: PlayerChoice::Person, right: PlayerChoice::Ai(default()) };
    app.insert_resource(SetupForm { players, commands: default(), arena: Arena::fleet(), seed: String::new() });
    app.add_systems(OnEnter(Overlay::MatchSetup), suggest_seed).add_overlay(Overlay::MatchSetup, show_card);
}

const PLAYERS_IN_A_ROW: usize = 9;
const ARENAS_IN_A_ROW: usize = 6;

pub static SET_UP: Action = Action::new("Set up a match", &[], |world| world.trigger(Show(Overlay::MatchSetup)));

#[derive(Resource)]
struct SetupForm {
    players: PerSide<PlayerChoice>,
    /// The commands of bots. They are never stored, so that only typing starts a program.
    commands: PerSide<String>,
    arena: &'static Arena,
    seed: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayerChoice {
    Person,
    Ai(Strategy),
    Bot,
}

impl SetupForm {
    fn seat(&self, side: Side) -> Option<PlayerKind> {
        match self.players[side] {
            PlayerChoice::Person => Some(PlayerKind::Person),
            PlayerChoice::Ai(strategy) => Some(PlayerKind::Ai(strategy)),
            PlayerChoice::Bot => self.commands[side].parse().ok().map(PlayerKind::Bot),
        }
    }
}

fn suggest_seed(mut form: ResMut<SetupForm>, seeds: Res<Seeds>) {
    form.seed = seeds.next().to_string();
}

fn show_card(mut screen: Screen, mut form: ResMut<SetupForm>, record: Res<Record>) {
    screen.overlay("Set up a match", 700.0, |ui, actions| {
        for side in Side::BOTH {
            choose_player(ui, side, &mut form, &record);
        }
        ui.caption("Arena");
        let arenas: Vec<_> = Arena::all().iter().map(|arena| (capitalised(arena.name()), arena)).collect();
        for row in arenas.chunks(ARENAS_IN_A_ROW) {
            ui.choice(&mut form.arena, row.iter().map(|(name, arena)| (name.as_str(), *arena, arena.about.as_str())));
        }
        ui.note(&form.arena.about);
        ui.add_space(4.0);
        let parse_seed = |text: &str| whole_number(text, 0..=u64::MAX);
        ui.field("Seed", &mut form.seed, "The same seed deals the same match", parse_seed);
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

fn choose_player(ui: &mut Ui, side: Side, form: &mut SetupForm, record: &Record) {
    let heading = format!("{}, on the {side}", ui.palette().team_names[side]).to_uppercase();
    ui.label(RichText::new(heading).font(bold(11.0)).extra_letter_spacing(0.8).color(ui.palette().teams[side]));
    let ais = Vec::from_iter(Strategy::VARIANTS.iter().map(|&ai| (capitalised(ai.name()), ai)));
    let options = ais.iter().map(|(name, ai)| (name.as_str(), PlayerChoice::Ai(*ai), ai.about(form.arena)));
    let bot = (!IS_BROWSER).then_some(("Bot", PlayerChoice::Bot, "A program of your own, in any language"));
    let options: Vec<_> =
        [("Person", PlayerChoice::Person, "You, or a friend")].into_iter().chain(options).chain(bot).collect();
    for row in options.chunks(PLAYERS_IN_A_ROW) {
        ui.choice(&mut form.players[side], row.iter().copied());
    }
    if form.players[side] == PlayerChoice::Bot {
        return type_command(ui, side, &mut form.commands[side]);
    }
    ui.note(match (form.players[side], form.players[side.enemy()], side) {
        (PlayerChoice::Ai(strategy), ..) => {
            let Results { wins, losses, draws, .. } = record.against(strategy);
            let drawn = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            format!("{} You have won {wins}, lost {losses}{drawn}.", strategy.about(form.arena))
        }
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

fn type_command(ui: &mut Ui, side: Side, command: &mut String) {
    // The field and its message are one group, so that the widgets after it keep their ids.
    ui.vertical(|ui| {
        let edit = egui::TextEdit::singleline(command)
            .id_salt(side as usize)
            .hint_text("Its command, such as python3 mine.py");
        let tip = "It runs in the folder that the game was started from. Quote a path that has spaces";
        let field = ui.add(edit.char_limit(1000).margin(egui::vec2(7.0, 5.0)).desired_width(f32::INFINITY));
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
