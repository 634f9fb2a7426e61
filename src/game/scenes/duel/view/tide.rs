//! The tide on the board: a wave that comes down it in the last generations before the ash goes.

use bevy_egui::egui::{Color32, Mesh, Rect, lerp};

use super::pen::Pen;
use crate::duel::Position;

/// The generations for which a tide is seen coming.
const WARNING: u32 = 30;
/// The length of the wave's wake, as a share of the board's height.
const WAKE: f32 = 0.22;

/// Returns how near the tide is, from 0 to 1, once it is near.
pub fn tide_rise(position: &Position) -> Option<f32> {
    let time = position.time_to_tide().filter(|&time| time <= WARNING && position.verdict().is_none())?;
    Some(1.0 - (time - 1) as f32 / WARNING as f32)
}

impl Pen<'_> {
    pub fn tide(&self) {
        let Some(rise) = tide_rise(self.position) else { return };
        let board = self.view.screen_rect(self.whole());
        let front = lerp(board.y_range(), rise);
        let wake = Rect::from_x_y_ranges(board.x_range(), (front - WAKE * board.height()).max(board.top())..=front);
        let (mut mesh, foam) = (Mesh::default(), self.palette.faded(self.palette.faint, 0.13));
        for (corner, colour) in [wake.left_top(), wake.right_top(), wake.left_bottom(), wake.right_bottom()]
            .into_iter()
            .zip([Color32::TRANSPARENT, Color32::TRANSPARENT, foam, foam])
        {
            mesh.colored_vertex(corner, colour);
        }
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(1, 2, 3);
        self.ui.painter().add(mesh);
        self.ui.painter().hline(board.x_range(), front, (1.0, self.palette.faded(self.palette.faint, 0.4)));
    }
}
