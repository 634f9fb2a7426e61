//! Keeps each person's forecast up to date.

use bevy::prelude::*;

use super::{
    current::{Match, Phase},
    orders::Orders,
    players::{Person, Plays},
    setup::Seat,
};
use crate::{
    duel::{Forecast, Shot, Threat, threats},
    game::shell::settings::Settings,
};

/// No ship stays in flight for longer, in generations.
const FLIGHT_TIME: u32 = 230;

/// On a person's entity, while the forecast is on and the match is live.
#[derive(Component)]
pub struct Forecasts {
    pub shot: Forecast,
    pub threats: Vec<Threat>,
    /// The generation and the aim.
    made_for: (u32, Shot),
}

pub fn look_ahead(
    mut commands: Commands,
    people: Query<(Entity, &Plays, &Orders, Option<&Forecasts>), With<Person>>,
    game: Res<Match>,
    settings: Res<Settings>,
) {
    let (position, reflexes) = (game.position(), game.reflexes(&settings));
    for (entity, &Plays(side), orders, old) in people {
        let is_wanted = game.phase() == Phase::Live && (settings.forecast || game.setup().seats[side] == Seat::Pupil);
        let wanted = is_wanted.then_some((game.generation(), orders.aim));
        match wanted {
            _ if wanted == old.map(|old| old.made_for) && !settings.is_changed() => continue,
            None => commands.entity(entity).remove::<Forecasts>(),
            Some(made_for) => commands.entity(entity).insert(Forecasts {
                shot: Forecast::new(position, side, orders.aim, reflexes),
                threats: threats(position, side, game.recent_moves(FLIGHT_TIME), reflexes),
                made_for,
            }),
        };
    }
}
