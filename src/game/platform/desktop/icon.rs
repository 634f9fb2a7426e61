//! The window's icon: a beacon, with a half in each side's colour.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::look::colours::BoardColours;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// The icon's side. Like the sizes below, it is in pixels.
const SIDE: u32 = 64;
const MARGIN: u32 = 7;
const PITCH: u32 = 13;
const CELL: u32 = 11;

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    let pixels: Vec<u8> = (0..SIDE * SIDE).flat_map(|index| pixel(index % SIDE, index / SIDE)).collect();
    let icon = Icon::from_rgba(pixels, SIDE, SIDE).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in created.read().filter_map(|created| windows.get_window(created.window)) {
            window.set_window_icon(icon.clone());
        }
    });
}

fn pixel(x: u32, y: u32) -> [u8; 4] {
    let half = |at: u32| at.checked_sub(MARGIN).filter(|at| at % PITCH < CELL).map(|at| at / (2 * PITCH));
    let [red, green, blue] = match (half(x), half(y)) {
        (Some(0), Some(0)) => BoardColours::NIGHT.teams.left,
        (Some(1), Some(1)) => BoardColours::NIGHT.teams.right,
        _ => BoardColours::NIGHT.ground,
    };
    [red, green, blue, u8::MAX]
}
