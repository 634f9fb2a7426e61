//! The pointer, where it is over the board and not over a panel.

pub mod carrying;
pub mod finger;
pub mod steering;

use bevy::{prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiInput, EguiPrimaryContextPass,
    egui::{self, Event as EguiEvent, MouseWheelUnit, PointerButton, Pos2},
};

use self::{finger::Fingers, steering::KeyboardCursor};
use super::{
    keys::focus::Focus,
    pictures::is_cropping,
    prelude::*,
    ui::painting::{keep_labels_off, tag},
    view::ViewCommand,
};
use crate::{
    game::schedule::{Input, Listen},
    life::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardPointer>().add_plugins(steering::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        (steering::stop_on_mouse, read_pointer, steering::show, steering::show_hint).chain().in_set(UiOrder::Pointer),
    );
    app.add_systems(EguiPrimaryContextPass, keep_labels_off_finger.after(UiOrder::Stage).before(UiOrder::Marks));
    app.add_systems(Listen, report_leaving.after(Input::Platform).before(Input::Keys));
    let tidying = (steering::stop.run_if(state_changed::<Scene>), hide_pointer.run_if(is_cropping));
    app.add_systems(Update, tidying.chain().before(Frame::Receive));
}

/// How much one notch of the wheel zooms, and how many points of a touchpad's scrolling make a notch.
const ZOOM_PER_NOTCH: f64 = 1.25;
const POINTS_PER_NOTCH: f32 = 40.0;

/// What the pointer does on the board. Every movement is reported, in order, however many fall in one frame.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardInput {
    Hover(Cell),
    Press(Cell),
    RightPress(Cell),
    /// The pointer has moved since a press on the board, even if it has left the board.
    Drag(Cell),
    Release,
}

#[derive(Resource, Default)]
pub struct BoardPointer {
    /// The pointer's position on the screen, while it is over the board.
    point: Option<Pos2>,
    last_point: Pos2,
    held: Option<PointerButton>,
    fingers: Fingers,
    /// The cursor, while the keys do the pointing.
    cursor: Option<KeyboardCursor>,
}

/// What decides whether the pointer reaches the board in this frame, and what a press there does.
struct BoardAccess<'a> {
    view: &'a View,
    context: egui::Context,
    takes_input: bool,
    is_aiming: bool,
    plays_on_lift: bool,
    /// Whether a field has the keyboard. A press on the board then only ends the typing.
    is_typing: bool,
}

fn read_pointer(
    mut screen: Screen,
    mut pointer: ResMut<BoardPointer>,
    view: Res<View>,
    focus: Res<Focus>,
    scene: Res<State<Scene>>,
    overlay: Res<State<Overlay>>,
    status: Res<SceneStatus>,
) {
    let takes_input = **scene != MAIN_MENU && **overlay == Overlay::None && *focus != Focus::Popup;
    let (is_aiming, plays_on_lift, is_typing) = (status.is_aiming, status.plays_on_lift, *focus == Focus::Text);
    let access =
        BoardAccess { view: &view, context: screen.context(), takes_input, is_aiming, plays_on_lift, is_typing };
    let (events, pinch) = access.context.input(|input| (input.events.clone(), input.multi_touch()));
    // A touch also sends mouse events, for the panels. In a frame with a touch, follow only the touch events.
    let is_touch = |event: &&EguiEvent| matches!(event, EguiEvent::Touch { .. });
    let is_touched = events.iter().any(|event| is_touch(&event));
    if is_touched
        || events
            .iter()
            .any(|event| matches!(event, EguiEvent::PointerMoved(_) | EguiEvent::Key { key: egui::Key::Tab, .. }))
    {
        access.context.data_mut(|data| data.insert_temp(egui::Id::NULL, WasFinger(is_touched)));
    }
    for event in events.iter().filter(|event| is_touch(event) == is_touched) {
        pointer.follow(event, &access, screen.actions());
    }
    if let Some(pinch) = pinch.filter(|pinch| access.includes(pinch.center_pos)) {
        screen.actions().trigger(ViewCommand::Pan(-pinch.translation_delta));
        screen.actions().trigger(ViewCommand::ZoomAbout(pinch.center_pos, pinch.zoom_delta.into()));
    }
    pointer.fingers.aim.take_if(|_| !status.is_aiming || pinch.is_some());
    let aim = carrying::follow(&access, screen.actions()).or(pointer.fingers.aim);
    pointer.point = aim.or(access.context.pointer_latest_pos()).filter(|&point| access.includes(point));
    if let Some(aim) = pointer.fingers.aim.filter(|_| takes_input && !plays_on_lift && !pointer.fingers.are_down()) {
        let (painter, accent) = (screen.painter(), access.context.palette().accent);
        painter.circle_stroke(aim, finger::CONFIRM_DISTANCE, (1.5, accent));
        tag(
            &painter,
            aim + egui::vec2(0.0, 2.0 * finger::CONFIRM_DISTANCE),
            egui::Align2::CENTER_TOP,
            "Tap inside the ring to confirm",
            accent,
        );
    }
}

fn keep_labels_off_finger(mut screen: Screen, pointer: Res<BoardPointer>) {
    const FINGERTIP: egui::Vec2 = egui::vec2(56.0, 56.0);
    let context = screen.context();
    if let Some(at) = context.pointer_latest_pos().filter(|_| pointer.fingers.are_down()) {
        keep_labels_off(&context, egui::Rect::from_center_size(at, FINGERTIP));
    }
}

#[derive(Clone, Copy)]
struct WasFinger(bool);

/// Whether the device that pointed last was a finger. Before any has, a small screen is taken to be a touch screen.
pub fn is_finger(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(egui::Id::NULL)).map_or_else(|| context.is_small(), |WasFinger(was)| was)
}

/// Picks the wording of a hint for the device that pointed last.
pub fn by_device<'a>(context: &egui::Context, mouse: &'a str, finger: &'a str) -> &'a str {
    if is_finger(context) { finger } else { mouse }
}

/// bevy_egui never tells egui that the mouse has left, so whatever was last under it would stay lit. A held button
/// is an exception, since a drag goes on outside the window.
fn report_leaving(
    mut events: MessageReader<WindowEvent>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut egui: Single<&mut EguiInput>,
) {
    let moves = events.read().filter(|event| matches!(event, WindowEvent::CursorLeft(_) | WindowEvent::CursorMoved(_)));
    if matches!(moves.last(), Some(WindowEvent::CursorLeft(_))) && buttons.get_pressed().len() == 0 {
        egui.events.push(EguiEvent::PointerGone);
    }
}

fn hide_pointer(mut pointer: ResMut<BoardPointer>) {
    pointer.point = None;
}

/// Whether no card or drop-down lies over a point.
fn is_uncovered(context: &egui::Context, point: Pos2) -> bool {
    context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
}

impl BoardAccess<'_> {
    fn includes(&self, point: Pos2) -> bool {
        self.takes_input && self.view.stage().contains(point) && is_uncovered(&self.context, point)
    }
}

impl BoardPointer {
    pub fn cell(&self, view: &View) -> Option<Cell> {
        self.point.map(|point| self.cursor.map_or_else(|| view.cell_at(point), |cursor| cursor.cell))
    }

    pub fn is_steered(&self) -> bool {
        self.cursor.is_some()
    }

    fn follow(&mut self, event: &EguiEvent, access: &BoardAccess, actions: &mut Actions) {
        match *event {
            EguiEvent::PointerMoved(point) => self.move_to(point, access, actions),
            EguiEvent::PointerButton { pos, button, pressed: true, .. }
                if self.held.is_none() && access.includes(pos) =>
            {
                access.context.memory_mut(egui::Memory::stop_text_input);
                if !access.is_typing || button == PointerButton::Middle {
                    self.press(button, access.view.cell_at(pos), actions);
                }
            }
            EguiEvent::PointerButton { button, pressed: false, .. } if self.held == Some(button) => {
                self.release(actions)
            }
            EguiEvent::MouseWheel { unit, delta, .. } if access.includes(self.last_point) => {
                let notches = if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y };
                actions.trigger(ViewCommand::ZoomAbout(self.last_point, ZOOM_PER_NOTCH.powf(notches.into())));
            }
            EguiEvent::Touch { id, phase, pos, .. } => self.fingers.follow(id, phase, pos, access, actions),
            // This event comes from a pinch on a touchpad.
            EguiEvent::Zoom(factor) if access.includes(self.last_point) => {
                actions.trigger(ViewCommand::ZoomAbout(self.last_point, factor.into()));
            }
            _ => {}
        }
    }

    fn move_to(&mut self, point: Pos2, access: &BoardAccess, actions: &mut Actions) {
        self.fingers.aim = None;
        let (last, view) = (std::mem::replace(&mut self.last_point, point), access.view);
        match self.held {
            Some(PointerButton::Middle) => actions.trigger(ViewCommand::Pan(last - point)),
            Some(_) => actions.trigger(BoardInput::Drag(view.cell_at(view.stage().clamp(point)))),
            None if access.includes(point) => actions.trigger(BoardInput::Hover(view.cell_at(point))),
            None => {}
        }
    }

    fn press(&mut self, button: PointerButton, cell: Cell, actions: &mut Actions) {
        self.held = Some(button);
        match button {
            PointerButton::Primary => actions.trigger(BoardInput::Press(cell)),
            PointerButton::Secondary => actions.trigger(BoardInput::RightPress(cell)),
            _ => {}
        }
    }

    fn release(&mut self, actions: &mut Actions) {
        if self.held.take().is_some() {
            actions.trigger(BoardInput::Release);
        }
    }
}
