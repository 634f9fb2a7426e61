//! The piece that a person has picked up, and where it is aimed.

use std::fmt::Display;

use bevy::prelude::*;

use super::aids::Aids;
use crate::{
    duel::{Card, Move, Position, Shot, Side, may_play},
    game::{
        scenes::duel::matches::{LocalPerson, Match, MatchBegan, MatchSetup, Phase, Seat},
        shell::settings::Settings,
    },
    life::Cell,
    pieces::Piece,
    text::sentence,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(PointerOwner(Side::Right)).add_observer(give_hand);
    app.add_observer(|_: On<MatchBegan>, mut owner: ResMut<PointerOwner>| owner.0 = Side::Right);
}

/// How long the reason for a refusal stays on show, in seconds.
const COMPLAINT_TIME: f32 = 2.5;
/// A block snaps to a shield from this many rows away, and from this many columns behind it.
const SNAP_ROWS: u64 = 4;
const SNAP_DEPTH: i64 = 10;

/// Which of two people aims by pointing at the board.
#[derive(Resource)]
pub struct PointerOwner(pub Side);

/// Which kind of piece a hand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Empty,
    Ship,
    Block,
    Purge,
}

#[derive(Component)]
pub struct PlayerHand {
    pub grip: Grip,
    /// The ship that was last chosen. Once it is no longer in hand, the first card stands in for it.
    pub ship: Piece,
    pub flipped: bool,
    /// The cell that is aimed at. For a ship only its row matters.
    pub aim: Cell,
    /// Where the pointer was last, so that a click without a move keeps what the keys have aimed.
    pub pointer: Option<Cell>,
    /// The generation of the last piece played.
    pub played_at: Option<u32>,
    pub complaint: Option<Complaint>,
}

/// Why the last order was refused.
pub struct Complaint {
    pub text: String,
    pub at: Cell,
    pub timer: Timer,
}

impl PlayerHand {
    pub fn card(&self, position: &Position, side: Side) -> Option<Card> {
        let mut ships = position.ships(side);
        match self.grip {
            Grip::Empty => None,
            Grip::Ship => ships.clone().find(|&ship| ship == self.ship).or_else(|| ships.next()).map(Card::Ship),
            Grip::Block => Some(Card::Block),
            Grip::Purge => Some(Card::Purge),
        }
    }

    /// What playing the card would do.
    pub fn aimed(&self, position: &Position, side: Side) -> Option<Move> {
        let base = position.base(side);
        Some(match self.card(position, side)? {
            Card::Ship(ship) => {
                Move::Fire(Shot { ship, row: base.nearest_firing_row(ship, self.aim.y), flipped: self.flipped })
            }
            Card::Block => {
                let depth = base.column(self.aim.x).clamp(0, base.front_depth());
                self.shield_in_reach(position, side).unwrap_or(base.block_at(depth, self.aim.y))
            }
            Card::Purge => Move::Purge(base.zone().nearest(self.aim)),
        })
    }

    /// Whether the piece could be played in the generation on show, and has not been.
    pub fn is_ready(&self, game: &Match, side: Side) -> bool {
        let is_playable = |card| may_play(game.position(), side, card).is_ok();
        game.phase() == Phase::Live
            && self.played_at != Some(game.generation())
            && self.card(game.position(), side).is_some_and(is_playable)
    }

    pub fn complain(&mut self, reason: impl Display, at: Cell) {
        let timer = Timer::from_seconds(COMPLAINT_TIME, TimerMode::Once);
        self.complaint = Some(Complaint { text: sentence(reason), at, timer });
    }

    fn shield_in_reach(&self, position: &Position, side: Side) -> Option<Move> {
        let base = position.base(side);
        let is_at_front = base.column(self.aim.x) + SNAP_DEPTH >= base.front_depth();
        let distance = |&shield: &Move| position.bounds(side, shield).y.abs_diff(self.aim.y);
        let shields = position.incoming(side).filter_map(|ship| ship.open_shield(position));
        shields.filter(|shield| is_at_front && distance(shield) <= SNAP_ROWS).min_by_key(distance)
    }
}

fn give_hand(
    added: On<Add, LocalPerson>,
    mut commands: Commands,
    seats: Query<(&Seat, &ChildOf)>,
    setups: Query<&MatchSetup>,
    settings: Res<Settings>,
) -> Result {
    let (&Seat(side), game) = seats.get(added.entity)?;
    let setup = setups.get(game.parent())?;
    commands.entity(added.entity).insert(PlayerHand {
        grip: if Aids::new(setup, &settings).keeps_ship { Grip::Ship } else { Grip::Empty },
        ship: setup.arena.base(side).offers[0].ship,
        flipped: false,
        aim: setup.arena.board().centre() - Cell::new(0, 1),
        pointer: None,
        played_at: None,
        complaint: None,
    });
    Ok(())
}
