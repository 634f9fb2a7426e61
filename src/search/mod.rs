//! Searching a rule: many random soups are run until they settle, and what they leave is counted.

mod escapers;
mod file;
mod findings;
mod outcome;
mod recipe;
mod searcher;
#[cfg(test)]
mod tests;

pub use file::SearchFileError;
pub use findings::{Find, Findings};
pub use recipe::Recipe;
pub use searcher::Searcher;
