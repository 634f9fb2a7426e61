//! A tournament's results as a table.

use super::{MatchSummary, RoomState};
use crate::{
    duel::Side,
    table::{as_text, to_csv},
};

const COLUMNS: [&str; 8] = ["round", "left", "right", "winner", "how", "left_cores", "right_cores", "generations"];

/// Writes a row for each match that has been decided, round by round.
pub fn results_csv(room: &RoomState) -> Vec<u8> {
    let mut rows: Vec<_> = room.matches.iter().filter_map(|summary| row(room, summary)).collect();
    rows.sort();
    to_csv([COLUMNS.map(str::to_owned)].into_iter().chain(rows.into_iter().map(|(_, row)| row)))
}

fn row(room: &RoomState, &MatchSummary { players, cores, outcome, .. }: &MatchSummary) -> Option<(usize, [String; 8])> {
    let (bracket, outcome) = (room.bracket.as_ref()?, outcome?);
    let pairing = bracket.pairing_of(players)?;
    let how = match outcome.winner {
        None => "by lot",
        Some(_) if Side::BOTH.iter().any(|&side| outcome.forfeits[side].is_some()) => "by forfeit",
        Some(_) => "on cores",
    };
    let winner = bracket.place(bracket.prize(pairing)).member()?;
    let [left, right, winner] = [players.left, players.right, winner].map(|member| as_text(&room.name_of(member)));
    let [left_cores, right_cores] = [cores.left, cores.right].map(|count| count.to_string());
    let (round, length) = (room.round_name(players)?, outcome.generations.to_string());
    Some((pairing, [round, left, right, winner, how.to_owned(), left_cores, right_cores, length]))
}
