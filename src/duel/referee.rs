//! The one judge of moves: for AIs, people and replays alike.

use super::{Card, Currency, Move, Position, Shot, Side};
use crate::{life::Cell, pieces::Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the match is over")]
    MatchOver,
    #[error("that ship flies on rows {} to {}", .0[0], .0[1])]
    BadRow([i64; 2]),
    #[error("that ship is not on offer")]
    NotOnOffer,
    #[error("{}", if *.0 == Currency::Energy { "there is not enough energy" } else { "no blocks are in stock" })]
    OutOf(Currency),
    #[error("the ship is still reloading")]
    Reloading,
    #[error("something is touching your danger line")]
    Contact,
    #[error("the launch pad is not clear")]
    PadOccupied,
    #[error("no blocks may be placed in overtime")]
    Overtime,
    #[error("too soon after the last block")]
    TooSoon,
    #[error("blocks go in your own zone")]
    OutsideZone,
    #[error("a block cannot cover a core")]
    OnCore,
    #[error("no purges are left")]
    NoPurges,
    #[error("there is no purging in overtime")]
    PurgeInOvertime,
    #[error("too soon after the last purge")]
    PurgeTooSoon,
    #[error("a purge goes in your own zone")]
    PurgeOutsideZone,
}

pub fn judge(position: &Position, side: Side, action: Move) -> Result<(), Refusal> {
    match action {
        Move::Fire(shot) => {
            let rows = position.base(side).firing_rows(shot.ship);
            refuse_if(!rows.contains(&shot.row), Refusal::BadRow([*rows.start(), *rows.end()]))?;
            may_fire(position, side, shot.ship)?;
            refuse_if(!pad_is_clear(position, side, shot), Refusal::PadOccupied)
        }
        Move::Block(corner) => {
            let zone = position.base(side).zone();
            refuse_if(
                !zone.contains(corner) || !zone.contains(Cell::new(corner.x + 1, corner.y + 1)),
                Refusal::OutsideZone,
            )?;
            let block = position.bounds(side, action);
            refuse_if(position.standing_cores(side).any(|core| core.overlaps(block)), Refusal::OnCore)?;
            may_block(position, side)
        }
        Move::Purge(centre) => {
            refuse_if(!position.base(side).zone().contains(centre), Refusal::PurgeOutsideZone)?;
            may_purge(position, side)
        }
    }
}

/// Whether a card may be played now, in any place that is fit for it.
pub fn may_play(position: &Position, side: Side, card: Card) -> Result<(), Refusal> {
    match card {
        Card::Ship(ship) => may_fire(position, side, ship),
        Card::Block => may_block(position, side),
        Card::Purge => may_purge(position, side),
    }
}

/// The ships that could leave now, from any pad that is clear.
pub fn ready_ships(position: &Position, side: Side) -> impl Iterator<Item = Piece> + Clone {
    position.ships(side).filter(move |&ship| may_fire(position, side, ship).is_ok())
}

fn may_fire(position: &Position, side: Side, ship: Piece) -> Result<(), Refusal> {
    refuse_if(position.verdict().is_some(), Refusal::MatchOver)?;
    refuse_if(position.ships(side).all(|offered| offered != ship), Refusal::NotOnOffer)?;
    refuse_if(!position.can_afford(side, Card::Ship(ship)), Refusal::OutOf(Currency::Energy))?;
    refuse_if(position.generation() < position.supplies(side).ship_ready_at, Refusal::Reloading)?;
    refuse_if(position.is_jammed(side), Refusal::Contact)
}

pub fn may_block(position: &Position, side: Side) -> Result<(), Refusal> {
    refuse_if(position.verdict().is_some(), Refusal::MatchOver)?;
    refuse_if(position.is_overtime(), Refusal::Overtime)?;
    refuse_if(!position.can_afford_block(side), Refusal::OutOf(position.rules(side).block_currency()))?;
    refuse_if(position.generation() < position.supplies(side).block_ready_at, Refusal::TooSoon)
}

fn may_purge(position: &Position, side: Side) -> Result<(), Refusal> {
    refuse_if(position.verdict().is_some(), Refusal::MatchOver)?;
    refuse_if(position.supplies(side).purges == 0, Refusal::NoPurges)?;
    refuse_if(position.is_overtime(), Refusal::PurgeInOvertime)?;
    refuse_if(position.generation() < position.supplies(side).purge_ready_at, Refusal::PurgeTooSoon)
}

pub fn pad_is_clear(position: &Position, side: Side, shot: Shot) -> bool {
    !position.board().any_in(position.base(side).pad(shot))
}

/// Returns the live cells that forbid a shot, on the danger lines and on its pad.
pub fn obstacles(position: &Position, side: Side, shot: Shot) -> impl Iterator<Item = Cell> {
    let lines = position.base(side).danger_lines.iter().copied().filter(|_| !position.is_overtime());
    lines.chain([position.base(side).pad(shot)]).flat_map(|area| position.board().cells_in(area))
}

fn refuse_if(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Err(refusal) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, DuelState, PerSide, Verdict};

    fn fire(row: i64) -> Move {
        Move::Fire(Shot::light(row))
    }

    fn wait_until(duel: &mut DuelState, generation: u32) {
        while duel.position().generation() < generation {
            duel.play(PerSide::default()).unwrap();
        }
    }

    #[test]
    fn illegal_moves_are_refused_on_either_side_and_change_nothing() {
        for side in Side::BOTH {
            let mut duel = DuelState::new(Arena::standard().clone(), 1);
            let play = |duel: &mut DuelState, action| {
                let before = duel.position().clone();
                let result =
                    duel.play(PerSide::facing(side, Some(action), None)).map(drop).map_err(|(_, refusal)| refusal);
                assert_eq!(result.is_err(), *duel.position() == before);
                result
            };
            let block = |depth, top| Arena::standard().base(side).block_at(depth, top);
            wait_until(&mut duel, 70);
            let heavy = Move::Fire(Shot { ship: Piece::built_in("heavy"), ..Shot::light(20) });
            assert_eq!(play(&mut duel, heavy), Err(Refusal::NotOnOffer));
            assert_eq!(play(&mut duel, fire(4)), Err(Refusal::BadRow([5, 84])));
            assert_eq!(play(&mut duel, fire(85)), Err(Refusal::BadRow([5, 84])));
            assert_eq!(play(&mut duel, block(41, 9)), Err(Refusal::OutsideZone));
            assert_eq!(play(&mut duel, Move::Block(Cell::new(i64::MAX, 0))), Err(Refusal::OutsideZone));
            assert_eq!(play(&mut duel, block(11, 46)), Err(Refusal::OnCore));
            assert_eq!(play(&mut duel, block(40, 9)), Ok(()));
            wait_until(&mut duel, 77);
            assert_eq!(play(&mut duel, block(2, 2)), Err(Refusal::TooSoon));
            for (generation, depth) in [(78, 2), (86, 14), (94, 26)] {
                wait_until(&mut duel, generation);
                assert_eq!(play(&mut duel, block(depth, 2)), Ok(()));
            }
            assert_eq!(play(&mut duel, fire(70)), Err(Refusal::Contact));
            // The first block went at 70, and comes back 50 + t/35 generations later.
            wait_until(&mut duel, 122);
            assert_eq!(play(&mut duel, block(2, 80)), Err(Refusal::OutOf(Currency::Blocks)));
            wait_until(&mut duel, 123);
            assert_eq!(play(&mut duel, block(2, 80)), Ok(()));
            wait_until(&mut duel, 5400);
            assert_eq!(play(&mut duel, block(2, 70)), Err(Refusal::Overtime));
            assert_eq!(play(&mut duel, fire(70)), Ok(()));
            assert_eq!(play(&mut duel, fire(20)), Err(Refusal::Reloading));
            wait_until(&mut duel, 20_000);
            assert_eq!(play(&mut duel, fire(20)), Err(Refusal::MatchOver));
        }
    }

    #[test]
    fn in_arsenal_ships_and_blocks_come_out_of_one_pool() {
        let mut duel = DuelState::new(Arena::arsenal().clone(), 1);
        let energy = |duel: &DuelState| duel.position().energy(Side::Left).unwrap();
        let play = |duel: &mut DuelState, action| {
            duel.play(PerSide { left: Some(action), right: None }).map(|_| energy(duel)).map_err(|(_, refusal)| refusal)
        };
        let ship = |ship, row| Move::Fire(Shot { ship, row, flipped: false });
        assert_eq!(energy(&duel), 6);
        wait_until(&mut duel, 71);
        assert_eq!(energy(&duel), 8);
        wait_until(&mut duel, 500);
        assert_eq!(energy(&duel), 12);
        assert_eq!(play(&mut duel, ship(Piece::block(), 30)), Err(Refusal::NotOnOffer));
        assert_eq!(play(&mut duel, ship(Piece::built_in("heavy"), 30)), Ok(5));
        wait_until(&mut duel, 515);
        assert_eq!(play(&mut duel, ship(Piece::light(), 60)), Err(Refusal::Reloading));
        wait_until(&mut duel, 516);
        assert_eq!(play(&mut duel, ship(Piece::built_in("heavy"), 60)), Err(Refusal::OutOf(Currency::Energy)));
        assert_eq!(play(&mut duel, ship(Piece::built_in("middle"), 60)), Ok(2));

        let mut duel = DuelState::new(Arena::arsenal().clone(), 1);
        for (generation, top, left) in [(999, 2, 11), (1500, 8, 10), (2000, 20, 9), (3900, 30, 8)] {
            wait_until(&mut duel, generation);
            assert_eq!(play(&mut duel, Arena::standard().base(Side::Left).block_at(20, top)), Ok(left));
        }
    }

    #[test]
    fn in_arsenal_the_lead_wins_at_overtime_and_a_level_match_goes_to_the_next_core() {
        for (fired_at, ends) in [(100, 4000..4001), (4100, 4250..4350)] {
            let mut duel = DuelState::new(Arena::arsenal().clone(), 1);
            wait_until(&mut duel, fired_at);
            duel.play(PerSide { left: None, right: Some(fire(14)) }).unwrap();
            while duel.position().verdict().is_none() {
                duel.play(PerSide::default()).unwrap();
            }
            let end = duel.position();
            assert_eq!((end.verdict(), end.fallen_cores(Side::Left)), (Some(Verdict::Won(Side::Right)), 1));
            assert!(ends.contains(&end.generation()), "{}", end.generation());
        }
    }

    #[test]
    fn a_passing_ship_occupies_the_pad() {
        let mut duel = DuelState::new(Arena::standard().clone(), 1);
        wait_until(&mut duel, 70);
        duel.play(PerSide { left: None, right: Some(fire(20)) }).unwrap();
        wait_until(&mut duel, 190);
        assert_eq!(judge(duel.position(), Side::Left, fire(22)), Err(Refusal::PadOccupied));
        assert_eq!(judge(duel.position(), Side::Left, fire(60)), Ok(()));
    }
}
