//! The story of a match in plain words.

use crate::{
    duel::{Currency, Downfall, News, PerSide, Position, Reason, Remark},
    text::grouped,
};

pub struct Commentator<'a> {
    pub position: &'a Position,
    pub names: PerSide<&'static str>,
}

impl Commentator<'_> {
    pub fn remark(&self, Remark { side, news, .. }: Remark) -> String {
        let (name, currency) = (self.names[side], self.position.rules(side).currency());
        let dry = if currency == Currency::Energy { "drained" } else { "out of blocks" };
        match news {
            News::FiredHeavy { ship } => format!("{name} fires a {ship} ship"),
            News::Besieged { blocks } => format!("{name} has needed {} in a row", spelt(blocks, "block")),
            News::Exposed { ships_incoming } => {
                format!("{name} is {dry}, with {} incoming", spelt(ships_incoming, "ship"))
            }
            News::Breached => format!("{name}'s line was hit, and it cannot block"),
            News::LostCore { standing: 0 } => format!("{name} has no core left"),
            News::LostCore { standing } => format!("{name} is down to {}", spelt(standing, "core")),
        }
    }

    pub fn downfall(&self, downfall: &Downfall) -> String {
        let (name, enemy) = (self.names[downfall.victim], self.names[downfall.victim.enemy()]);
        let reason = match downfall.reason {
            Reason::Overtime => {
                format!("{name} could not block after generation {}", grouped(self.position.ending().overtime_from))
            }
            Reason::RanOut { generation, blocks, ships, on_debris } => {
                let currency = self.position.rules(downfall.victim).currency();
                let cost = if currency == Currency::Energy { spelt(blocks, "block") } else { number(blocks) };
                let spending = match (blocks, ships) {
                    (0, 0) => "as blocks grew dearer".to_owned(),
                    (0, _) => format!("after firing {}", spelt(ships, "ship")),
                    (_, 0) if on_debris => format!("after debris on its line had cost it {cost}"),
                    (_, 0) => format!("after {enemy}'s ships had cost it {cost}"),
                    _ => format!("after paying for {} and {}", spelt(ships, "ship"), spelt(blocks, "block")),
                };
                format!("{name} ran out of {currency} at generation {}, {spending}", grouped(generation))
            }
            Reason::FedIt { blocks } => format!("{name} fed the explosion with {} of its own", spelt(blocks, "block")),
            Reason::Unanswered => format!("{name} could have blocked, but nothing stopped the attack"),
        };
        let shot = downfall.fatal_shot.map(|shot| grouped(shot.generation));
        let blow = shot.map(|generation| format!(" {enemy}'s ship of generation {generation} led to the hit."));
        format!("{reason}.{}", blow.unwrap_or_default())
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
