//! What a step reports, for effects and anything else that follows a match.

use super::{Move, Played, Position, Side, Verdict, reflex::contacts};
use crate::life::{Area, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    Fired(Played),
    Blocked(Played),
    Purged(Played),
    Tide,
    /// A side's danger lines were clear, and now something touches one.
    Contact {
        side: Side,
        at: Cell,
    },
    CoreFell {
        side: Side,
        core: Area,
    },
    MachineBroke(Area),
    Decided(Verdict),
}

impl MatchEvent {
    pub fn played(&self) -> Option<Played> {
        match *self {
            MatchEvent::Fired(played) | MatchEvent::Blocked(played) | MatchEvent::Purged(played) => Some(played),
            _ => None,
        }
    }

    /// Where it happened, unless it concerns the whole board.
    pub fn place(&self) -> Option<Area> {
        match *self {
            MatchEvent::Contact { at, .. } => Some(Area::around(at, 0)),
            MatchEvent::CoreFell { core: area, .. } | MatchEvent::MachineBroke(area) => Some(area),
            _ => self.played().map(|played| played.bounds),
        }
    }
}

impl From<Played> for MatchEvent {
    fn from(played: Played) -> Self {
        match played.action {
            Move::Fire(_) => MatchEvent::Fired(played),
            Move::Block(_) => MatchEvent::Blocked(played),
            Move::Purge(_) => MatchEvent::Purged(played),
        }
    }
}

/// Lists what a step changed. After the verdict Life runs on, but there is no more to report.
pub fn between(before: &Position, after: &Position) -> Vec<MatchEvent> {
    if before.verdict().is_some() {
        return Vec::new();
    }
    let mut events = Vec::from_iter(after.is_high_tide().then_some(MatchEvent::Tide));
    for side in Side::BOTH {
        if after.has_contact(side) && !before.has_contact(side) {
            events.extend(contacts(after, side).first().map(|&at| MatchEvent::Contact { side, at }));
        }
        for ((core, stood), (_, stands)) in before.cores(side).zip(after.cores(side)) {
            if stood && !stands {
                events.push(MatchEvent::CoreFell { side, core });
            }
        }
    }
    let broke = before.machines().zip(after.machines()).filter(|((_, worked), (_, works))| *worked && !works);
    events.extend(broke.map(|((machine, _), _)| MatchEvent::MachineBroke(machine.area)));
    events.extend(after.verdict().map(MatchEvent::Decided));
    events
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, DuelState, PerSide, Shot, Timeline};

    #[test]
    fn an_unanswered_shot_is_reported_from_its_launch_to_the_kill_and_again_when_retraced() {
        let mut timeline = Timeline::new(DuelState::new(Arena::standard().clone(), 1));
        let mut events = Vec::new();
        while timeline.verdict().is_none() {
            let moves = match timeline.length() {
                70 => PerSide { left: Some(Move::Fire(Shot::light(44))), right: None },
                80 => PerSide { left: None, right: Some(Arena::standard().base(Side::Right).block_at(2, 2)) },
                _ => PerSide::default(),
            };
            events.extend(timeline.play(moves).unwrap());
        }
        let &[shot, block] = timeline.moves() else { panic!("two moves were made") };
        let &[
            fired,
            blocked,
            MatchEvent::Contact { side, at: outer },
            MatchEvent::Contact { at: inner, .. },
            fell,
            end,
        ] = &events[..]
        else {
            panic!("{events:?}")
        };
        assert_eq!((fired, blocked), (MatchEvent::Fired(shot), MatchEvent::Blocked(block)));
        assert_eq!(
            (side, Arena::standard().base(side).column(outer.x), Arena::standard().base(side).column(inner.x)),
            (Side::Right, 38, 26)
        );
        assert_eq!(fell, MatchEvent::CoreFell { side: Side::Right, core: Area::new(148, 43, 4, 4) });
        assert_eq!(end, MatchEvent::Decided(Verdict::Won(Side::Left)));

        let mut duel = timeline.at(0);
        assert_eq!((0..timeline.length() + 50).flat_map(|_| timeline.retrace(&mut duel)).collect::<Vec<_>>(), events);
    }
}
