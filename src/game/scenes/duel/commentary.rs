//! The story of a match in plain words.

use bevy_egui::egui::Color32;

use super::matches::{Match, PlayerKind};
use crate::{
    duel::{Currency, Deed, Downfall, News, PerSide, Position, Reason, Remark, Replay, Side, Verdict},
    game::shell::{palette::Palette, view::Turn},
    text::{counted, grouped},
};

pub struct Commentator<'a> {
    position: &'a Position,
    pub names: PerSide<String>,
}

impl<'a> Commentator<'a> {
    /// It calls two different AIs, or the players in a room, by their names, and anybody else by their colour.
    pub fn new(game: &Match<'a, '_>, palette: &Palette) -> Self {
        let players = &game.setup().players;
        let has_name =
            |side| matches!(players[side], PlayerKind::Ai(_) | PlayerKind::Design { .. } | PlayerKind::Online { .. });
        let is_named = Side::BOTH.into_iter().all(has_name) && players.left.name() != players.right.name();
        let name = |side| {
            if is_named { Replay::display_name(players[side].name()) } else { palette.team_names[side].to_owned() }
        };
        Self { position: game.position(), names: PerSide::from_fn(name) }
    }

    pub fn remark(&self, Remark { side, news, .. }: Remark) -> String {
        let (name, currency) = (&self.names[side], self.position.rules(side).block_currency());
        let dry = if currency == Currency::Energy { "drained" } else { "out of blocks" };
        match news {
            News::Exposed { ships_incoming } => {
                format!("{name} is {dry}, with {} incoming", spelt(ships_incoming, "ship"))
            }
            News::Breached => format!("{name} is hit, and cannot block"),
            News::LostCore { standing: 0 } => format!("{name} has no core left"),
            News::LostCore { standing } => format!("{name} is down to {}", spelt(standing, "core")),
        }
    }

    pub fn downfall_in_short(&self, downfall: &Downfall) -> String {
        downfall.in_short(&self.names, self.position)
    }

    pub fn downfall(&self, downfall: &Downfall, turn: Turn) -> String {
        let (name, enemy) = (&self.names[downfall.victim], &self.names[downfall.victim.enemy()]);
        let reason = match downfall.reason {
            Reason::Overtime => {
                format!("{name} could not block after generation {}", grouped(self.position.ending().overtime_from))
            }
            Reason::RanOut { generation, blocks, ships, on_debris } => {
                let currency = self.position.rules(downfall.victim).block_currency();
                let cost = |count| spelt(count, "block");
                let spending = match (blocks - on_debris, on_debris, ships) {
                    (0, 0, 0) if generation == 0 => "having had none".to_owned(),
                    (0, 0, 0) => "as blocks grew dearer".to_owned(),
                    (0, 0, _) => format!("after firing {}", spelt(ships, "ship")),
                    (0, _, 0) => format!("after debris had cost it {}", cost(on_debris)),
                    (on_ships, 0, 0) => format!("after {enemy}'s ships had cost it {}", cost(on_ships)),
                    (on_ships, _, 0) => {
                        format!(
                            "after spending {} on {enemy}'s ships and {} on debris",
                            cost(on_ships),
                            number(on_debris)
                        )
                    }
                    _ => format!("after paying for {} and {}", spelt(ships, "ship"), spelt(blocks, "block")),
                };
                format!("{name} last ran out of {currency} at generation {}, {spending}", grouped(generation))
            }
            Reason::FedIt { blocks } => format!("{name} fed the explosion with {} of its own", spelt(blocks, "block")),
            Reason::Unanswered => format!("No block of {name}'s stopped the attack"),
        };
        let core = self.position.cores(downfall.victim).position(|(core, _)| core == downfall.core);
        let core = core_name(self.position, downfall.victim, core.unwrap_or(0), turn);
        let blow = downfall.fatal_shot.map(|shot| {
            let (ship, generation) = (shot.action.card().name(), grouped(shot.generation));
            format!(" {enemy}'s {ship} ship of generation {generation} led to the hit on the {core}.")
        });
        let unused = (downfall.purges_left > 0)
            .then(|| format!(" {name} still had {}.", spelt(downfall.purges_left as usize, "purge")));
        format!("{reason}.{}{}", blow.unwrap_or_default(), unused.unwrap_or_default())
    }
}

/// Says who has won, and in what colour to write that.
pub fn outcome(game: &Match, verdict: Verdict, palette: &Palette) -> (String, Color32) {
    let end = game.timeline().latest().position();
    let is_out_of_time = end.generation() == end.ending().draw_at && !end.ending().sudden_death;
    let draw = if is_out_of_time && game.setup().person_and_ai().is_some() { "Out of time" } else { "A draw" };
    let Verdict::Won(side) = verdict else { return (draw.to_owned(), palette.faint) };
    match game.setup() {
        setup if setup.is_only_local(side) => ("You win".to_owned(), palette.accent),
        setup if setup.is_only_local(side.enemy()) => (format!("{} wins", game.name(side)), palette.teams[side]),
        _ => (format!("{} wins", Commentator::new(game, palette).names[side]), palette.teams[side]),
    }
}

/// Names a side's core by where it is on the screen.
pub fn core_name(position: &Position, side: Side, core: usize, turn: Turn) -> String {
    let [first, last] = match turn {
        Turn::None => ["top", "bottom"],
        Turn::LeftDown => ["left", "right"],
        Turn::RightDown => ["right", "left"],
    };
    match (core, position.base(side).cores.len()) {
        (_, 1) => "core".to_owned(),
        (0, _) => format!("{first} core"),
        (1, 3) => "middle core".to_owned(),
        (_, cores) if core + 1 == cores => format!("{last} core"),
        _ => format!("core {}", core + 1),
    }
}

/// What is written on the board where a feat was done.
pub fn praise(deed: Deed) -> String {
    match deed {
        Deed::Met { ours, theirs } => format!("Met: {ours} for {theirs} energy"),
        Deed::Shielded { .. } => "A clean shield".to_owned(),
        Deed::Purged { in_time: true, .. } => "Purged just in time".to_owned(),
        Deed::Purged { cells, .. } => format!("Purged {}", counted(cells as u64, "cell")),
    }
}

/// Counts in words, as in "two ships".
fn spelt(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or(count.to_string(), |&word| word.to_owned())
}
