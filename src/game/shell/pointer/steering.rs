//! The keyboard, standing in for the pointer on the board.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{
    EguiContext,
    egui::{self, Align2, Rect, StrokeKind},
};

use crate::{
    game::shell::{
        action::Shortcut::*,
        keys::focus::Focus,
        prelude::*,
        ui::painting::tag,
        view::{ViewCommand, ZOOM_IN, ZOOM_OUT, ZOOM_STEP},
    },
    life::{Area, Cell},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start).add_observer(steer);
}

/// The least that a key moves the cursor, in points. Zoomed far out, that is several cells.
const SHORTEST_STEP: f64 = 2.0;
/// The least size of the cursor's mark in points, so that it can be found however small its cell is.
const SMALLEST_MARK: f32 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct KeyboardCursor {
    pub cell: Cell,
    is_dragging: bool,
}

#[derive(Event)]
struct Start;

#[derive(Event, Clone, Copy)]
pub enum Steer {
    Move([i64; 2]),
    Drag([i64; 2]),
    /// Ends a drag.
    LetGo,
    Click,
    Zoom(f64),
    Stop,
}

pub static POINT: Action = Action::new("Point with the keys instead", &[Character("K")], |world| world.trigger(Start));
pub static STOP_POINTING: Action =
    Action::new("Stop pointing", &[Named(Key::Escape, "Esc")], |world| world.trigger(Steer::Stop));

/// While there is a cursor, these come before all other keys.
pub static STEERING: [Action; 11] = [
    Action::new("Drag", &[Shifted(Key::ArrowLeft, "←")], |world| world.trigger(Steer::Drag([-1, 0]))).repeating(),
    Action::new("Drag", &[Shifted(Key::ArrowUp, "↑")], |world| world.trigger(Steer::Drag([0, -1]))).repeating(),
    Action::new("Drag", &[Shifted(Key::ArrowDown, "↓")], |world| world.trigger(Steer::Drag([0, 1]))).repeating(),
    Action::new("Drag", &[Shifted(Key::ArrowRight, "→")], |world| world.trigger(Steer::Drag([1, 0]))).repeating(),
    Action::new("Move", &[Named(Key::ArrowLeft, "←")], |world| world.trigger(Steer::Move([-1, 0]))).repeating(),
    Action::new("Move", &[Named(Key::ArrowUp, "↑")], |world| world.trigger(Steer::Move([0, -1]))).repeating(),
    Action::new("Move", &[Named(Key::ArrowDown, "↓")], |world| world.trigger(Steer::Move([0, 1]))).repeating(),
    Action::new("Move", &[Named(Key::ArrowRight, "→")], |world| world.trigger(Steer::Move([1, 0]))).repeating(),
    Action::new("Click", &[Named(Key::Enter, "Enter")], |world| world.trigger(Steer::Click)),
    Action::new(ZOOM_IN.label, ZOOM_IN.shortcuts, |world| world.trigger(Steer::Zoom(ZOOM_STEP))).repeating(),
    Action::new(ZOOM_OUT.label, ZOOM_OUT.shortcuts, |world| world.trigger(Steer::Zoom(1.0 / ZOOM_STEP))).repeating(),
];

/// Starts pointing with the keys. An existing cursor stays where it is, and only gets the keyboard back.
fn start(_: On<Start>, mut pointer: ResMut<BoardPointer>, mut context: Single<&mut EguiContext>, view: Res<View>) {
    context.get_mut().memory_mut(egui::Memory::stop_text_input);
    let cell = pointer.cell(&view).unwrap_or_else(|| view.cell_at(view.stage().center()));
    pointer.cursor.get_or_insert(KeyboardCursor { cell: view.board().nearest(cell), is_dragging: false });
}

fn steer(wanted: On<Steer>, mut commands: Commands, mut pointer: ResMut<BoardPointer>, view: Res<View>) {
    let Some(cursor) = &mut pointer.cursor else { return };
    let drags = matches!(*wanted, Steer::Drag(_));
    match (std::mem::replace(&mut cursor.is_dragging, drags), drags) {
        (false, true) => commands.trigger(BoardInput::Press(cursor.cell)),
        (true, false) => commands.trigger(BoardInput::Release),
        _ => {}
    }
    match *wanted {
        Steer::Move(way) | Steer::Drag(way) => {
            let step = Cell::from(way) * (SHORTEST_STEP / view.zoom()).ceil() as i64;
            cursor.cell = view.board().nearest(cursor.cell + step);
            commands.trigger(ViewCommand::Reveal(cursor.cell));
            commands.trigger(if drags { BoardInput::Drag(cursor.cell) } else { BoardInput::Hover(cursor.cell) });
        }
        Steer::Click => {
            // Include a drag, so that a click can select a single cell.
            for input in [BoardInput::Press(cursor.cell), BoardInput::Drag(cursor.cell), BoardInput::Release] {
                commands.trigger(input);
            }
        }
        Steer::Zoom(factor) => commands.trigger(ViewCommand::ZoomAbout(cursor.on_screen(&view).center(), factor)),
        Steer::Stop => pointer.cursor = None,
        Steer::LetGo => {}
    }
}

pub(super) fn stop(mut pointer: ResMut<BoardPointer>) {
    pointer.cursor = None;
}

/// Stops pointing with the keys as soon as a mouse or a finger is used.
pub(super) fn stop_on_mouse(mut screen: Screen, pointer: Res<BoardPointer>) {
    let points =
        |event: &egui::Event| matches!(event, egui::Event::PointerMoved(_) | egui::Event::PointerButton { .. });
    if pointer.is_steered() && screen.context().input(|input| input.events.iter().any(points)) {
        screen.actions().trigger(Steer::Stop);
    }
}

pub(super) fn show(mut screen: Screen, mut pointer: ResMut<BoardPointer>, view: Res<View>) {
    let Some(cursor) = &mut pointer.cursor else { return };
    // Keep the cursor in sight and on the board, since either may have changed.
    cursor.cell = view.board().nearest(view.visible().nearest(cursor.cell));
    let (painter, cell) = (screen.painter(), cursor.on_screen(&view));
    let mark = Rect::from_center_size(cell.center(), cell.size().max(egui::Vec2::splat(SMALLEST_MARK)));
    // Draw a dark and a light outline, so that the mark shows on any cell.
    let palette = painter.ctx().palette();
    painter.rect_stroke(mark, 2, (4.0, palette.ground), StrokeKind::Outside);
    painter.rect_stroke(mark.expand(1.0), 2, (2.0, palette.text), StrokeKind::Outside);
    pointer.point = Some(cell.center());
}

/// Shows the cursor's keys. It offers the cursor to a user who tabs to a control, since they may have no mouse.
pub(super) fn show_hint(
    mut screen: Screen,
    pointer: Res<BoardPointer>,
    focus: Res<Focus>,
    scene: Res<State<Scene>>,
    view: Res<View>,
) {
    let keys = match *focus {
        Focus::Board if pointer.is_steered() => "Arrows move, and drag while Shift is held.  Enter clicks.  Esc stops.",
        Focus::Panel if scene.abilities.points_with_keys => "Press K to point at the board with the keys.",
        _ => return,
    };
    let (painter, corner) = (screen.painter(), view.stage().left_top() + egui::vec2(8.0, 8.0));
    tag(&painter, corner, Align2::LEFT_TOP, keys, painter.ctx().palette().accent);
}

impl KeyboardCursor {
    fn on_screen(&self, view: &View) -> Rect {
        view.screen_rect(Area::around(self.cell, 0))
    }
}
