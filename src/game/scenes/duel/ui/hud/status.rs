//! What a side is doing, in a word or two.

use crate::{
    duel::{Card, Currency, Refusal, Side, Verdict, may_play},
    game::scenes::duel::matches::{Match, Phase},
};

/// Generations for which a move still counts as what a side is doing.
const JUST_NOW: u32 = 20;

/// Returns the words, and whether they should stand out.
pub fn status(game: &Match, side: Side, is_armed: bool) -> (&'static str, bool) {
    let position = game.position();
    let last_move = game.recent_moves(JUST_NOW).iter().rfind(|played| played.side == side);
    let has_fired =
        || game.recent_moves(game.generation()).iter().any(|played| played.side == side && played.is_shot());
    let is_touched = position.is_jammed(side);
    let block = may_play(position, side, Card::Block);
    match (position.verdict(), last_move) {
        (Some(Verdict::Won(winner)), _) if winner == side => ("Victory", true),
        (Some(Verdict::Won(_)), ..) if position.base(side).spec.cores_to_lose > 1 => ("Defeat", false),
        (Some(Verdict::Won(_)), ..) => ("Core destroyed", false),
        (Some(Verdict::Draw), ..) => ("Draw", false),
        _ if is_touched && block == Err(Refusal::OutOf(Currency::Blocks)) => ("Hit, no blocks!", true),
        _ if is_touched && block == Err(Refusal::OutOf(Currency::Energy)) => ("Hit, no energy!", true),
        _ if block == Err(Refusal::OutOf(Currency::Blocks)) => ("Out of blocks!", true),
        (_, Some(played)) if played.is_block() => ("Blocking", false),
        (_, Some(played)) if !played.is_shot() => ("Purging", false),
        _ if is_touched => ("Under attack", true),
        (_, Some(_)) => ("Firing", false),
        _ if is_armed && game.phase() == Phase::Live => ("Shot armed", false),
        _ if position.reload_progress(side) < 1.0 && !has_fired() => ("Getting ready", false),
        _ if position.reload_progress(side) < 1.0 => ("Reloading", false),
        _ if !position.ships(side).any(|ship| position.can_afford(side, Card::Ship(ship))) => ("Saving up", false),
        _ => ("Ready to fire", false),
    }
}
