//! One of the game's own AIs, or a user's design.

use std::{sync::Arc, task::Poll};

use futures_lite::future::yield_now;

use super::{
    Strategy,
    design::{Answer, Design},
};
use crate::{
    duel::{Arena, DuelState, Move, PerSide, Player, PlayerTurn, Replay, Side, Timeline, judge},
    text::capitalised,
};

/// The generations that [`play_in_slices`] plays between yields.
const SLICE: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyAi {
    BuiltIn(Strategy),
    Designed(Arc<Design>),
}

impl AnyAi {
    pub fn name(&self) -> &str {
        match self {
            AnyAi::BuiltIn(strategy) => strategy.name(),
            AnyAi::Designed(design) => &design.name,
        }
    }

    /// The name that the interface shows. A design's is as its maker typed it.
    pub fn display_name(&self) -> String {
        self.design().map_or_else(|| capitalised(self.name()), |design| design.name.clone())
    }

    /// The name that a replay stores.
    pub fn player_name(&self) -> String {
        self.design().map_or(self.name().to_owned(), |design| format!("{}{}", Replay::DESIGN, design.name))
    }

    pub fn design(&self) -> Option<&Arc<Design>> {
        if let AnyAi::Designed(design) = self { Some(design) } else { None }
    }

    /// Describes it in one line.
    pub fn about(&self, arena: &Arena) -> String {
        match self {
            AnyAi::BuiltIn(strategy) => strategy.about(arena).to_owned(),
            AnyAi::Designed(design) if !design.about.is_empty() => design.about.clone(),
            AnyAi::Designed(design) => {
                format!("A design of {}.", crate::text::counted(design.rules.len() as u64, "rule"))
            }
        }
    }

    /// Returns an arena with the fleets and the lines that two AIs bring to it.
    pub fn arena_for(players: &PerSide<AnyAi>, arena: &Arena) -> Arena {
        Design::seat_all(PerSide::from_fn(|side| players[side].design().map(|design| &**design)), arena)
    }

    /// Answers as [`Player::answer`] does, and yields during any search.
    async fn think(&self, duel: &DuelState, side: Side) -> Answer {
        let (position, rng) = (duel.position(), &mut duel.player_stream(side));
        let action = match self {
            AnyAi::Designed(design) => return design.answer(position, side, rng),
            AnyAi::BuiltIn(ai) if ai.will_search(position, side) => ai.search(position, side, rng).await.action,
            AnyAi::BuiltIn(ai) => ai.decide(position, side, rng).action,
        };
        Answer { action, rule: None }
    }
}

impl From<Design> for AnyAi {
    fn from(design: Design) -> Self {
        Self::Designed(Arc::new(design))
    }
}

impl Player for AnyAi {
    fn answer(&mut self, mut turn: PlayerTurn) -> Poll<Option<Move>> {
        match self {
            AnyAi::BuiltIn(strategy) => strategy.answer(turn),
            AnyAi::Designed(design) => Poll::Ready(design.answer(turn.position, turn.side, &mut turn.chance).action),
        }
    }
}

/// Plays a whole match, and yields now and then. The arena comes from [`AnyAi::arena_for`]. `watch` is shown each
/// generation's answers, with any move that the referee refused taken out.
pub async fn play_in_slices(
    arena: &Arena,
    players: &PerSide<AnyAi>,
    seed: u64,
    mut watch: impl FnMut(PerSide<Answer>),
) -> Timeline {
    let mut timeline = Timeline::new(DuelState::new(arena.dealt(seed), seed));
    while timeline.verdict().is_none() {
        let duel = timeline.latest();
        let mut answers = PerSide {
            left: players.left.think(duel, Side::Left).await,
            right: players.right.think(duel, Side::Right).await,
        };
        for side in Side::BOTH {
            answers[side].action.take_if(|action| judge(duel.position(), side, *action).is_err());
        }
        watch(answers);
        timeline.play(PerSide::from_fn(|side| answers[side].action)).expect("the referee has just allowed these moves");
        if timeline.length().is_multiple_of(SLICE) {
            yield_now().await;
        }
    }
    timeline
}
