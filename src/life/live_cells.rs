//! The cells of a pattern that are not empty, apart from any board.

use std::borrow::Cow;

use super::{Area, PlaneFull, Shape, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveCells {
    Listed(Shape),
    /// A tree may hold too many cells to list.
    Tree(Tree),
}

impl LiveCells {
    pub fn population(&self) -> u128 {
        match self {
            LiveCells::Listed(shape) => shape.population().into(),
            LiveCells::Tree(tree) => tree.population(),
        }
    }

    pub fn highest_state(&self) -> u8 {
        match self {
            LiveCells::Listed(shape) => shape.highest_state(),
            LiveCells::Tree(tree) => tree.highest_state(),
        }
    }

    /// Gives each cell another state. Empty cells must stay so.
    pub fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Cow<'_, Self> {
        match self {
            _ if (1..=self.highest_state()).all(|state| new_state(state) == state) => Cow::Borrowed(self),
            LiveCells::Listed(shape) => Cow::Owned(shape.map_states(new_state).into()),
            LiveCells::Tree(tree) => Cow::Owned(LiveCells::Tree(tree.with_states(new_state))),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.population() == 0
    }

    pub fn bounds(&self) -> Option<Area> {
        match self {
            LiveCells::Listed(shape) => shape.bounds(),
            LiveCells::Tree(tree) => tree.bounds(),
        }
    }

    pub fn to_shape(&self) -> Result<Cow<'_, Shape>, PlaneFull> {
        match self {
            LiveCells::Listed(shape) => Ok(Cow::Borrowed(shape)),
            LiveCells::Tree(tree) => tree.shape_in(Area::EVERYWHERE).map(Cow::Owned),
        }
    }

    pub fn to_tree(&self) -> Result<Tree, PlaneFull> {
        match self {
            LiveCells::Listed(shape) => Tree::of_shape(shape),
            LiveCells::Tree(tree) => Ok(tree.clone()),
        }
    }
}

impl Default for LiveCells {
    fn default() -> Self {
        Shape::default().into()
    }
}

impl From<Shape> for LiveCells {
    fn from(shape: Shape) -> Self {
        LiveCells::Listed(shape)
    }
}
