//! What a design's maker works with: starting points, the test, and the challenges.

mod challenges;
mod report;
mod suggestions;
#[cfg(test)]
mod tests;

pub use self::{
    challenges::{CHALLENGES, Challenge},
    report::{Bout, MATCHES, Report, Score, Test},
    suggestions::{add_rule, first_design, suggested_rules},
};
