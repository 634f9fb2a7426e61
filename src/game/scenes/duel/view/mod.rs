//! What is drawn on the duel's board.

mod aim;
mod answers;
mod camera;
mod captions;
mod cells;
mod flashes;
mod forecast;
mod marks;
mod pen;
mod scenery;
mod tide;

use bevy::prelude::*;

use super::DUEL;
use crate::game::schedule::Frame;

pub fn plugin(app: &mut App) {
    app.add_plugins((cells::plugin, scenery::plugin, flashes::plugin, marks::plugin));
    app.add_systems(
        Update,
        camera::zoom_to_core.in_set(DUEL).run_if(in_state(DUEL)).after(Frame::Derive).before(Frame::Camera),
    );
    let painting = (cells::paint_cells, scenery::light_lines, scenery::pulse_cores);
    app.add_systems(Update, painting.chain().in_set(DUEL).in_set(Frame::Paint));
}
