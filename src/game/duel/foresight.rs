//! Keeps each person's forecast up to date.

use bevy::prelude::*;

use super::{
    bout::{Bout, Occasion, Phase},
    players::{Controller, Seat},
};
use crate::{
    duel::{Forecast, Shot, Threat, threats},
    game::{Frame, scene::Scene, settings::Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, look_ahead.run_if(in_state(Scene::Duel)).in_set(Frame::Derive));
}

/// No ship stays in flight for longer, in generations.
const FLIGHT_TIME: u32 = 230;

/// On a person's entity, while the forecast is on and the match is live.
#[derive(Component)]
pub struct Foresight {
    pub forecast: Forecast,
    pub threats: Vec<Threat>,
    made_for: (u32, Shot),
}

fn look_ahead(
    mut commands: Commands,
    players: Query<(Entity, &Seat, &Controller, Option<&Foresight>)>,
    bout: Res<Bout>,
    settings: Res<Settings>,
) {
    let is_wanted = bout.phase() == Phase::Live && (settings.forecast || bout.occasion() == Occasion::Lesson);
    let (position, reflexes) = (bout.shown().position(), bout.reflexes(&settings));
    for (entity, &Seat(side), controller, old) in players {
        let wanted = controller.orders().filter(|_| is_wanted).map(|orders| (bout.generation(), orders.aim));
        match wanted {
            _ if wanted == old.map(|old| old.made_for) && !settings.is_changed() => continue,
            None => commands.entity(entity).remove::<Foresight>(),
            Some(made_for @ (_, shot)) => commands.entity(entity).insert(Foresight {
                forecast: Forecast::new(position, side, shot, reflexes),
                threats: threats(position, side, bout.recent_moves(FLIGHT_TIME), reflexes),
                made_for,
            }),
        };
    }
}
