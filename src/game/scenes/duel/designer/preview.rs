//! The match beside the designer. It starts again, from the same deal, whenever the design plays differently.

use bevy::prelude::*;

use super::{DESIGNER, testing::Opponents, workbench::Workbench};
use crate::{
    duel::{AnyAi, Arena, PerSide},
    game::{
        scenes::duel::matches::{MatchBegan, MatchBundle, MatchDataReadOnly, MatchSetup, OnShow, Phase, PlayerKind},
        shell::prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DESIGNER), |mut view: ResMut<View>| view.frame(DESIGNER, Arena::fleet().board()));
    app.add_systems(Update, follow_design.in_set(DESIGNER).after(Frame::Receive).before(Frame::Derive));
    app.add_observer(restart.run_if(in_state(DESIGNER)));
}

#[derive(Component)]
pub struct Preview;

fn follow_design(
    mut commands: Commands,
    preview: Option<Single<MatchDataReadOnly, With<Preview>>>,
    (bench, opponents): (Res<Workbench>, Res<Opponents>),
    first_seed: Res<Seed>,
    mut matches_played: Local<u64>,
) {
    if let Some(game) = preview {
        let (players, is_over) = (&game.setup().players, game.phase() == Phase::Over);
        let is_current = players.left.design().is_some_and(|design| design.plays_like(bench.design()));
        if is_current && !is_over && players.right == PlayerKind::from(opponents.first()) {
            return;
        }
        *matches_played += u64::from(is_over);
        commands.entity(game.entity).despawn();
    }
    let players = PerSide { left: AnyAi::Designed(bench.design().clone()), right: opponents.first() };
    let game =
        MatchBundle::new(MatchSetup::between(players, Arena::fleet(), first_seed.0.wrapping_add(*matches_played)));
    commands.spawn((Name::new("Preview match"), Preview, game, OnShow, DespawnOnExit(DESIGNER))).trigger(MatchBegan);
}

fn restart(_: On<Reset>, mut commands: Commands, preview: Single<Entity, With<Preview>>) {
    commands.entity(*preview).despawn();
}
