//! The reactions to one match, of which so few get through that they cannot hide the board.

use std::time::Duration;

use crate::{
    duel::Side,
    room::{MemberId, Reaction, Update},
    server::{
        limits::{PLAYERS_REACTION_GAP, WATCHERS_REACTION_GAP},
        pace::Pace,
    },
};

#[derive(Default)]
pub struct Reactions {
    /// One for each player, and one for all who watch.
    voices: [Voice; 3],
    pub count: u32,
}

#[derive(Default)]
struct Voice {
    /// Its latest reaction, after the number of that.
    latest: Option<(u32, MemberId, Reaction)>,
    rest: Duration,
}

impl Reactions {
    pub fn add(&mut self, member: MemberId, side: Option<Side>, reaction: Reaction) -> Result<(), String> {
        let (voice, rest) = side.map_or((2, WATCHERS_REACTION_GAP), |side| (side as usize, PLAYERS_REACTION_GAP));
        if !self.voices[voice].rest.is_zero() {
            return Err("it is too soon after the last reaction".to_owned());
        }
        self.count += 1;
        self.voices[voice] = Voice { latest: Some((self.count, member, reaction)), rest };
        Ok(())
    }

    pub fn tick(&mut self, pace: Pace) {
        self.voices.iter_mut().for_each(|voice| _ = pace.run_down(&mut voice.rest));
    }

    /// Gives the reactions after the number that was `told`, which it brings up to date.
    pub fn since(&self, told: &mut u32) -> impl Iterator<Item = Update> {
        let told = std::mem::replace(told, self.count);
        let new = self.voices.iter().filter_map(|voice| voice.latest).filter(move |&(number, ..)| number > told);
        new.map(|(_, member, reaction)| Update::Reaction(member, reaction))
    }
}
