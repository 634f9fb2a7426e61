//! Scatters an arena's reefs.

use rand::{RngExt, seq::IndexedRandom};

use super::{Arena, spec::Reefs};
use crate::{
    duel::{Side, chance::ChanceUse},
    json::require,
    life::{Area, Cell},
    pattern::library,
    random,
};

const PATTERNS: [&str; 5] = ["Block", "Beehive", "Loaf", "Boat", "Tub"];
/// Each reef keeps the cells within this distance of its centre to itself.
const RADIUS: i64 = 3;

/// Makes sure that [`place`] finds room whatever the seed, since it goes on drawing until it does.
pub fn check_room(arena: &Arena, reefs: &Reefs) -> Result<(), String> {
    let centres = centres(arena, reefs);
    let free = centres.cells().filter(|&centre| is_clear(arena, centre)).count() as i64;
    let ruled_out_by_one = centres.width.min(4 * RADIUS + 1) * centres.height.min(4 * RADIUS + 1);
    let most = if free == 0 { 0 } else { (free - 1) / ruled_out_by_one + 1 };
    let limits = format!("at most {most}, since no more are sure to fit between \"depths\" and clear of the terrain");
    require("reefs.pairs", i64::from(reefs.pairs[1]) <= most, limits)
}

pub fn place(arena: &Arena, reefs: &Reefs, seed: u64) -> Vec<[i64; 2]> {
    let (mut rng, centres) = (ChanceUse::Reefs.stream(seed, Side::Left, 0), centres(arena, reefs));
    let pairs = rng.random_range(reefs.pairs[0]..=reefs.pairs[1]) as usize;
    let (mut taken, mut cells) = (Vec::<Area>::new(), Vec::new());
    while taken.len() < pairs {
        let shape = &library::named(PATTERNS.choose(&mut rng).unwrap_or(&PATTERNS[0])).shape;
        let [x, y] = [centres.columns(), centres.rows()].map(|it| random::coordinate(&mut rng, it.start..=it.end - 1));
        let room = Area::around(Cell::new(x, y), RADIUS);
        if taken.iter().all(|other| !other.overlaps(room)) && is_clear(arena, Cell::new(x, y)) {
            taken.push(room);
            let mirrored = |cell: Cell| Side::BOTH.map(|side| [arena.base(side).column(cell.x), cell.y]);
            cells.extend(shape.centred_on(Cell::new(x, y)).cells().flat_map(mirrored));
        }
    }
    cells
}

/// Where the centre of a pair's left reef may be.
fn centres(arena: &Arena, Reefs { depths: [nearest, farthest], .. }: &Reefs) -> Area {
    let [top, bottom] = arena.base(Side::Left).spec.firing_rows;
    Area::new(nearest + 2, top, (farthest - nearest - 2).max(0), bottom - top + 1)
}

/// Whether neither reef of a pair would touch the terrain.
fn is_clear(arena: &Arena, centre: Cell) -> bool {
    let room = |side| Area::around(Cell::new(arena.base(side).column(centre.x), centre.y), RADIUS + 1);
    !Side::BOTH.into_iter().any(|side| arena.terrain.cells.any_in(room(side)))
}
