//! Plays the kill again as soon as it is over, from the launch of the ship that did it.

use bevy::prelude::*;

use super::{
    components::{InstantReplay, MatchBegan, MatchData, MatchDataReadOnly, Phase, Shown},
    setup::PlayerKind,
    showing::MainMatch,
    stepping::Happened,
    story::Story,
};
use crate::{
    duel::MatchEvent,
    game::{scenes::duel::DUEL, shell::prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_observer(note_kill).add_observer(skip::<Cancel>.run_if(in_state(DUEL)));
    app.add_observer(|began: On<MatchBegan>, mut commands: Commands| {
        _ = commands.entity(began.0).remove::<InstantReplay>()
    });
    app.add_observer(skip_on_click.run_if(in_state(DUEL)));
    app.add_systems(Update, begin_or_end.in_set(DUEL).after(Frame::Receive).before(Frame::Derive));
}

/// Somebody who has chosen more generations a second than this is in a hurry, and gets no replay.
const FASTEST_WITH_REPLAY: f64 = 120.0;

fn note_kill(happened: On<Happened>, mut commands: Commands, matches: Query<MatchDataReadOnly, With<MainMatch>>) {
    if let Happened { event: MatchEvent::Decided(_), entity, is_new } = *happened
        && let Ok(game) = matches.get(entity)
        && (is_new || !game.was_rewound() && game.instant_replay().is_none())
        && game.last_fallen_core().is_some()
        && !game.setup().has_player(&PlayerKind::Pupil)
    {
        commands.entity(entity).insert(InstantReplay::Due);
    }
}

fn begin_or_end(mut commands: Commands, game: Shown<(MatchData, &InstantReplay, &Story)>, clock: Res<Clock>) {
    let (mut game, replay, story) = game.into_inner();
    if game.read().phase() != Phase::Over {
        return;
    }
    let is_wanted = matches!(replay, InstantReplay::Due) && clock.chosen_rate() <= FASTEST_WITH_REPLAY;
    match is_wanted.then(|| story.downfall(game.read().timeline()).cloned()).flatten() {
        Some(downfall) => {
            game.show(downfall.attack_began());
            commands.entity(game.entity).insert(InstantReplay::Playing(downfall));
        }
        None => _ = commands.entity(game.entity).remove::<InstantReplay>(),
    }
}

fn skip<E: Event>(_: On<E>, mut commands: Commands, mut game: Shown<MatchData>) {
    if game.read().instant_replay().is_some() {
        game.show_result();
        commands.entity(game.entity).remove::<InstantReplay>();
    }
}

fn skip_on_click(input: On<BoardInput>, commands: Commands, game: Shown<MatchData>) {
    if matches!(*input, BoardInput::Press(_)) {
        skip(input, commands, game);
    }
}
