//! Advice for a person who has lost, from what they did and did not do in that match.

use std::collections::BTreeSet;

use crate::{
    duel::{Currency, Move, Position, Shot, Side, Timeline},
    text::counted,
};

/// The match is looked at once in this many generations.
const INTERVAL: u32 = 4;
/// A ship has not been answered if it is whole and has no shield when it is this near to the zone.
const ARRIVAL: i64 = 4;
/// A shot is aimed at a core if its row is at most this far from the core's.
const AIM: i64 = 3;
const MOST_HINTS: usize = 2;

/// What was seen of one side, over a whole match.
#[derive(Default)]
struct Habits {
    looks: u32,
    looks_jammed: u32,
    /// These are not among the jammed ones.
    looks_with_full_energy: u32,
    /// The enemy's dangerous ships, and those of them that were not answered, by the generation of their launch.
    dangers: BTreeSet<u32>,
    unanswered: BTreeSet<u32>,
    /// The times that the enemy came down to one block or none.
    openings: u32,
    is_enemy_drained: bool,
}

/// Returns one or two, with the one that would have mattered most first.
pub fn hints(timeline: &Timeline, side: Side) -> Vec<String> {
    let (end, mut habits) = (timeline.latest().position(), Habits::default());
    timeline.every(INTERVAL).for_each(|position| habits.look_at(&position, side));
    let own = timeline.moves().iter().filter(|played| played.side == side);
    let shots: Vec<_> =
        own.filter_map(|played| if let Move::Fire(shot) = played.action { Some(shot) } else { None }).collect();
    if shots.is_empty() {
        return vec!["You fired no ships. Pick up a card, and aim it at one of their cores.".to_owned()];
    }
    let mut hints: Vec<_> = [
        machines(end, side),
        habits.defence(),
        habits.jams(),
        purges(timeline, side),
        habits.spending(),
        aim(&shots, end, side),
    ]
    .into_iter()
    .flatten()
    .chain([habits.attack(end, side)])
    .collect();
    hints.truncate(MOST_HINTS);
    hints
}

impl Habits {
    fn look_at(&mut self, position: &Position, side: Side) {
        self.looks += 1;
        let is_full = position.energy(side) == position.rules(side).most(Currency::Energy);
        self.looks_jammed += u32::from(position.is_jammed(side));
        self.looks_with_full_energy += u32::from(is_full && !position.is_jammed(side));
        for flight in position.incoming(side).filter(|flight| flight.ship().is_dangerous()) {
            self.dangers.insert(flight.launch.generation);
            if flight.distance(position) <= position.base(side).spec.zone_end + ARRIVAL && !flight.is_shielded(position)
            {
                self.unanswered.insert(flight.launch.generation);
            }
        }
        // An opening lasts until the enemy is well stocked again.
        let most = if self.is_enemy_drained { 2 } else { 1 };
        let is_drained = position.blocks(side.enemy()).is_some_and(|blocks| blocks <= most);
        self.openings += u32::from(is_drained && !self.is_enemy_drained);
        self.is_enemy_drained = is_drained;
    }

    fn defence(&self) -> Option<String> {
        let (unanswered, all) = (self.unanswered.len(), self.dangers.len());
        (unanswered >= 2 && 2 * unanswered >= all).then(|| {
            format!(
                "{unanswered} of their {all} large ships reached your line whole. Meet each with a light ship in the \
                 shaded lane, or put a block on its mark."
            )
        })
    }

    fn jams(&self) -> Option<String> {
        let percent = 100 * self.looks_jammed / self.looks.max(1);
        (percent >= 30).then(|| {
            format!(
                "Something touched your line for {percent}% of the match, and then you cannot fire. Meet ships early, \
                 so that they burst far from it, and purge an explosion that sits on it."
            )
        })
    }

    fn spending(&self) -> Option<String> {
        let percent = 100 * self.looks_with_full_energy / self.looks.max(1);
        (percent >= 25).then(|| {
            format!("For {percent}% of the match your energy was full and your line was clear. Fire more often.")
        })
    }

    fn attack(&self, end: &Position, side: Side) -> String {
        match self.openings {
            0 => "They never came down to their last block. Save up, and send two drainers close together.".to_owned(),
            openings => format!(
                "They were down to their last block {}, and lost {}. Send a finisher close behind each drainer, at \
                 another core.",
                counted(openings, "time"),
                counted(end.fallen_cores(side.enemy()), "core"),
            ),
        }
    }
}

fn machines(end: &Position, side: Side) -> Option<String> {
    let machine = end.working_machines().find(|machine| machine.spec.side != side)?;
    Some(format!("The {} was still working at the end. Any ship that flies into it can break it.", machine.spec.name))
}

fn purges(timeline: &Timeline, side: Side) -> Option<String> {
    let end = timeline.latest().position();
    let falls =
        timeline.falls().iter().filter(|fall| fall.side == side && fall.generation < end.ending().overtime_from);
    let (lost, unused) = (falls.count() as u32, end.supplies(side).purges);
    (lost > 0 && unused > 0).then(|| {
        format!(
            "You lost {} and left {} unused. When a ring appears near a core, purge what is in it.",
            counted(lost, "core"),
            counted(unused, "purge")
        )
    })
}

fn aim(shots: &[Shot], end: &Position, side: Side) -> Option<String> {
    let is_aimed = |shot: &&Shot| end.cores(side.enemy()).any(|(core, _)| core.grown(AIM).rows().contains(&shot.row));
    let (aimed, all) = (shots.iter().filter(is_aimed).count(), shots.len() as u64);
    (4 * aimed < shots.len()).then(|| {
        format!(
            "Of your {}, {aimed} flew straight at a core. A ship that gets through elsewhere seldom hits one.",
            counted(all, "ship")
        )
    })
}
