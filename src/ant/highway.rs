//! Tells whether a lone ant is building a highway: the same lap of steps over and over, into white cells.
//!
//! The colours that an ant finds decide its path, so only they are kept, at a byte a step.

use rustc_hash::FxHashMap;

use super::{Ant, Colony, Setup, TurnRule, colony::AntMove};

const MAX_PERIOD: usize = 1000;
/// How many times a lap must repeat to count as a highway.
const REPEATS: usize = 5;
/// The fewest steps that count as a highway, since a short lap can repeat a few times by chance.
const MIN_STEPS: usize = 500;
/// The number of steps that is enough to detect a highway of any period.
pub const STEPS_TO_DETECT: usize = REPEATS * MAX_PERIOD;
/// Recorded in place of the colour when an edge blocked the step.
const BLOCKED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highway {
    /// The step count from which the ant repeats itself.
    pub start: u64,
    pub period: u64,
    /// The ant as it was in the step that confirmed the highway.
    pub seen_at: Ant,
}

impl Highway {
    /// Returns the step count at which the lap had repeated enough to count as a highway.
    pub(super) fn seen_from(self) -> u64 {
        self.start + steps_to_confirm(self.period as usize) as u64
    }
}

/// The colours that a lone ant found in its latest steps.
#[derive(Default)]
pub struct ColourHistory {
    colours: Vec<u8>,
}

impl ColourHistory {
    #[inline]
    pub fn note_move(&mut self, made: AntMove) {
        self.colours.push(if made.is_blocked { BLOCKED } else { made.colour });
    }

    pub fn forget_old_steps(&mut self) {
        if self.colours.len() >= 4 * STEPS_TO_DETECT {
            self.colours.drain(..self.colours.len() - STEPS_TO_DETECT);
        }
    }

    /// Whether the latest `steps` all kept to a highway that the ant was on before them.
    pub fn keeps_to(&self, highway: Highway, steps: usize) -> bool {
        self.repeats(highway.period as usize, steps + highway.period as usize)
    }

    /// Returns the highway that the colony's ant is on. Its start is no earlier than the oldest recorded step.
    pub fn highway(&self, colony: &Colony) -> Option<Highway> {
        let colours = &self.colours;
        // Comparing eight steps at once rules out nearly every period.
        let mut ends = colours.array_windows::<8>().rev();
        let latest = ends.next()?;
        let mut periods = (1..=MAX_PERIOD).zip(ends).filter(|&(_, end)| end == latest).map(|(period, _)| period);
        let period = periods.find(|&period| self.repeats(period, steps_to_confirm(period)))?;
        if !leads_into_white_cells(&colours[colours.len() - period..], colony.setup().rule) {
            return None;
        }
        let pairs = colours.iter().rev().zip(colours.iter().rev().skip(period));
        let length = period + pairs.take_while(|(now, then)| now == then).count();
        let since_seen = &colours[colours.len() - length + steps_to_confirm(period)..];
        let seen_at = ant_before(since_seen, *colony.ants().first()?, colony.setup());
        Some(Highway { start: colony.steps() - length as u64, period: period as u64, seen_at })
    }

    /// Whether the latest `steps` are one lap over and over.
    fn repeats(&self, period: usize, steps: usize) -> bool {
        let Some(first) = self.colours.len().checked_sub(steps) else { return false };
        self.colours[first + period..] == self.colours[first..self.colours.len() - period]
    }
}

fn steps_to_confirm(period: usize) -> usize {
    (REPEATS * period).max(MIN_STEPS)
}

/// Whether a lap moves the ant away, and meets no coloured cells but those that the last few laps left.
/// This rules out an ant that repeats itself while it walks along the side of its older cells.
fn leads_into_white_cells(lap: &[u8], rule: TurnRule) -> bool {
    if lap.contains(&BLOCKED) {
        return false;
    }
    let home = Ant::facing_up(0, 0);
    let lead_in = (REPEATS - 1) * lap.len();
    let (mut ant, mut place, mut last_visits) = (home, (0, 0), FxHashMap::default());
    for (step, &colour) in lap.iter().cycle().take(REPEATS * lap.len()).enumerate() {
        let is_recent = last_visits.insert(place, step).is_some_and(|visit| step - visit <= lead_in);
        let has_turned = step == lap.len() && ant.forward() != home.forward();
        if has_turned || (step >= lead_in && colour != 0 && !is_recent) {
            return false;
        }
        ant.turn(rule.turns_left_on(colour));
        place = (place.0 + ant.forward().0, place.1 + ant.forward().1);
    }
    place != (0, 0)
}

/// Undoes the steps in which the ant found these colours, and returns the ant as it was before them.
fn ant_before(colours: &[u8], mut ant: Ant, setup: &Setup) -> Ant {
    for &colour in colours.iter().rev() {
        ant.retreat(setup.rows, setup.columns, setup.edges);
        ant.turn(!setup.rule.turns_left_on(colour));
    }
    ant
}
