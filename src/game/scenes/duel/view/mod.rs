//! What is drawn on the duel's board.
//!
//! From the bottom up: the `ground`, which is one soft picture; the `net`; the `markings`, which are smooth lines; the
//! `cells`, which are the only squares; `flashes`; and the `marks` and words, which egui paints.

mod aim;
mod answers;
mod calm;
mod camera;
mod captions;
mod cells;
mod flashes;
mod forecast;
mod ground;
mod lines;
mod markings;
mod marks;
mod narration;
mod net;
mod pen;
mod picture;
mod scenery;
mod tide;
mod traces;

use bevy::prelude::*;

use super::DUEL;
use crate::game::schedule::Frame;

pub fn plugin(app: &mut App) {
    app.add_plugins((picture::plugin, scenery::plugin, flashes::plugin, marks::plugin));
    app.add_systems(
        Update,
        camera::follow_action.in_set(DUEL).run_if(in_state(DUEL)).after(Frame::Derive).before(Frame::Camera),
    );
    app.add_systems(
        Update,
        camera::turn_board.in_set(DUEL).after(camera::follow_action).before(Frame::Camera).after(Frame::Derive),
    );
    let painting = (ground::paint, net::draw_depths, net::draw, markings::draw, cells::paint).chain();
    app.add_systems(
        Update,
        (traces::follow_match, lines::feel_board, painting).chain().in_set(DUEL).in_set(Frame::Paint),
    );
}
