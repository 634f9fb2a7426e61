//! Where all chance in the window starts.

use bevy::prelude::*;

/// The seed from the command line.
#[derive(Resource, Clone, Copy)]
pub struct Seed(pub u64);
