//! The one interface of whoever plays a side, in the terminal and the window alike.

use std::task::Poll;

use super::{DuelState, MatchEvent, Move, PerSide, Position, Refusal, Side, Strategy, Timeline, judge};
use crate::random::Stream;

/// All that a player is given to decide with.
pub struct PlayerTurn<'a> {
    pub position: &'a Position,
    pub side: Side,
    pub chance: Stream,
}

/// What became of a player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Passed,
    Allowed(Move),
    /// The player passed that generation instead.
    Refused(Move, Refusal),
}

pub trait Player {
    /// Returns a move, or `None` to pass. While either player is pending, the generation waits and both are asked again.
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>>;

    /// Called once for each generation played, with the position that came of it.
    fn hear(&mut self, _ruling: Ruling, _position: &Position, _side: Side) {}

    /// Whether it answers contact with the reflex block, so that a server may do that for it.
    fn has_reflexes(&self) -> bool {
        true
    }

    /// Returns the reason if the player cannot go on, which loses it the match.
    fn forfeit(&self) -> Option<String> {
        None
    }
}

impl Player for Strategy {
    fn answer(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Poll<Option<Move>> {
        Poll::Ready(self.decide(position, side, &mut chance).action)
    }
}

/// Asks both players, and adds a generation to the timeline once both have answered.
pub fn play_generation(timeline: &mut Timeline, mut players: PerSide<&mut dyn Player>) -> Poll<Vec<MatchEvent>> {
    let duel = timeline.latest();
    let position = duel.position();
    // Both are asked even if one is pending, so that they think at the same time.
    let answers =
        PerSide::from_fn(|side| players[side].answer(PlayerTurn { position, side, chance: duel.player_stream(side) }));
    let (Poll::Ready(left), Poll::Ready(right)) = (answers.left, answers.right) else { return Poll::Pending };

    let rule_on = |side, answer: Option<Move>| match answer.map(|action| (action, judge(position, side, action))) {
        None => Ruling::Passed,
        Some((action, Ok(()))) => Ruling::Allowed(action),
        Some((action, Err(refusal))) => Ruling::Refused(action, refusal),
    };
    let rulings = PerSide { left: rule_on(Side::Left, left), right: rule_on(Side::Right, right) };
    let allowed =
        PerSide::from_fn(|side| if let Ruling::Allowed(action) = rulings[side] { Some(action) } else { None });
    let mut events = timeline.play(allowed).expect("the referee has just allowed these moves");
    events.extend(timeline.forfeit(PerSide::from_fn(|side| players[side].forfeit())));
    for side in Side::BOTH {
        players[side].hear(rulings[side], timeline.latest().position(), side);
    }
    Poll::Ready(events)
}

/// Plays a match until its verdict, or for at most some generations. Neither player may answer with `Pending`.
pub fn play_from(opening: DuelState, players: PerSide<&mut dyn Player>, generations: u32) -> Timeline {
    let (mut timeline, PerSide { left, right }) = (Timeline::new(opening), players);
    while timeline.verdict().is_none() && timeline.length() < generations {
        let _ = play_generation(&mut timeline, PerSide { left: &mut *left, right: &mut *right });
    }
    timeline
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{duel::Arena, life::Cell};

    struct Scripted(Vec<Poll<Option<Move>>>, Vec<Ruling>);

    impl Player for Scripted {
        fn answer(&mut self, _: PlayerTurn) -> Poll<Option<Move>> {
            self.0.remove(0)
        }

        fn hear(&mut self, ruling: Ruling, _: &Position, _: Side) {
            self.1.push(ruling);
        }
    }

    #[test]
    fn a_pending_player_holds_the_generation_and_an_illegal_move_passes_it() {
        let (stray, block) = (Move::Block(Cell::new(i64::MAX, -7)), Arena::standard().base(Side::Right).block_at(2, 2));
        let mut left = Scripted(vec![Poll::Pending, Poll::Ready(Some(stray))], Vec::new());
        let mut right = Scripted(vec![Poll::Ready(Some(block)); 2], Vec::new());
        let mut timeline = Timeline::new(DuelState::new(Arena::standard().clone(), 1));
        for length in [0, 1] {
            let outcome = play_generation(&mut timeline, PerSide { left: &mut left, right: &mut right });
            assert_eq!((outcome.is_ready(), timeline.length()), (length == 1, length));
        }
        assert_eq!(
            (left.1, right.1),
            (vec![Ruling::Refused(stray, Refusal::OutsideZone)], vec![Ruling::Allowed(block)])
        );
        assert_eq!(timeline.moves().iter().map(|played| played.action).collect::<Vec<_>>(), [block]);
    }
}
