//! Rule 184: cars on a ring road.

mod flow;
mod road;

pub use flow::{SweepPoint, ideal_flow, measure_flow, sweep};
pub use road::Road;
