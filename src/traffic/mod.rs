//! Rule 184: cars on a ring road.

mod flow;
mod road;

pub use flow::{ideal_flow, measure_flow};
pub use road::Road;
