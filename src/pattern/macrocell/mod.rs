//! Golly's macrocell format: a quadtree, children first, whose leaves are 8x8 pictures.

mod read;
mod write;

pub use read::{read, tree_from};
pub use write::{nodes_of, write};

/// A picture has row y in byte y.
const PICTURE_LEVEL: u32 = 3;
