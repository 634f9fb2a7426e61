//! What a match sounds like. The one behind the main menu is silent.

use bevy::prelude::*;

use super::{
    DUEL,
    matches::{Achieved, Advanced, Happened, Phase, Shown},
};
use crate::{
    duel::{MatchEvent, Move, Verdict, drama},
    game::shell::{
        prelude::*,
        sound::{Sound, Tension, is_audible},
    },
    life::Area,
    sound::{Cue, Size},
};

pub fn plugin(app: &mut App) {
    app.add_observer(sound_event.run_if(in_state(DUEL)));
    app.add_observer(sound_feat.run_if(in_state(DUEL)).run_if(can_be_followed));
    app.add_observer(sound_explosions.run_if(in_state(DUEL)).run_if(is_audible).run_if(can_be_followed));
    app.add_observer(warn_of_danger.run_if(in_state(DUEL)).run_if(is_audible).run_if(can_be_followed));
    app.add_systems(Update, set_tension.in_set(DUEL).run_if(in_state(DUEL)).run_if(is_audible).in_set(Frame::Camera));
}

/// Above this many generations a second, moves would be a rattle. Only falls and the verdict are heard then.
const FASTEST_FOLLOWED: f64 = 250.0;

fn can_be_followed(clock: Res<Clock>) -> bool {
    clock.is_paused() || clock.rate() <= FASTEST_FOLLOWED
}

fn sound_event(happened: On<Happened>, mut commands: Commands, game: Shown, clock: Res<Clock>) {
    commands.trigger(match happened.event {
        MatchEvent::CoreFell { core, .. } => Sound::at(core, Cue::Fall),
        MatchEvent::Decided(_) if game.instant_replay().is_some() => return,
        MatchEvent::Decided(Verdict::Won(side)) if game.setup().is_only_local(side) => Sound::new(Cue::Win),
        MatchEvent::Decided(Verdict::Won(side)) if game.setup().is_only_local(side.enemy()) => Sound::new(Cue::Loss),
        MatchEvent::Decided(_) => Sound::new(Cue::End),
        _ if !can_be_followed(clock) => return,
        MatchEvent::Fired(played) | MatchEvent::Blocked(played) | MatchEvent::Purged(played) => {
            Sound::at(played.bounds, cue_of_move(played.action))
        }
        MatchEvent::MachineBroke(area) => Sound::at(area, Cue::Feat),
        MatchEvent::Tide => Sound::new(Cue::Tide),
        MatchEvent::Contact { at, .. } => Sound::at(Area::around(at, 0), Cue::Contact),
    });
}

fn cue_of_move(action: Move) -> Cue {
    match action {
        Move::Fire(shot) => Cue::Launch(shot.ship),
        Move::Block(_) => Cue::Block,
        Move::Purge(_) => Cue::Purge,
    }
}

/// A person does not hear their opponent's feats praised.
fn sound_feat(achieved: On<Achieved>, mut commands: Commands, game: Shown) {
    let Achieved(feat) = *achieved;
    if feat.deed.is_good() && !game.setup().is_only_local(feat.side.enemy()) {
        commands.trigger(Sound::at(feat.at, Cue::Feat));
    }
}

/// An explosion is heard as it begins, and again each time that it grows to the next size. It ends below half of that.
fn sound_explosions(
    _: On<Advanced>,
    mut commands: Commands,
    mut heard: Local<[Option<Size>; drama::BANDS]>,
    game: Shown,
) {
    let size_of = |turmoil: u32| Size::ALL.into_iter().rfind(|&size| turmoil >= drama::EXPLOSIONS[size as usize]);
    for ((band, turmoil), heard) in drama::turmoil(game.position()).into_iter().zip(&mut *heard) {
        if let Some(size) = size_of(turmoil).filter(|&size| Some(size) > *heard) {
            commands.trigger(Sound::at(band, Cue::Explosion(size)));
        }
        *heard = (*heard).clamp(size_of(turmoil), size_of(2 * turmoil + 4));
    }
}

fn warn_of_danger(_: On<Advanced>, mut commands: Commands, mut known: Local<Option<Area>>, game: Shown) {
    let doomed = drama::doomed_core(game.position());
    if let Some(core) = doomed.filter(|_| doomed != *known) {
        commands.trigger(Sound::at(core, Cue::Danger));
    }
    *known = doomed;
}

fn set_tension(mut tension: ResMut<Tension>, game: Shown) {
    tension.0 = matches!(game.phase(), Phase::Past | Phase::Live).then(|| drama::tension(game.position()));
}
