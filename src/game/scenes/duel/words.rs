//! Forecasts and warnings in plain words.

use super::{
    commentary::core_name,
    matches::{Match, PLAYING_SPEED, Story, clock_time},
};
use crate::{
    campaign::{Goal, Points, TIME_LIMIT},
    duel::{Card, Consequence, Currency, Forecast, Move, PerSide, Position, Prospect, Side, Threat, Verdict, judge},
    game::shell::{palette::Palette, view::Turn},
    pieces::{Duty, Piece},
    text::{capitalised, counted, grouped, sentence},
};

/// Words that are addressed to the person on one side.
pub struct Words<'a> {
    position: &'a Position,
    side: Side,
    names: PerSide<&'static str>,
    /// With two people, everything says whose it is.
    has_company: bool,
    turn: Turn,
}

pub fn prospect_name(prospect: Prospect) -> &'static str {
    match prospect {
        Prospect::CoreHit => "may hit a core",
        Prospect::Drain => "drains them",
        Prospect::Defence => "defends you",
        Prospect::Little => "does little",
        Prospect::Backfire => "backfires",
        Prospect::Unplayable => "cannot leave",
    }
}

pub fn card_name(card: Card) -> String {
    if let Card::Ship(ship) = card { format!("{} ship", ship.name()) } else { card.name().to_owned() }
}

/// What a ship is for, in a word or two. Most fly at about half a cell a generation, so only the others' pace is given.
pub fn ship_note(ship: Piece) -> String {
    let duty = match ship.spec().duty {
        Duty::Intercept => "Meets ships",
        Duty::Drain => "Drainer",
        Duty::Finish => "Finisher",
        Duty::Siege => "Siege",
    };
    match ship.time_to_fly(100) {
        _ if !ship.is_slow() => duty.to_owned(),
        ..=350 => format!("{duty}, slow"),
        _ => format!("{duty}, crawls"),
    }
}

pub fn goal_name(goal: Goal) -> String {
    match goal {
        Goal::Win => format!("Destroy all their cores within {}", clock_time(TIME_LIMIT, PLAYING_SPEED)),
        Goal::LoseNoCore => "Win without losing a core".to_owned(),
        Goal::NoPurge => "Win without a purge".to_owned(),
        Goal::SlowShips => "Win with only slow ships and light ones".to_owned(),
        Goal::Within(generations) => format!("Win within {}", clock_time(generations, PLAYING_SPEED)),
        Goal::MostShots(most) => format!("Win with at most {most} ships fired"),
        Goal::Meet(least) => format!("Meet {least} of their ships, and win"),
        Goal::Shield(least) => format!("Stop {least} ships with shields, and win"),
        Goal::BreakMachines => "Break every machine, and win".to_owned(),
    }
}

/// Says how far the match on show has come towards a goal that counts something.
pub fn goal_tally(goal: Goal, game: &Match, story: &Story) -> Option<String> {
    let now = game.generation().min(game.timeline().length());
    let [count, target] = goal.tally(game.timeline(), game.position(), story.chronicle.feats(now))?;
    let verb = match goal {
        Goal::Meet(_) => "Met",
        Goal::Shield(_) => "Shielded",
        Goal::BreakMachines => "Broken",
        _ => "Fired",
    };
    Some(format!("{verb} {count} of {target}"))
}

pub fn points_in_full(points: Points) -> String {
    let parts = [
        (points.cores_felled, "cores felled"),
        (points.cores_kept, "cores kept"),
        (points.purges_kept, "purges kept"),
        (points.speed, "speed"),
    ];
    let earned = parts.iter().filter(|&&(points, _)| points > 0);
    earned.map(|&(points, what)| format!("{} for {what}", grouped(points))).collect::<Vec<_>>().join(", ")
}

/// The tip on a card.
pub fn card_tip(card: Card) -> String {
    match card {
        Card::Ship(ship) if ship.spec().found.is_empty() => ship.spec().about.clone(),
        Card::Ship(ship) => format!("{}. ({})", ship.spec().about, ship.spec().found),
        Card::Block => Piece::block().spec().about.clone(),
        Card::Purge => "Empties a square of your own zone, and spares your cores".to_owned(),
    }
}

impl<'a> Words<'a> {
    pub fn new(game: &Match<'a, '_>, side: Side, palette: &Palette, turn: Turn) -> Self {
        Self {
            turn,
            position: game.position(),
            side,
            names: palette.team_names,
            has_company: game.setup().local_sides().count() > 1,
        }
    }

    pub fn addressed(&self, text: &str) -> String {
        if self.has_company { format!("{}: {text}", self.names[self.side]) } else { text.to_owned() }
    }

    /// Says whose piece it is, where two people play.
    pub fn whose(&self, action: Move) -> Option<String> {
        self.has_company.then(|| format!("{}'s {}", self.names[self.side], card_name(action.card())))
    }

    /// Returns at least one line, with the most important first.
    pub fn forecast(&self, action: Move, forecast: &Forecast) -> Vec<String> {
        match (&forecast.consequences[..], action) {
            ([], Move::Fire(_)) => vec![format!("Costs {} nothing", self.names[self.side.enemy()])],
            ([], _) => vec!["Stops nothing that is coming".to_owned()],
            (consequences, _) => {
                let refusal =
                    judge(self.position, self.side, action).err().filter(|_| forecast.prospect == Prospect::Unplayable);
                consequences
                    .iter()
                    .map(|&consequence| self.consequence(consequence))
                    .chain(refusal.map(sentence))
                    .collect()
            }
        }
    }

    pub fn threat(&self, threat: &Threat) -> String {
        let victim = if self.has_company { self.names[self.side] } else { "you" };
        let owner = if self.has_company { format!("{victim}'s") } else { "your".to_owned() };
        match threat.harm {
            Consequence::CoreFalls { core, chance, .. } => {
                let likelihood =
                    if chance < 1.0 { format!("{:.0}% likely to", chance * 100.0) } else { "Will".to_owned() };
                format!("{likelihood} hit {owner} {}", self.core(self.side, core))
            }
            Consequence::Costs { amount, varies, .. } => {
                format!("Will cost {victim} {}", self.stock(self.side, amount, varies))
            }
            other => self.consequence(other),
        }
    }

    fn consequence(&self, consequence: Consequence) -> String {
        let (us, enemy) = (self.side, self.names[self.side.enemy()]);
        let (deed, chance) = match consequence {
            Consequence::Unplayable => ("cannot be played".to_owned(), 1.0),
            Consequence::TooLate(Verdict::Won(winner)) if winner == us => {
                ("is not needed, unless they fire or block early".to_owned(), 1.0)
            }
            Consequence::TooLate(_) => ("is too late to change the result".to_owned(), 1.0),
            Consequence::CoreFalls { side, core, chance } if side == us => {
                (format!("loses you your own {}", self.core(side, core)), chance)
            }
            Consequence::CoreFalls { side, core, chance } => (format!("hits the {}", self.core(side, core)), chance),
            Consequence::CoreStands { side, core, chance } if side == us => {
                (format!("saves your {}", self.core(side, core)), chance)
            }
            Consequence::CoreStands { side, core, chance } => {
                (format!("spoils your hit on the {}", self.core(side, core)), chance)
            }
            Consequence::Costs { side, amount, varies } => {
                let (verb, payer) =
                    (if amount > 0 { "costs" } else { "saves" }, if side == us { "you" } else { enemy });
                let purpose = if side == us && self.position.rules(us).block_currency() == Currency::Energy {
                    " in reflex blocks"
                } else {
                    ""
                };
                (format!("{verb} {payer} {}{purpose}", self.stock(side, amount, varies)), 1.0)
            }
            Consequence::Jams { side, chance } => {
                (format!("jams {} line", if side == us { "your own" } else { "their" }), chance)
            }
            Consequence::Bounces { chance } => ("bounces back as a glider".to_owned(), chance),
        };
        if chance < 1.0 { format!("{:.0}% chance that it {deed}", chance * 100.0) } else { capitalised(&deed) }
    }

    fn core(&self, side: Side, core: usize) -> String {
        core_name(self.position, side, core, self.turn)
    }

    fn stock(&self, side: Side, amount: i64, varies: bool) -> String {
        let (about, amount) = (if varies { "about " } else { "" }, amount.unsigned_abs());
        match self.position.rules(side).block_currency() {
            Currency::Energy => format!("{about}{amount} energy"),
            Currency::Blocks => format!("{about}{}", counted(amount, "block")),
        }
    }
}
