//! A duel for each date, with the same board, fleets, opponent and seed for everybody.

use jiff::civil::Date;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{Forces, PERSON, Scenario, fair_seed};
use crate::{
    duel::{Arena, Side, Strategy, Terrain},
    life::Cell,
    pattern::library,
    pieces::{Duty, Piece},
    random::{self, Stream},
};

const NAME_START: &str = "Daily ";
const SIZES: [[i64; 2]; 4] = [[144, 84], [160, 96], [188, 84], [188, 100]];
/// A narrower board has no room for islands between the pads of the longest ships.
const ISLANDS_FROM: i64 = 188;
/// The opponent has fewer blocks and purges than in `fleet`, and the person more energy, or most duels would run out of
/// time.
const ENERGY_TIME: u32 = 16;
const BLOCKS: u32 = 3;
const PURGES: u32 = 1;
/// A day's terrain is all of one kind. Each is a still life or an oscillator, and fits in a slot at any phase.
const ISLANDS: [&str; 8] = ["Beehive", "Loaf", "Pond", "Mango", "Toad", "Pulsar", "Octagon 2", "Figure eight"];
const SLOT_HEIGHT: i64 = 20;
/// The week grows harder from Monday.
const OPPONENTS: [[Strategy; 2]; 7] = {
    use Strategy::*;
    [
        [Driller, Steady],
        [Volley, Classic],
        [Classic, Cruiser],
        [Spender, Warden],
        [Bruiser, Hunter],
        [Sweeper, Hoarder],
        [Hoarder, Admiral],
    ]
};

pub struct DailyDuel {
    pub arena: Arena,
    pub opponent: Strategy,
    first_seed: u64,
}

impl DailyDuel {
    /// This takes some milliseconds.
    pub fn seed(&self) -> u64 {
        fair_seed(&self.arena, self.opponent, self.first_seed)
    }
}

pub fn duel_for(date: Date) -> DailyDuel {
    let mut rng = random::stream(1, &[date.year() as u64, date.month() as u64, date.day() as u64]);
    let size = pick(&SIZES, &mut rng);
    let opponent = pick(&OPPONENTS[date.weekday().to_monday_zero_offset() as usize], &mut rng);
    let cores = pick(&[2, 3, 3], &mut rng);
    let [left, right] =
        Side::BOTH.map(|side| Forces { ships: Some(fleet(&mut rng)), ..Forces::with_cores(cores, side, size[1]) });
    let left = Forces { energy_time: Some(ENERGY_TIME), ..left };
    let right = Forces { blocks: Some(BLOCKS), purges: Some(PURGES), ..right };
    let (name, terrain) =
        (format!("{NAME_START}{date}"), if size[0] >= ISLANDS_FROM { islands(size, &mut rng) } else { Vec::new() });
    let scenario = Scenario { name, size, opponent, tide: None, left, right, terrain };
    let arena = scenario.arena().expect("every choice keeps to the limits");
    DailyDuel { arena, opponent, first_seed: rng.random_range(1..1_000_000) }
}

/// Reads the date from the name of a day's arena.
pub fn date_of(arena_name: &str) -> Option<Date> {
    arena_name.strip_prefix(NAME_START)?.parse().ok()
}

fn pick<T: Copy>(choices: &[T], rng: &mut Stream) -> T {
    *choices.choose(rng).expect("there is a choice")
}

/// Draws six ships that can win: a quick drainer, a finisher, and any others.
fn fleet(rng: &mut Stream) -> Vec<String> {
    let all = Arena::fleet().fleet_choices(PERSON);
    let mut quick = |duty| all.clone().filter(|ship| ship.spec().duty == duty && !ship.is_slow()).choose(rng);
    let mut ships: Vec<Piece> = [quick(Duty::Drain), quick(Duty::Finish)].into_iter().flatten().collect();
    ships.extend(all.clone().filter(|ship| !ships.contains(ship)).sample(rng, 4));
    ships.iter().map(|ship| ship.name().to_owned()).collect()
}

/// Puts one or two pairs of islands down the middle. The board looks the same turned upside down, so neither side
/// gains.
fn islands([width, height]: [i64; 2], rng: &mut Stream) -> Vec<Terrain> {
    let (shape, pairs) = (&library::named(pick(&ISLANDS, rng)).shape, rng.random_range(1..=2_u32));
    let slots = (0..height / 2 / SLOT_HEIGHT).sample(rng, pairs as usize);
    let mut pair = |slot: i64| {
        let centre = Cell::new(width / 2 + random::coordinate(rng, -6..=6), SLOT_HEIGHT * slot + SLOT_HEIGHT / 2);
        let island = shape.centred_on(centre);
        let twin = island.cells().map(|cell| Cell::new(width - 1, height - 1) - cell).collect();
        [island, twin]
    };
    slots.into_iter().flat_map(&mut pair).filter_map(|island| Terrain::spared(&island)).collect()
}
