//! The colour of each state of a rule that has more than two.

use super::colours::{BoardColours, Rgb, mixed, rgb};
use crate::life::Automaton;

/// A table that gives no colours takes these in turn, a little paler each time round.
const WHEEL: [Rgb; 8] = [
    rgb(0x2fc49a),
    rgb(0xf2a33c),
    rgb(0x5b8cff),
    rgb(0xee5f7a),
    rgb(0xb7cf3a),
    rgb(0xb56cf0),
    rgb(0x35b8dc),
    rgb(0xc9794b),
];
/// A colour's brightness, from 0 to 255, differs from the ground's by at least this.
const LEAST_CONTRAST: f32 = 48.0;

impl BoardColours {
    /// The first is the ground's. A rule's own colours were chosen for another ground, so some are adjusted.
    pub fn of_states(&self, rule: &Automaton) -> Vec<Rgb> {
        let colour = |state: u8| match rule.state_colour(state) {
            _ if state == 0 => self.ground,
            _ if rule.states() == 2 => self.ages[1],
            Some(own) => self.legible(own),
            None if rule.has_fading() => self.of_fading(state, rule.states()),
            None => self.of_any_state(state),
        };
        (0..=u8::MAX).take(rule.states()).map(colour).collect()
    }

    /// A colour for a state above 0, whatever the rule.
    pub fn of_any_state(&self, state: u8) -> Rgb {
        mixed(WHEEL[usize::from(state - 1) % 8], self.bright, f32::from((state - 1) / 8 % 4) * 0.18)
    }

    fn of_fading(&self, state: u8, states: usize) -> Rgb {
        let share = f32::from(state - 1) / (states - 1) as f32;
        mixed(mixed(self.ages[1], self.ages[2], (2.5 * share).min(1.0)), self.ground, 0.75 * share)
    }

    fn legible(&self, colour: Rgb) -> Rgb {
        let brightness =
            |[red, green, blue]: Rgb| 0.3 * f32::from(red) + 0.55 * f32::from(green) + 0.15 * f32::from(blue);
        let contrast = |colour: Rgb| (brightness(colour) - brightness(self.ground)).abs();
        let lacking = (LEAST_CONTRAST - contrast(colour)).max(0.0);
        mixed(colour, self.bright, lacking / (contrast(self.bright) - contrast(colour)).max(1.0))
    }
}
