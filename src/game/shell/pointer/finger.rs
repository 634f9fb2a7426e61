//! One finger on a touch screen. It cannot hover, so with a piece in hand one touch aims and a second tap plays.

use bevy_egui::egui::{Pos2, TouchId, TouchPhase};

use super::{BoardAccess, BoardInput};
use crate::game::shell::action::Actions;

/// A finger that moves less than this many points has tapped.
const TAP_DISTANCE: f32 = 8.0;
/// A tap within this many points of the aim confirms it.
pub const CONFIRM_DISTANCE: f32 = 22.0;

#[derive(Default)]
pub struct Fingers {
    down: Vec<TouchId>,
    gesture: Gesture,
    /// Where the piece in hand was last aimed.
    pub aim: Option<Pos2>,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    /// No finger is down, or several are, or one is busy with a panel.
    #[default]
    Idle,
    /// A finger is down here, and may yet become a tap, a drag or a pinch.
    Resting(Pos2),
    Dragging,
    Aiming,
    /// The touch began on a panel, and may be bringing a piece from there.
    Arriving,
}

impl Fingers {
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
        let is_ending = has_others || matches!(phase, TouchPhase::End | TouchPhase::Cancel);

        self.gesture = match (self.gesture, phase) {
            (Gesture::Dragging, _) if is_ending => {
                actions.trigger(BoardInput::Release);
                Gesture::Idle
            }
            (Gesture::Resting(start), TouchPhase::End) if !has_others => {
                self.tap(start, access, actions);
                Gesture::Idle
            }
            _ if is_ending => Gesture::Idle,
            (_, TouchPhase::Start) if access.is_typing => Gesture::Idle,
            (_, TouchPhase::Start) if access.includes(at) => Gesture::Resting(at),
            (_, TouchPhase::Start) => Gesture::Arriving,
            (Gesture::Resting(start), _) if start.distance(at) < TAP_DISTANCE => self.gesture,
            (Gesture::Resting(_) | Gesture::Arriving, _) if access.is_aiming => Gesture::Aiming,
            (Gesture::Resting(start), _) => {
                actions.trigger(BoardInput::Press(cell_at(start)));
                Gesture::Dragging
            }
            (unchanged, _) => unchanged,
        };
        match self.gesture {
            Gesture::Dragging => actions.trigger(BoardInput::Drag(cell_at(at))),
            Gesture::Aiming if access.includes(at) => self.aim_at(at, access, actions),
            _ => {}
        }
    }

    fn tap(&mut self, point: Pos2, access: &BoardAccess, actions: &mut Actions) {
        // The piece goes where its forecast was, and not where the second tap happened to land.
        let confirmed = self.aim.take().filter(|aim| aim.distance(point) < CONFIRM_DISTANCE);
        match if access.is_aiming { confirmed } else { Some(point) } {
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
