//! Keeps each person's forecast, strip and warnings up to date.

use std::sync::Arc;

use bevy::{prelude::*, time::Stopwatch};
use futures_lite::future::yield_now;

use super::{aids::Aids, hand::PlayerHand, latest::Latest};
use crate::{
    duel::{Card, Forecast, Ghost, Move, Outlook, PerSide, Shot, Threat, threats},
    game::{
        scenes::duel::matches::{LocalPerson, OnShow, Phase, Seat, Shown},
        shell::prelude::*,
    },
    life::Area,
    pieces::Piece,
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<LocalPerson, Forecasts>();
    app.stay_awake_while(|people: Query<(&Forecasts, &ChildOf)>, on_show: Query<(), With<OnShow>>| {
        people.iter().any(|(forecasts, game)| on_show.contains(game.parent()) && forecasts.is_changing())
    });
}

/// Seconds for which a ghost plays again and again, before it rests and the game can sleep.
const GHOST_TIME: f32 = 20.0;

/// What is forecast for one person.
#[derive(Component, Default)]
pub struct Forecasts {
    pub aimed: Latest<Move, Foresight>,
    /// Where there is no forecast, the aimed ship's own flight.
    pub flight: Latest<Shot, Ghost>,
    /// The forecast for each row, asked for by a ship and whether it is flipped.
    pub strip: Latest<(Piece, bool), Vec<(i64, Forecast)>>,
    pub threats: Latest<(), Vec<Threat>>,
    /// The outlook that the aimed move and the strip share, after the generation and the piece that it is for.
    outlook: Option<(u32, Card, Arc<Outlook>)>,
    aim: Option<Move>,
    since_aiming: Stopwatch,
    reflexes: PerSide<bool>,
}

pub struct Foresight {
    pub forecast: Forecast,
    pub ghost: Ghost,
    /// The cores that may fall even if nothing is played, each with its chance.
    pub cores_at_risk: Vec<(Area, f32)>,
}

impl Forecasts {
    /// Returns the seconds for which the ghost has played, or `None` once it has come to rest.
    pub fn ghost_age(&self) -> Option<f32> {
        let has_ghost = self.aimed.get().is_some() || self.flight.get().is_some();
        Some(self.since_aiming.elapsed_secs()).filter(|&age| has_ghost && age < GHOST_TIME)
    }

    pub fn is_pending(&self) -> bool {
        self.aimed.is_pending() || self.flight.is_pending() || self.strip.is_pending() || self.threats.is_pending()
    }

    fn is_changing(&self) -> bool {
        self.is_pending() || self.ghost_age().is_some()
    }
}

pub fn look_ahead(
    people: Query<(&Seat, &PlayerHand, &mut Forecasts)>,
    game: Shown,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let aids @ Aids { reflexes, .. } = Aids::new(game.setup(), &settings);
    for (&Seat(side), hand, forecasts) in people {
        let (forecasts, position, now) = (forecasts.into_inner(), game.position(), game.generation());
        if forecasts.reflexes != reflexes {
            *forecasts = Forecasts { reflexes, ..default() };
        }
        let is_live = game.phase() == Phase::Live;
        let aim =
            hand.aimed(position, side).filter(|_| if aids.real_time { is_live } else { hand.is_ready(&game, side) });
        forecasts.since_aiming.tick(time.delta());
        if std::mem::replace(&mut forecasts.aim, aim) != aim {
            forecasts.since_aiming.reset();
        }

        let cached = &mut forecasts.outlook;
        let mut outlook = |card| {
            cached.take_if(|&mut (at, made_for, _)| (at, made_for) != (now, card));
            cached.get_or_insert_with(|| (now, card, Arc::new(Outlook::new(position, side, card, reflexes)))).2.clone()
        };
        forecasts.aimed.ask(now, aim.filter(|_| aids.forecast), |action| foresee(outlook(action.card()), action));
        let shot = aim.and_then(|action| if let Move::Fire(shot) = action { Some(shot) } else { None });
        forecasts.flight.ask(now, shot.filter(|_| aids.by_eye), |shot| {
            let position = position.clone();
            async move { Ghost::of_flight(&position, side, shot) }
        });
        forecasts.strip.ask(
            now,
            shot.filter(|_| aids.strip).map(|shot| (shot.ship, shot.flipped)),
            |(ship, flipped)| {
                let shots = position.base(side).firing_rows(ship).map(move |row| Shot { ship, row, flipped });
                foresee_each(outlook(Card::Ship(ship)), shots)
            },
        );
        forecasts.threats.ask(now, (is_live && aids.forecast).then_some(()), |()| {
            let position = position.clone();
            async move { threats(&position, side, reflexes) }
        });
    }
}

async fn foresee(outlook: Arc<Outlook>, action: Move) -> Foresight {
    let forecast = outlook.forecast(action);
    Foresight { ghost: outlook.ghost(action, &forecast), forecast, cores_at_risk: outlook.cores_at_risk() }
}

async fn foresee_each(outlook: Arc<Outlook>, shots: impl Iterator<Item = Shot>) -> Vec<(i64, Forecast)> {
    let mut rows = Vec::new();
    for shot in shots {
        rows.push((shot.row, outlook.forecast(Move::Fire(shot))));
        // The pool may have one thread, which the aimed shot and the AI need too.
        yield_now().await;
    }
    rows
}
