//! Hands out seeds, so that no new match repeats one that has been seen.

use std::collections::HashSet;

use bevy::prelude::*;

use crate::game::shell::seed::Seed;

#[derive(Resource)]
pub struct Seeds {
    next: u64,
    spent: HashSet<u64>,
}

impl FromWorld for Seeds {
    fn from_world(world: &mut World) -> Self {
        Self { next: world.resource::<Seed>().0, spent: default() }
    }
}

impl Seeds {
    pub fn next(&self) -> u64 {
        self.next
    }

    pub fn spend(&mut self, seed: u64) {
        self.spent.insert(seed);
        while self.spent.contains(&self.next) {
            self.next = self.next.wrapping_add(1);
        }
    }

    /// Makes later matches count on from a seed that the user chose.
    pub fn go_on_from(&mut self, seed: u64) {
        self.next = seed;
        self.spend(seed);
    }
}
