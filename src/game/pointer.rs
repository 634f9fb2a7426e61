//! The pointer, where it is over the board and not over a panel.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Event, MouseWheelUnit, PointerButton},
};

use super::{
    Frame, Layout,
    keys::Focus,
    scene::{Overlay, Scene},
    ui::Screen,
    view::View,
};
use crate::life::Cell;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BoardInput>().init_resource::<BoardPointer>();
    app.add_systems(EguiPrimaryContextPass, read_pointer.in_set(Layout::Cards));
    app.add_systems(Update, move_view.in_set(Frame::Commands));
}

/// How much one notch of the wheel zooms, and how many points of a touchpad's scrolling make a notch.
const ZOOM_PER_NOTCH: f64 = 1.25;
const POINTS_PER_NOTCH: f32 = 40.0;

/// Every movement is reported, in order, however many fall in one frame.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardInput {
    Hover(Cell),
    Press(Cell),
    RightPress(Cell),
    /// After a press on the board, wherever the pointer then goes.
    Drag(Cell),
    Release,
}

#[derive(Resource, Default)]
pub struct BoardPointer {
    /// On the screen, while over the board.
    point: Option<egui::Pos2>,
    last_point: egui::Pos2,
    held: Option<PointerButton>,
    /// Applied at the start of the next frame, so that sprites and egui's marks move together.
    pan: egui::Vec2,
    notches: f32,
}

impl BoardPointer {
    pub fn cell(&self, view: &View) -> Option<Cell> {
        self.point.map(|point| view.cell_at(point))
    }
}

fn read_pointer(
    mut screen: Screen,
    mut pointer: ResMut<BoardPointer>,
    mut inputs: MessageWriter<BoardInput>,
    (view, focus): (Res<View>, Res<Focus>),
    (scene, overlay): (Res<State<Scene>>, Res<State<Overlay>>),
) {
    let context = screen.context();
    let is_open = *scene.get() != Scene::Title && *overlay.get() == Overlay::None && *focus != Focus::Popup;
    let is_on_board = |point| {
        let is_covered = context.layer_id_at(point).is_some_and(|layer| layer.order != egui::Order::Background);
        is_open && view.stage().contains(point) && !is_covered
    };
    for event in context.input(|input| input.events.clone()) {
        let input = match event {
            Event::PointerMoved(point) => {
                let last = std::mem::replace(&mut pointer.last_point, point);
                match pointer.held {
                    Some(PointerButton::Middle) => {
                        pointer.pan += last - point;
                        None
                    }
                    Some(_) => Some(BoardInput::Drag(view.cell_at(view.stage().clamp(point)))),
                    None => is_on_board(point).then(|| BoardInput::Hover(view.cell_at(point))),
                }
            }
            Event::PointerButton { pos, button, pressed: true, .. } if pointer.held.is_none() && is_on_board(pos) => {
                context.memory_mut(egui::Memory::stop_text_input);
                pointer.held = Some(button);
                match button {
                    PointerButton::Primary => Some(BoardInput::Press(view.cell_at(pos))),
                    PointerButton::Secondary => Some(BoardInput::RightPress(view.cell_at(pos))),
                    _ => None,
                }
            }
            Event::PointerButton { button, pressed: false, .. } => {
                pointer.held.take_if(|held| *held == button).map(|_| BoardInput::Release)
            }
            Event::MouseWheel { unit, delta, .. } if is_on_board(pointer.last_point) => {
                pointer.notches += if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y };
                None
            }
            _ => None,
        };
        inputs.write_batch(input);
    }
    pointer.point = context.pointer_latest_pos().filter(|&point| is_on_board(point));
}

fn move_view(mut pointer: ResMut<BoardPointer>, mut view: ResMut<View>) {
    if pointer.pan != egui::Vec2::ZERO {
        view.pan_by(std::mem::take(&mut pointer.pan));
    }
    if pointer.notches != 0.0 {
        view.zoom_about(pointer.last_point, ZOOM_PER_NOTCH.powf(std::mem::take(&mut pointer.notches).into()));
    }
}
