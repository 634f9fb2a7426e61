//! The fleet arena: its rules, what a player can learn to see in it, and its balance.

mod balance;
mod reading;
mod rules;

use super::*;
use crate::pieces::Piece;

/// Fleet, with both sides able to fire `ship` and a light one at once, and with `blocks` that never come back.
fn range(ship: Piece, blocks: u32) -> Timeline {
    let arena = Arena::fleet().edited(|spec| {
        let rules = &mut spec.left.supplies;
        let price = |ship: Piece| (ship.name().to_owned(), Arena::fleet().base(Side::Left).offer(ship).unwrap().price);
        let others = (ship != Piece::light()).then_some(ship);
        rules.ships = Ships::Bought([Piece::light()].into_iter().chain(others).map(price).collect());
        (rules.stock, rules.first_reload) = (Some([24, 24]), [0, 0]);
        rules.blocks = Some(StockRules { stock: [blocks; 2], regain_base: LONGEST_MATCH, regain_slowing: None });
    });
    Timeline::new(DuelState::new(arena, 1))
}

impl Timeline {
    fn now(&self) -> &Position {
        self.latest().position()
    }

    fn make(&mut self, side: Side, action: Move) {
        self.play(PerSide::facing(side, Some(action), None)).unwrap();
    }

    /// Plays on with nothing but reflexes.
    fn wait(&mut self, generations: u32) {
        for _ in 0..generations {
            let duel = self.latest();
            let reflex = |side| reflex_block(duel.position(), side, &mut duel.player_stream(side));
            self.play(PerSide::from_fn(reflex)).unwrap();
        }
    }
}

fn fire(ship: Piece, row: i64) -> Move {
    Move::Fire(Shot { ship, row, flipped: false })
}
