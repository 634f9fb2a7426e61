//! The lesson's steps. Each is a short match of its own, so that nothing is left over from the one before.

use strum::VariantArray;

use crate::{
    duel::{Arena, Card, LONGEST_MATCH, PerSide, Ships, Shot, Side, StockRules},
    game::scenes::duel::matches::{MatchSetup, PlayerKind},
    pieces::Piece,
};

/// Each side holds these all the time, so that a card that has been wasted is still there.
const HAND: [&str; 4] = ["light", "x66", "pushalong", "coe"];
/// The row of the pupil's middle core.
const ATTACK_ROW: i64 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
pub enum Step {
    Fire,
    Meet,
    Shield,
    Purge,
    Drain,
    Finish,
}

impl Step {
    /// A step is known by its arena's name, which a kept match stores.
    pub fn of_arena(arena: &Arena) -> Option<Step> {
        Step::VARIANTS.iter().copied().find(|step| arena.name() == step.arena_name())
    }

    pub fn next(self) -> Option<Step> {
        Step::VARIANTS.get(self as usize + 1).copied()
    }

    /// It is played by the fleet arena's rules, but has no time limit, and blocks do not come back.
    pub fn setup(self) -> MatchSetup {
        let blocks = match self {
            Step::Purge => PerSide { left: 0, right: 6 },
            Step::Finish => PerSide { left: 6, right: 1 },
            _ => PerSide { left: 6, right: 6 },
        };
        let price = |name| Arena::fleet().base(Side::Left).offer(Piece::built_in(name)).map_or(1, |offer| offer.price);
        let arena = Arena::fleet().edited(|spec| {
            spec.name = self.arena_name();
            (spec.ending.overtime_from, spec.ending.draw_at) = (LONGEST_MATCH, LONGEST_MATCH);
            let rules = &mut spec.left.supplies;
            let prices = HAND.map(|name| (name.to_owned(), price(name))).to_vec();
            rules.ships = Ships::Fleet { size: HAND.len() - 1, hand: HAND.len() - 1, prices };
            (rules.stock, rules.first_reload, rules.surge_from) = (Some([16, 16]), [0, 0], None);
            let stock =
                |side| Some(StockRules { stock: [blocks[side], 6], regain_base: LONGEST_MATCH, regain_slowing: None });
            let mut right = spec.left.clone();
            (spec.left.supplies.blocks, right.supplies.blocks) = (stock(Side::Left), stock(Side::Right));
            spec.right = Some(right);
        });
        MatchSetup::new(&arena, PerSide { left: PlayerKind::Pupil, right: PlayerKind::Trainer }, 1)
    }

    /// The ship that the trainer fires as the step begins.
    pub fn attack(self) -> Option<Shot> {
        let ship = match self {
            Step::Meet => "coe",
            Step::Shield => "x66",
            Step::Purge => "light",
            Step::Fire | Step::Drain | Step::Finish => return None,
        };
        Some(Shot { ship: Piece::built_in(ship), row: ATTACK_ROW, flipped: false })
    }

    /// The one card that the step is played with.
    pub fn card(self) -> Card {
        match self {
            Step::Fire | Step::Meet => Card::Ship(Piece::light()),
            Step::Shield => Card::Block,
            Step::Purge => Card::Purge,
            Step::Drain => Card::Ship(Piece::built_in("x66")),
            Step::Finish => Card::Ship(Piece::built_in("pushalong")),
        }
    }

    fn arena_name(self) -> String {
        format!("lesson {}", self as usize + 1)
    }
}
