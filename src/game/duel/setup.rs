//! The card that sets up a match: who plays each side, the arena and the seed.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{RichText, Ui},
};

use super::{
    bout::{Lineup, Player},
    commands::{DuelCommand, Wings},
    scores::{Record, Results},
};
use crate::{
    duel::{Arena, PerSide, Side, Strategy},
    game::{
        Layout,
        action::Action,
        scene::Overlay,
        ui::{Screen, Themed, Widgets, bold},
    },
    text::{capitalised, whole_number},
};

pub(super) fn plugin(app: &mut App) {
    let Lineup { players, arena, .. } = Lineup::against(Player::Ai(default()), 0);
    app.insert_resource(Form { players, arena, seed: String::new() });
    app.add_systems(OnEnter(Overlay::MatchSetup), suggest_seed);
    app.add_systems(EguiPrimaryContextPass, show_card.run_if(in_state(Overlay::MatchSetup)).in_set(Layout::Cards));
}

#[derive(Resource)]
struct Form {
    players: PerSide<Player>,
    arena: &'static Arena,
    seed: String,
}

fn suggest_seed(mut form: ResMut<Form>, wings: Res<Wings>) {
    form.seed = wings.next_seed().to_string();
}

fn show_card(
    mut screen: Screen,
    mut form: ResMut<Form>,
    record: Res<Record>,
    mut commands: MessageWriter<DuelCommand>,
) {
    screen.overlay("Set up a match", 500.0, |ui, actions| {
        for side in Side::BOTH {
            choose_player(ui, side, &mut form.players, &record);
        }
        ui.caption("Arena");
        let arenas: Vec<_> = Arena::all().iter().map(|arena| (capitalised(arena.name()), arena)).collect();
        ui.choice(
            &mut form.arena,
            arenas.iter().map(|(name, arena)| (name.as_str(), *arena, arena.layout.about.as_str())),
        );
        ui.note(&form.arena.layout.about);
        ui.add_space(4.0);
        let parse_seed = |text: &str| whole_number(text, 0..=u64::MAX);
        ui.field("Seed", &mut form.seed, "The same seed deals the same match", parse_seed);
        ui.horizontal(|ui| {
            if let Some(seed) = ui.confirm("Start", "Begin the match", parse_seed(&form.seed).ok()) {
                commands.write(DuelCommand::Start(Lineup { players: form.players, arena: form.arena, seed }));
            }
            if ui.push("Take the lesson", "Learn the controls in a short practice match").clicked() {
                actions.write(Action::Lesson);
            }
        });
    });
}

fn choose_player(ui: &mut Ui, side: Side, players: &mut PerSide<Player>, record: &Record) {
    let heading = format!("{}, on the {side}", ui.palette().team_names[side]).to_uppercase();
    ui.label(RichText::new(heading).font(bold(11.0)).extra_letter_spacing(0.8).color(ui.palette().teams[side]));
    let ais = Strategy::ALL.map(|strategy| (capitalised(strategy.name()), Player::Ai(strategy), strategy.about()));
    let options = ais.iter().map(|(name, player, about)| (name.as_str(), *player, *about));
    ui.choice(&mut players[side], [("Person", Player::Person, "You, or a friend")].into_iter().chain(options));
    ui.note(match (players[side], players[side.enemy()], side) {
        (Player::Ai(strategy), ..) => {
            let Results { wins, losses, draws } = record.against(strategy);
            let drawn = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            format!("{} You have won {wins}, lost {losses}{drawn}.", strategy.about())
        }
        (_, Player::Person, Side::Left) => "W and S aim, D fires, A flips, and E blocks.".to_owned(),
        (_, Player::Person, Side::Right) => {
            "The mouse, or I and K to aim, J to fire, L to flip and U to block.".to_owned()
        }
        _ => "The mouse, or W and S to aim, D to fire, A to flip and E to block.".to_owned(),
    });
    ui.add_space(2.0);
}
