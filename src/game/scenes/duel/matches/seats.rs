//! The two player entities of a match. Any component that implements [`Player`] can answer for a seat.

use bevy::{ecs::component::Mutable, prelude::*};

use super::{
    ai::{Ai, SeatedDesign},
    bot::{SeatedBot, StartedBots},
    components::MatchBegan,
    orders::Orders,
    relayed::Relayed,
    setup::{MatchSetup, PlayerKind},
};
use crate::{
    duel::{Player, Side},
    game::platform::IS_BROWSER,
};

pub fn plugin(app: &mut App) {
    app.add_observer(seat_players);
}

/// The side that a player entity plays. The entity is a child of its match, and a replay has none.
#[derive(Component, Clone, Copy, Deref)]
pub struct Seat(pub Side);

/// Finds the component that answers for a seat, so that stepping need not know its type.
#[derive(Component, Clone, Copy)]
pub struct AnsweredBy(pub for<'w> fn(EntityMut<'w>) -> Option<&'w mut dyn Player>);

/// Marks the seat of a person at this keyboard. The pointer and the keys give its [`Orders`].
#[derive(Component)]
pub struct LocalPerson;

/// Returns what to put on a seat for `player` to answer for it.
pub fn answered_by<P: Player + Component<Mutability = Mutable>>(player: P) -> impl Bundle {
    (player, AnsweredBy(|seat| Some(seat.into_mut::<P>()?.into_inner())))
}

fn seat_players(began: On<MatchBegan>, mut commands: Commands, setups: Query<&MatchSetup>, bots: Res<StartedBots>) {
    let Some(setup) = setups.get(began.0).ok().filter(|setup| !setup.is_replay()) else { return };
    commands.entity(began.0).despawn_children();
    for side in Side::BOTH {
        let mut seat = commands.spawn((Name::new(format!("{side} seat")), Seat(side), ChildOf(began.0)));
        match &setup.players[side] {
            PlayerKind::Ai(strategy) => seat.insert(answered_by(Ai::new(*strategy))),
            PlayerKind::Design { design, .. } => seat.insert(answered_by(SeatedDesign(design.clone()))),
            PlayerKind::Person | PlayerKind::Pupil => seat.insert((answered_by(Orders::default()), LocalPerson)),
            PlayerKind::Bot(command) if !IS_BROWSER => seat.insert(answered_by(SeatedBot::new(command.clone(), &bots))),
            PlayerKind::Trainer => seat.insert(answered_by(Orders::default())),
            PlayerKind::Online { is_local, .. } => {
                seat.insert(answered_by(Relayed::default())).insert_if((Orders::default(), LocalPerson), || *is_local)
            }
            PlayerKind::Bot(_) | PlayerKind::Recorded { .. } => continue,
        };
    }
}
