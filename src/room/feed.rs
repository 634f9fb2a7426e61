//! A client's copy of a match, which it plays out from the server's events, past its own referee.

use super::{Event, MatchId, MemberId, Progress, Status, Terms};
use crate::{
    duel::{Move, PerSide, Replay, Side, Timeline, Verdict},
    text::excerpt,
};

/// The server's events do not make a match.
#[derive(Debug)]
pub struct OutOfStep;

pub struct Feed {
    pub id: MatchId,
    pub terms: Terms,
    pub timeline: Timeline,
    pub status: Status,
    /// The events that have been taken in.
    events: usize,
}

impl Feed {
    /// Begins from a match's first message.
    pub(super) fn new(progress: Progress) -> Result<Self, OutOfStep> {
        let Some(Event::Began(terms)) = progress.events.first() else { return Err(OutOfStep) };
        let timeline = Timeline::new(terms.opening().map_err(|_| OutOfStep)?);
        let terms = Terms { players: PerSide::from_fn(|side| excerpt(&terms.players[side])), ..(**terms).clone() };
        let mut feed = Self { id: progress.id, terms, timeline, status: Status::default(), events: 1 };
        feed.take_in(progress).map(|()| feed)
    }

    pub(super) fn next_event(&self) -> usize {
        self.events
    }

    /// Skips the events that it has already, and ignores a message that would leave a gap.
    pub(super) fn take_in(&mut self, Progress { first, events, status, .. }: Progress) -> Result<(), OutOfStep> {
        let Some(known) = self.events.checked_sub(first) else { return Ok(()) };
        (self.events, self.status) = (self.events.max(first + events.len()), status);
        let mut events = events.into_iter().skip(known).peekable();
        while self.timeline.length() < status.generation {
            let (now, mut moves) = (self.timeline.length(), PerSide::<Option<Move>>::default());
            while let Some(Event::Moved(_, side, action)) =
                events.next_if(|event| matches!(event, Event::Moved(generation, ..) if *generation == now))
            {
                require(moves[side].replace(action).is_none())?;
            }
            require(self.timeline.verdict().is_none() && self.timeline.play(moves).is_ok())?;
        }
        if let Some(Event::Ended(outcome)) = events.next_if(|event| matches!(event, Event::Ended(_))) {
            self.timeline.forfeit(PerSide::from_fn(|side| outcome.forfeits[side].map(|reason| reason.to_string())));
            require(self.timeline.verdict().map(Verdict::winner) == Some(outcome.winner))?;
        }
        require(events.next().is_none() && self.timeline.length() == status.generation)
    }

    pub fn is_over(&self) -> bool {
        self.timeline.verdict().is_some()
    }

    pub fn side_of(&self, member: MemberId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.terms.members[side] == member)
    }

    pub fn to_replay(&self) -> Replay {
        Replay::new(self.terms.players.clone(), self.timeline.clone())
    }
}

fn require(holds: bool) -> Result<(), OutOfStep> {
    holds.then_some(()).ok_or(OutOfStep)
}
