//! What comes next for a member of a room, in a sentence.

use crate::{
    duel::Side,
    room::{Member, RoomState},
    text::counted,
};

pub fn prospects(room: &RoomState, you: &Member) -> String {
    match room.live_match_of(you.id) {
        Some(_) => "Your match is under way.".to_owned(),
        None if room.is_tournament => in_tournament(room, you),
        None => in_duel(room, you),
    }
}

fn in_duel(room: &RoomState, you: &Member) -> String {
    let mut others = room.players().filter(|member| member.id != you.id);
    match (others.next(), others.next()) {
        (Some(left), Some(right)) if let Some(absent) = [left, right].iter().find(|it| !it.is_connected) => {
            format!("{} is away.", room.name_of(absent.id))
        }
        (Some(left), Some(right)) => {
            let verb = if room.is_under_way() { "are playing" } else { "are getting ready" };
            format!("{} and {} {verb}.", room.name_of(left.id), room.name_of(right.id))
        }
        _ if !you.plays => "A seat is free.".to_owned(),
        (None, _) => "Waiting for somebody to join.".to_owned(),
        (Some(other), _) => {
            let name = room.name_of(other.id);
            match (other.is_connected, other.is_ready, you.is_ready) {
                (false, ..) => format!("{name} is away."),
                (_, true, _) => format!("{name} is ready to play."),
                (_, _, true) => format!("Waiting for {name} to be ready."),
                _ => "The match starts when you are both ready.".to_owned(),
            }
        }
    }
}

fn in_tournament(room: &RoomState, you: &Member) -> String {
    let Some(bracket) = &room.bracket else {
        let who = if room.host == Some(you.id) { "Start when everybody is here" } else { "The host will start it" };
        return format!("{} so far. {who}.", counted(room.players().count() as u64, "player"));
    };
    let own = bracket.undecided().find_map(|(_, players)| {
        Side::BOTH.into_iter().find(|&side| players[side] == you.id).map(|side| (players, players[side.enemy()]))
    });
    match (bracket.champion(), own) {
        (Some(champion), _) if champion == you.id => "You are the champion!".to_owned(),
        (Some(champion), _) => format!("{} is the champion.", room.name_of(champion)),
        (_, Some((players, opponent))) => {
            let (round, name) = (room.round_name(players).unwrap_or_default(), room.name_of(opponent));
            format!("{round}: you play {name} in a moment, or as soon as you are both ready.")
        }
        _ if bracket.is_still_in(you.id) => "You are through. Your next opponent is not yet known.".to_owned(),
        _ if bracket.has(you.id) => "You are out, and can watch the rest.".to_owned(),
        _ if you.plays => "It has begun without you. You are entered for the next one.".to_owned(),
        _ => match room.live_matches().count() {
            0 => "The next matches start in a moment.".to_owned(),
            live => format!("{live} {} under way.", if live == 1 { "match is" } else { "matches are" }),
        },
    }
}
