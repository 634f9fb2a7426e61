//! Notices good moves as their outcome shows: a ship met, a clean shield, and a purge.

use std::cmp::Reverse;

use crate::{
    duel::{
        Flight, Move, Played, Position, Side, Timeline,
        rollout::{Plan, roll_out},
    },
    life::Area,
    random,
};

/// Two ships have met if they broke this near in time and in place.
const MEETING: (u32, i64) = (16, 4);
/// A shield was clean if nothing touches the lines on its rows for this many generations after the ship breaks.
const SHIELD_WATCH: u32 = 16;
/// A purge is judged by so many futures, of so many generations.
const PURGE_FUTURES: (u64, u32) = (8, 120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    /// The first generation in which it is known.
    pub generation: u32,
    pub side: Side,
    pub at: Area,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// A ship flew into an earlier one of the enemy's that cost at least as much. These are their prices.
    Met {
        ours: u32,
        theirs: u32,
    },
    Shielded {
        ship: &'static str,
    },
    /// It was in time if a core would have fallen in most futures without it, and falls in few with it.
    Purged {
        cells: usize,
        in_time: bool,
    },
}

impl Deed {
    pub fn is_good(self) -> bool {
        !matches!(self, Deed::Purged { in_time: false, .. })
    }
}

#[derive(Clone, Debug, Default)]
pub struct FeatWatch {
    /// Oldest first.
    pub feats: Vec<Feat>,
    flights: Vec<Flight>,
    /// Ships that have lately broken and are not yet accounted for, as they last were, with the generation.
    broken: Vec<(u32, Flight)>,
    /// The same for ships that broke on their shields.
    on_shields: Vec<(u32, Flight)>,
}

impl FeatWatch {
    /// Call this with each position of a match in turn.
    pub fn follow(&mut self, position: &Position, timeline: &Timeline) {
        let now = position.generation();
        let earlier = std::mem::replace(&mut self.flights, position.flights().collect());
        self.broken.retain(|&(at, _)| now - at <= MEETING.0);
        for flight in earlier {
            if self.flights.iter().all(|whole| whole.launch != flight.launch) {
                self.note_break(flight, position, timeline);
            }
        }
        self.on_shields.retain(|(_, flight)| !touches_lines_near(flight, position));
        for (_, flight) in self.on_shields.extract_if(.., |&mut (at, _)| now - at >= SHIELD_WATCH) {
            let deed = Deed::Shielded { ship: flight.ship().name() };
            self.feats.push(Feat { generation: now, side: flight.defender(), at: flight.body, deed });
        }
        let purges = timeline.moves_between(now..now + 1).iter().filter_map(|&played| judge_purge(played, position));
        self.feats.extend(purges);
    }

    fn note_break(&mut self, flight: Flight, position: &Position, timeline: &Timeline) {
        let (now, defender) = (position.generation(), flight.defender());
        let is_its_shield = |played: &Played| played.side == defender && Some(played.action) == flight.shield(position);
        let shield = timeline.moves_between(flight.launch.generation..now).iter().find(|played| is_its_shield(played));
        let has_hit =
            |other: &Flight| other.launch.side == defender && other.body.grown(MEETING.1).overlaps(flight.body);
        if let Some(index) = self.broken.iter().position(|(_, other)| has_hit(other)) {
            self.feats.extend(meeting([flight, self.broken.remove(index).1], position));
        } else if shield.is_some_and(|shield| shield.bounds.grown(MEETING.1).overlaps(flight.body)) {
            self.on_shields.push((now, flight));
        } else {
            self.broken.push((now, flight));
        }
    }
}

fn meeting(mut ships: [Flight; 2], position: &Position) -> Option<Feat> {
    ships.sort_by_key(|flight| Reverse(flight.launch.generation));
    let [ours, theirs] = ships.map(|flight| position.price(flight.launch.side, flight.ship()));
    let (side, at) = (ships[0].launch.side, ships[0].body.union(ships[1].body));
    // Ships that are dealt cost nothing, and so make no trade.
    let is_trade = ships[0].launch.generation > ships[1].launch.generation && (1..=theirs).contains(&ours);
    is_trade.then_some(Feat { generation: position.generation(), side, at, deed: Deed::Met { ours, theirs } })
}

fn touches_lines_near(flight: &Flight, position: &Position) -> bool {
    let rows = flight.body.grown(MEETING.1);
    let mut lines = position.base(flight.defender()).danger_lines.iter();
    lines.any(|&line| position.board().any_in(Area { y: rows.y, height: rows.height, ..line }))
}

/// `position` is the one in which the move was made.
fn judge_purge(Played { side, action, bounds, generation, .. }: Played, position: &Position) -> Option<Feat> {
    let Move::Purge(centre) = action else { return None };
    let (futures, horizon) = PURGE_FUTURES;
    let losses = |opening| {
        let plan = Plan { horizon, ..Plan::new(position, side, opening) };
        let loses = |&future: &u64| roll_out(position, plan, &mut random::stream(future, &[])).cores_lost[side] > 0.0;
        (0..futures).filter(loses).count() as u64
    };
    let in_time = losses(None) >= losses(Some(action)) + futures / 2;
    let deed = Deed::Purged { cells: position.purged_cells(side, centre).count(), in_time };
    Some(Feat { generation: generation + 1, side, at: bounds, deed })
}
