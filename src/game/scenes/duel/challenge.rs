//! "Beat this": checking somebody's win, and playing or watching it from its start.

use bevy::prelude::*;

use super::matches::{MainMatch, MatchBundle, MatchSetup};
use crate::{
    campaign::{Challenge, ChallengeCheck, ChallengeError},
    duel::Replay,
    game::{
        platform::jobs::{Slice, Work},
        shell::prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(check).add_observer(answer);
}

/// Checks a replay, and then offers it as a challenge.
#[derive(Event)]
pub struct OfferChallenge(pub Replay);

/// The challenge that was last offered.
#[derive(Resource, Deref)]
pub struct OpenChallenge(Challenge);

#[derive(Event, Clone, Copy)]
pub enum AnswerChallenge {
    Play,
    Watch,
}

impl OpenChallenge {
    pub fn is_played_in(&self, setup: &MatchSetup) -> bool {
        let theirs = self.replay.timeline.latest();
        setup.score_to_beat == Some(self.score())
            && (&setup.arena, setup.seed) == (theirs.position().arena(), theirs.seed())
    }
}

impl Work for ChallengeCheck {
    type Output = Result<Challenge, ChallengeError>;

    fn advance(&mut self) -> Slice {
        ChallengeCheck::advance(self).map_or(Slice::Last, Slice::More)
    }

    fn finish(self) -> Self::Output {
        ChallengeCheck::finish(self)
    }
}

fn check(offer: On<OfferChallenge>, mut commands: Commands) {
    let explain = |cause| format!("This replay has no score to beat: {cause}");
    let Some(check) = commands.report(ChallengeCheck::new(offer.0.clone()).map_err(explain)) else { return };
    commands.spawn(Job::start("Checking the win", check, move |checked, commands| {
        if let Some(challenge) = commands.report(checked.map_err(explain)) {
            commands.insert_resource(OpenChallenge(challenge));
            commands.trigger(Show(Overlay::Challenge));
        }
    }));
}

fn answer(answer: On<AnswerChallenge>, mut commands: Commands, challenge: If<Res<OpenChallenge>>) {
    let game = match *answer {
        AnswerChallenge::Play => {
            let score_to_beat = Some(challenge.score());
            MatchBundle::new(MatchSetup { score_to_beat, ..MatchSetup::of_replay(&challenge.replay).rematch() })
        }
        AnswerChallenge::Watch => MatchBundle::replaying(challenge.replay.clone()),
    };
    commands.spawn((MainMatch, game));
}
