//! Golly's macrocell format: a quadtree, children first, whose leaves are 8x8 pictures.

mod read;
mod write;

pub use read::{read, tree_from};
pub use write::{nodes_of, write};

/// The level of an 8x8 picture, which is stored with row y in byte y.
const PICTURE_LEVEL: u32 = 3;
