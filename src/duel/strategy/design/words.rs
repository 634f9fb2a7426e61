//! A rule as an English sentence, and each of its parts as a phrase.

use std::fmt::{Display, Formatter, Result};

use super::{Aim, Attack, Condition, Reserve, Rule, ShipChoice, Tactic};
use crate::text::{capitalised, counted, grouped};

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let conditions: Vec<_> = (0..self.when.len()).map(|index| self.condition_phrase(index)).collect();
        let tactic = self.tactic_phrase();
        match conditions.is_empty() {
            true => write!(f, "{}", capitalised(&tactic)),
            false => write!(f, "When {}, {tactic}", conditions.join(" and ")),
        }
    }
}

impl Rule {
    /// A coming ship is "it" after its first mention.
    fn condition_phrase(&self, index: usize) -> String {
        match self.when[index] {
            first if !self.when[..index].iter().any(|it| it.is_about_a_ship()) => first.to_string(),
            Condition::AnyShip => "it is any ship".to_owned(),
            Condition::DangerousShip => "it is dangerous".to_owned(),
            Condition::ShipWorth(price) => format!("it is worth {price} or more"),
            Condition::UnshieldableShip => "I cannot shield it".to_owned(),
            Condition::ShipAtCore => "it flies at a core".to_owned(),
            other => other.to_string(),
        }
    }

    fn tactic_phrase(&self) -> String {
        let ship = if self.speaks_of_a_ship() { "it" } else { "any ship that is coming" };
        match self.tactic {
            Tactic::Fire(attack) => attack.to_string(),
            Tactic::Meet => format!("meet {ship}"),
            Tactic::Shield => format!("shield {ship}"),
            Tactic::Purge { within } => format!("purge what comes within {} of a core", counted(within, "cell")),
            Tactic::HoldFire => "hold fire".to_owned(),
            Tactic::DoNotBlock => "do not block".to_owned(),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::AnyShip => write!(f, "any ship is coming"),
            Self::DangerousShip => write!(f, "a dangerous ship is coming"),
            Self::ShipWorth(price) => write!(f, "a ship worth {price} or more is coming"),
            Self::UnshieldableShip => write!(f, "a ship I cannot shield is coming"),
            Self::ShipAtCore => write!(f, "a ship is coming at a core"),
            Self::TheyAreDrained => write!(f, "they are being drained"),
            Self::TheirBlocksUnder(blocks) => write!(f, "they have under {}", counted(blocks, "block")),
            Self::TheirEnergyUnder(energy) => write!(f, "they have under {energy} energy"),
            Self::TheirLineIsTouched => write!(f, "their line is touched"),
            Self::TheyHaveNoPurge => write!(f, "they have no purge left"),
            Self::MyBlocksUnder(blocks) => write!(f, "I have under {}", counted(blocks, "block")),
            Self::MyEnergyAtLeast(energy) => write!(f, "I have {energy} energy or more"),
            Self::MyShipIsFlying => write!(f, "my attack is on its way"),
            Self::DebrisOnMyLine => write!(f, "only debris touches my line"),
            Self::IAmAhead => write!(f, "I am ahead on cores"),
            Self::IAmBehind => write!(f, "I am behind on cores"),
            Self::TideWithin(time) => write!(f, "the tide is {time} generations off or less"),
            Self::After(generation) => write!(f, "generation {} has come", grouped(generation)),
        }
    }
}

impl Display for Attack {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "fire {} {}", self.ship, self.aim)?;
        if self.volley > 1 {
            write!(f, ", {} in a row", self.volley)?;
        }
        if [Reserve::default(), Reserve::Energy(0)].contains(&self.keep) {
            Ok(())
        } else {
            write!(f, ", {}", self.keep)
        }
    }
}

impl Display for ShipChoice {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Any => "any ship",
            Self::Light => "a light ship",
            Self::Drainer => "a drainer",
            Self::Finisher => "a finisher",
            Self::Siege => "a siege ship",
            Self::Cheapest => "my fleet's cheapest ship",
            Self::Dearest => "my dearest ship",
            Self::Whim => "a ship now and then",
            Self::Named(ship) => return write!(f, "the {}", ship.name()),
        })
    }
}

impl Display for Aim {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match *self {
            Self::Anywhere => "anywhere",
            Self::CLEAR_LANE => "down a clear lane",
            Self::ClearestOf(rows) => return write!(f, "down the clearest of {}", counted(rows, "lane")),
            Self::FirstCore => "at the first core",
            Self::ClearestCore => "at the most open core",
            Self::BehindMyShip => "behind my last ship",
            Self::OtherCore => "at a core I am not attacking",
        })
    }
}

impl Display for Reserve {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Energy(0) => write!(f, "keeping nothing back"),
            Self::Energy(energy) => write!(f, "keeping {energy} energy"),
            Self::Meeting => write!(f, "keeping enough to meet a ship"),
            Self::Blocks(blocks) => write!(f, "keeping energy for {}", counted(blocks, "block")),
        }
    }
}
