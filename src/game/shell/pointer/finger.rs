//! One finger on a touch screen. It cannot hover, so with a piece in hand one touch aims and a second tap plays.
//! Where time is short, a scene can have the first touch play as it lifts.
//!
//! A tap means the place that it touches. A finger that drags a piece holds it above itself, where it can be seen.

use bevy_egui::egui::{Context, Pos2, TouchId, TouchPhase};

use super::{BoardAccess, BoardInput};
use crate::game::shell::action::Actions;

/// A finger that moves less than this many points has tapped.
const TAP_DISTANCE: f32 = 8.0;
/// A tap within this many points of the aim confirms it.
pub const CONFIRM_DISTANCE: f32 = 22.0;
/// How many points above a finger the piece that it drags is.
pub const REACH: f32 = 48.0;

/// Near the foot of the screen the piece closes in on the finger, so that it can get there too.
pub(super) fn above_finger(at: Pos2, context: &Context) -> Pos2 {
    Pos2::new(at.x, at.y - (context.viewport_rect().bottom() - at.y).clamp(0.0, REACH))
}

#[derive(Default)]
pub struct Fingers {
    down: Vec<TouchId>,
    gesture: TouchState,
    /// Where the piece in hand was last aimed.
    pub aim: Option<Pos2>,
}

#[derive(Clone, Copy, Default)]
enum TouchState {
    /// No finger is down, or several are, or one is busy with a panel.
    #[default]
    Idle,
    /// A finger is down here, and may yet become a tap, a drag or a pinch.
    Resting(Pos2),
    Dragging,
    Aiming,
}

impl Fingers {
    pub(super) fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub(super) fn follow(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        at: Pos2,
        access: &BoardAccess,
        actions: &mut Actions,
    ) {
        self.down.retain(|&other| other != id);
        let has_others = !self.down.is_empty();
        self.down.extend(matches!(phase, TouchPhase::Start | TouchPhase::Move).then_some(id));
        let cell_at = |point| access.view.cell_at(access.view.stage().clamp(point));
        let aim = if access.is_aiming { above_finger(at, &access.context) } else { at };
        let is_ending = has_others || matches!(phase, TouchPhase::End | TouchPhase::Cancel);

        self.gesture = match (self.gesture, phase) {
            (TouchState::Dragging, _) if is_ending => {
                actions.trigger(BoardInput::Release);
                TouchState::Idle
            }
            (TouchState::Resting(start), TouchPhase::End) if !has_others => {
                self.tap(start, access, actions);
                TouchState::Idle
            }
            (TouchState::Aiming, TouchPhase::End) if !has_others && access.plays_on_lift && access.includes(aim) => {
                self.tap(aim, access, actions);
                TouchState::Idle
            }
            _ if is_ending => TouchState::Idle,
            (_, TouchPhase::Start) if access.is_typing => TouchState::Idle,
            (_, TouchPhase::Start) if access.includes(at) => TouchState::Resting(at),
            (_, TouchPhase::Start) => TouchState::Idle,
            (TouchState::Resting(start), _) if start.distance(at) < TAP_DISTANCE => self.gesture,
            (TouchState::Resting(_), _) if access.is_aiming => TouchState::Aiming,
            (TouchState::Resting(start), _) => {
                actions.trigger(BoardInput::Press(cell_at(start)));
                TouchState::Dragging
            }
            (unchanged, _) => unchanged,
        };
        match self.gesture {
            TouchState::Dragging => actions.trigger(BoardInput::Drag(cell_at(aim))),
            TouchState::Aiming if access.includes(aim) => self.aim_at(aim, access, actions),
            _ => {}
        }
    }

    fn tap(&mut self, point: Pos2, access: &BoardAccess, actions: &mut Actions) {
        // The piece goes where its forecast was, and not where the second tap happened to land.
        let confirmed = self.aim.take().filter(|aim| aim.distance(point) < CONFIRM_DISTANCE);
        match if access.is_aiming && !access.plays_on_lift { confirmed } else { Some(point) } {
            Some(point) => {
                actions.trigger(BoardInput::Press(access.view.cell_at(point)));
                actions.trigger(BoardInput::Release);
            }
            None => self.aim_at(point, access, actions),
        }
    }

    fn aim_at(&mut self, point: Pos2, access: &BoardAccess, actions: &mut Actions) {
        self.aim = Some(point);
        actions.trigger(BoardInput::Hover(access.view.cell_at(point)));
    }
}
