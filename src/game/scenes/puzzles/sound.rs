//! What a level's run sounds like.

use bevy::prelude::*;

use super::state::{Playback, Reached};
use crate::{
    game::shell::sound::Sound,
    puzzle::level::Aim,
    sound::{Cue, Size},
};

pub fn plugin(app: &mut App) {
    app.add_observer(sound_events);
}

fn sound_events(reached: On<Reached>, mut commands: Commands, playback: Res<Playback>) {
    let (run, now) = (playback.run(), reached.0);
    for encounter in run.encounters.iter().filter(|encounter| encounter.generation == now) {
        commands.trigger(Sound::at(encounter.at, Cue::Reaction(encounter.card.effect)));
    }
    for (goal, _) in run.hits.iter().filter(|&&(_, generation)| generation == now) {
        let cue = if goal.aim == Aim::Protect { Cue::Fall } else { Cue::Explosion(Size::Large) };
        commands.trigger(Sound::at(goal.area, cue));
    }
    if now == run.end() {
        commands.trigger(Sound::new(if run.verdict.is_ok() { Cue::Win } else { Cue::Loss }));
    }
}
