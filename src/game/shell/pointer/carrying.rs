//! A piece that is dragged from its card on to the board, by a mouse or a finger.

use bevy_egui::egui::{Id, Pos2, Response};

use super::{BoardAccess, BoardInput, finger::above_finger, is_finger, is_uncovered};
use crate::game::shell::{action::Actions, scene::Cancel};

#[derive(Clone, Default)]
struct Carrying {
    /// Until it has, the drag may be only an unsteady tap on the card.
    has_reached_board: bool,
}

/// Lets a card be dragged on to the board. Returns whether a drag has just begun, and so must pick its piece up.
pub fn carry(card: &Response) -> bool {
    // egui's own drag starts from where the pointer is at the end of a frame, and so misses a quick one.
    let origin = card.ctx.input(|input| {
        input.pointer.press_origin().filter(|_| {
            input.pointer.primary_down() && input.pointer.is_decidedly_dragging() && input.pointer.has_pointer()
        })
    });
    let is_from_card = |origin| card.interact_rect.contains(origin) && is_uncovered(&card.ctx, origin);
    let begins =
        origin.is_some_and(is_from_card) && card.ctx.data(|data| data.get_temp::<Carrying>(Id::NULL)).is_none();
    if begins {
        card.ctx.data_mut(|data| data.insert_temp(Id::NULL, Carrying::default()));
    }
    begins
}

/// Aims a carried piece, and plays it where it is let go. Off the board, that puts it back. Returns its aim.
pub(super) fn follow(access: &BoardAccess, actions: &mut Actions) -> Option<Pos2> {
    let context = &access.context;
    let Carrying { has_reached_board } = context.data_mut(|data| data.remove_temp(Id::NULL))?;
    let (at, is_down) = context.input(|input| (input.pointer.interact_pos(), input.pointer.primary_down()));
    // A touch that the system has taken away leaves no position, and plays nothing.
    let aim = if is_finger(context) { above_finger(at?, context) } else { at? };
    let has_reached_board = has_reached_board || access.includes(at?);
    let aim = Some(aim).filter(|&aim| has_reached_board && access.is_aiming && access.includes(aim));
    if is_down {
        context.data_mut(|data| data.insert_temp(Id::NULL, Carrying { has_reached_board }));
    }
    let is_dropped = context.input(|input| input.pointer.primary_released());
    match aim.map(|aim| access.view.cell_at(aim)) {
        Some(cell) if is_down => actions.trigger(BoardInput::Hover(cell)),
        Some(cell) if is_dropped => {
            [BoardInput::Press(cell), BoardInput::Release].into_iter().for_each(|input| actions.trigger(input))
        }
        None if is_dropped && has_reached_board && access.is_aiming => actions.trigger(Cancel),
        _ => {}
    }
    aim.filter(|_| is_down)
}
