//! What a match means to someone watching: who is ahead, what is worth saying, and why it ended as it did.

mod ancestry;
mod chronicle;
mod downfall;
pub mod drama;
mod feats;
mod odds;
#[cfg(test)]
mod tests;

pub use chronicle::{Chronicle, News, REMARK_TIME, Remark};
pub use downfall::{Downfall, Reason};
pub use feats::{Deed, Feat};
pub use odds::{Odds, left_sides_chance};
