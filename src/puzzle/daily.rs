//! A level for each date. It is built forwards from its solution, so it can always be solved.

use jiff::civil::Date;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    level::{Aim, Goal, Level, limits::tray_order},
    reactions::{Effect, between},
    run::Run,
    snaps::snaps,
    trial::Trial,
};
use crate::{
    life::{Area, Cell, Rule, Shape},
    pattern::library,
    pieces::{Piece, Placement},
    random::{self, Stream},
};

const BOARD: Area = Area::new(0, 0, 80, 50);
/// The generations that a level has while it is built. It ends up with what the solution needs, plus `SPARE_TIME`.
const LONGEST: u32 = 520;
const SPARE_TIME: u32 = 40;
const ZONE_SIDE: i64 = 15;
/// The number of cells that a mover flies before the next thing is put in its way.
const LEG: std::ops::RangeInclusive<i64> = 14..=25;
/// Each leg of the threat's route is this many periods shorter than a normal leg.
const THREAT_LEAD: i64 = 3;
const TURNS_TRIED: usize = 8;
const THREATS_TRIED: usize = 300;
const ROCKS_TRIED: usize = 12;

pub fn id_for(date: Date) -> String {
    format!("daily-{date}")
}

pub fn daily(date: Date) -> Level {
    let path = [date.year() as u64, date.month() as u64, date.day() as u64];
    let mut rng = random::stream(0, &path);
    // The week grows harder, from two turns on Monday to four at its end.
    let turns = [2, 2, 2, 3, 3, 4, 4][date.weekday().to_monday_zero_offset() as usize];
    let built = std::iter::repeat_with(|| build(&mut rng, turns)).flatten().next();
    Level {
        id: id_for(date),
        title: date.strftime("%A %-d %B %Y").to_string(),
        sentence: "Steer one mover into the target, and keep the other off your core.".to_owned(),
        hint: format!("It takes {turns} turns, each in a zone of its own. Work back from the target."),
        ..built.expect("the attempts never end")
    }
}

/// Tries to build a level. Most tries fail because parts overlap, so the route is laid out before anything is run.
fn build(rng: &mut Stream, turns: usize) -> Option<Level> {
    let mut level = Level { board: BOARD, generations: LONGEST, ..Level::default() };
    let mut mover = launch(&mut level, rng)?;
    for _ in 0..turns {
        let is_long = mover.piece == Piece::glider() && rng.random_ratio(1, 4);
        let piece = if is_long { Piece::built_in("long boat") } else { Piece::built_in("boat") };
        mover = (0..TURNS_TRIED).find_map(|_| put_in_the_way(&mut level, piece, mover, rng)).flatten()?;
    }
    level.goals.extend(level.zones.iter().map(|&area| Goal { aim: Aim::Clear, area }));
    add_core(&mut level, Aim::Destroy, further_on(mover, rng).anchor)?;
    let boards = level.start(&level.solution).run(Rule::LIFE, LONGEST);
    level.generations = (Trial::new(&level).hits(&boards).first()?.1 + SPARE_TIME).next_multiple_of(10);
    level.check().ok()?;
    let mut level = (0..THREATS_TRIED).find_map(|_| with_threat(level.clone(), rng))?;
    scatter_rocks(&mut level, rng);
    level.goals.sort_by_key(|goal| goal.aim);
    level.hand.push(*[Piece::built_in("boat"), Piece::block()].choose(rng)?);
    level.hand.sort_by_key(tray_order);
    (is_valid(&level) && can_be_snapped(&level)).then_some(level)
}

/// Adds the threat: a second mover that flies at a core, with the piece that stops it.
fn with_threat(mut level: Level, rng: &mut Stream) -> Option<Level> {
    let threat = launch(&mut level, rng)?;
    put_in_the_way(
        &mut level,
        *[Piece::block(), Piece::built_in("eater")].choose(rng)?,
        threat.flown(-THREAT_LEAD),
        rng,
    )?;
    add_core(&mut level, Aim::Protect, further_on(further_on(threat, rng), rng).flown(-2 * THREAT_LEAD).anchor)?;
    is_valid(&level).then_some(level)
}

fn launch(level: &mut Level, rng: &mut Stream) -> Option<Placement> {
    let piece = if rng.random_ratio(1, 3) { Piece::light() } else { Piece::glider() };
    let mover = piece.facings().choose(rng)?.shifted(random_cell(rng));
    is_free(level, mover.bounds().grown(2)).then(|| level.cells.extend(mover.cells()))?;
    Some(mover)
}

fn further_on(mover: Placement, rng: &mut Stream) -> Placement {
    let Cell { x, y } = mover.velocity();
    mover.flown(random::coordinate(rng, LEG) / x.abs().max(y.abs()))
}

/// Adds a solution piece in the mover's way, with a zone. Returns any glider that leaves, or `None` if nothing fits.
fn put_in_the_way(level: &mut Level, piece: Piece, mover: Placement, rng: &mut Stream) -> Option<Option<Placement>> {
    let mover = further_on(mover, rng);
    let middle = mover.anchor
        + mover.velocity() * 2
        + Cell::new(random::coordinate(rng, -2..=2), random::coordinate(rng, -2..=2));
    let zone = Some(Area::around(middle, ZONE_SIDE / 2)).filter(|&zone| is_free(level, zone))?;
    let reaction = between(mover.piece, piece).filter(|reaction| reaction.card.effect != Effect::Back).choose(rng)?;
    let place = Some(mover.carry_piece(reaction.other)).filter(|place| zone.encloses(place.bounds()))?;
    let leaving = reaction.leaving.map(|glider| mover.carry_piece(glider).abreast_of(mover.anchor));
    if leaving.is_some_and(|glider| !BOARD.grown(-3).contains(glider.flown(*LEG.start()).anchor)) {
        return None;
    }
    level.zones.push(zone);
    level.hand.push(piece);
    level.solution.push(place);
    Some(leaving)
}

fn add_core(level: &mut Level, aim: Aim, at: Cell) -> Option<()> {
    let beacon = library::named("Beacon").shape.centred_on(at);
    let area = beacon.bounds().filter(|area| is_free(level, area.grown(3)))?;
    level.cells.extend(beacon.cells());
    level.goals.push(Goal { aim, area });
    Some(())
}

/// Adds beehives that block some wrong routes, and that the solution never touches.
fn scatter_rocks(level: &mut Level, rng: &mut Stream) {
    let used = Run::new(level, &level.solution).footprint;
    for _ in 0..ROCKS_TRIED {
        let rock: Shape = library::named("Beehive").shape.centred_on(random_cell(rng));
        if rock.bounds().is_some_and(|area| is_free(level, area.grown(3)) && !used.any_in(area.grown(3))) {
            level.cells.extend(rock.cells());
        }
    }
}

fn random_cell(rng: &mut Stream) -> Cell {
    BOARD.corner()
        + Cell::new(random::coordinate(rng, 0..=BOARD.width - 1), random::coordinate(rng, 0..=BOARD.height - 1))
}

fn is_free(level: &Level, area: Area) -> bool {
    BOARD.encloses(area)
        && level.zones.iter().all(|zone| !zone.grown(1).overlaps(area))
        && level.cells.iter().all(|&cell| !area.grown(1).contains(cell))
}

fn is_valid(level: &Level) -> bool {
    level.check().is_ok() && Trial::new(level).needs_each_of(&level.solution)
}

/// Whether a snap offers each piece of the solution in turn. Until it is stopped, the threat can disturb the route.
fn can_be_snapped(level: &Level) -> bool {
    level.solution.iter().enumerate().all(|(index, &place)| {
        snaps(&Run::new(level, &level.solution[..index]), place.piece).iter().any(|snap| snap.place == place)
    })
}
