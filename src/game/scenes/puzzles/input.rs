//! What keys and the pointer do with pieces.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::vec2;

use super::{
    PUZZLES,
    actions::{MoveInCampaign, PieceCommand, PlaybackCommand, SwitchHint},
    progress::Progress,
    state::{Attempt, PieceCursor, Playback, StillInHand, UpdatePreview},
};
use crate::{
    game::shell::{prelude::*, sound::Sound},
    life::{Area, Cell},
    pieces::{Piece, Placement},
    puzzle::{
        referee::judge,
        run::Run,
        snaps::{Snap, snaps},
    },
    sound::Cue,
};

pub fn plugin(app: &mut App) {
    let undo = |_: On<Undo>, mut controller: PieceController| controller.begin_change().pieces_mut().undo();
    let redo = |_: On<Redo>, mut controller: PieceController| controller.begin_change().pieces_mut().redo();
    let reset = |_: On<Reset>, mut controller: PieceController| controller.set_pieces(Vec::new());
    let cancel = |_: On<Cancel>, mut cursor: ResMut<PieceCursor>| cursor.let_go();
    let switch_hint = |_: On<SwitchHint>, mut attempt: ResMut<Attempt>| attempt.shows_hint ^= true;
    app.add_observer(carry_out.run_if(in_state(PUZZLES))).add_observer(follow_pointer.run_if(in_state(PUZZLES)));
    app.add_observer(undo.run_if(in_state(PUZZLES))).add_observer(redo.run_if(in_state(PUZZLES)));
    app.add_observer(reset.run_if(in_state(PUZZLES))).add_observer(cancel.run_if(in_state(PUZZLES)));
    app.add_observer(switch_hint.run_if(in_state(PUZZLES)));
    app.add_systems(Update, put_down_as_run_begins.in_set(PUZZLES).in_set(Frame::Derive).before(UpdatePreview));
}

#[derive(SystemParam)]
struct PieceController<'w, 's> {
    commands: Commands<'w, 's>,
    attempt: ResMut<'w, Attempt>,
    cursor: ResMut<'w, PieceCursor>,
    progress: Res<'w, Progress>,
}

fn carry_out(command: On<PieceCommand>, mut controller: PieceController, playback: Res<Playback>, view: Res<View>) {
    match *command {
        PieceCommand::Take(card) => controller.take(card),
        PieceCommand::MoveCursor(by) => {
            controller.cursor.uses_keyboard = true;
            let by = view.turn().undo(vec2(by.x as f32, by.y as f32));
            let to = controller
                .attempt
                .level()
                .board
                .nearest(controller.cursor.cell() + Cell::new(by.x as i64, by.y as i64));
            controller.cursor.move_to(to);
        }
        PieceCommand::Confirm if playback.is_won() && controller.attempt.is_draft() => {
            controller.commands.trigger(Save)
        }
        PieceCommand::Confirm if playback.is_won() => controller.commands.trigger(MoveInCampaign(1)),
        PieceCommand::Confirm if controller.cursor.piece().is_none() => controller.lift_at_cursor(),
        PieceCommand::Confirm => controller.put_down(),
        PieceCommand::Turn => controller.lift_if_empty().turn(),
        PieceCommand::Flip => controller.lift_if_empty().flip(),
        PieceCommand::SwitchSnapping => controller.cursor.ignores_snaps ^= true,
        PieceCommand::TakeBack => controller.take_back(),
    }
}

/// The state of the pointer while it drags a piece.
struct PieceDrag {
    pressed: Cell,
    /// The offset from the pointer to the piece's snap dot. A boat lies beside its dot, and is moved by it.
    to_dot: Cell,
}

fn follow_pointer(input: On<BoardInput>, mut controller: PieceController, mut drag: Local<Option<PieceDrag>>) {
    use BoardInput::{Drag, Hover, Press, Release, RightPress};
    let has_piece = controller.cursor.piece().is_some();
    match (*input, &*drag) {
        (Drag(cell), Some(drag)) if cell == drag.pressed && !controller.cursor.has_moved_lifted_piece() => {}
        (Drag(cell), Some(drag)) => controller.cursor.move_to(cell + drag.to_dot),
        (Hover(cell) | Press(cell) | RightPress(cell) | Drag(cell), _) => controller.cursor.point_at(cell),
        (Release, _) => {}
    }
    match *input {
        Press(_) if has_piece => controller.put_down(),
        Press(pressed) => {
            controller.lift_at_cursor();
            let dot = controller.cursor.snap().filter(Snap::is_beside_its_dot).map_or(pressed, |snap| snap.dot);
            *drag = Some(PieceDrag { pressed, to_dot: dot - pressed });
        }
        RightPress(_) if has_piece => controller.cursor.turn(),
        RightPress(_) => controller.take_back(),
        Release if drag.take().is_some() && controller.cursor.has_moved_lifted_piece() => controller.put_down(),
        Release | Hover(_) | Drag(_) => {}
    }
}

impl PieceController<'_, '_> {
    /// Takes a card's piece, or puts it back if it is held. With none to spare, lifts the one placed longest ago.
    fn take(&mut self, card: usize) {
        let Some(&piece) = self.attempt.level().kinds().get(card) else { return };
        let puts_back = self.cursor.piece() == Some(piece);
        self.begin_change();
        let placed = self.attempt.pieces().iter().copied().find(|other| other.piece == piece);
        match placed.filter(|_| self.attempt.spare(piece) == 0) {
            _ if puts_back => {}
            Some(placed) => {
                self.cursor.move_to(placed.bounds().centre());
                self.lift_at_cursor();
            }
            None => {
                let snaps = self.snaps(piece, None);
                self.move_into_a_zone(&snaps);
                self.cursor.take(piece, snaps);
            }
        }
    }

    /// Saves key presses by moving to the likeliest zone: one with no piece, then with snaps, then under the cursor.
    fn move_into_a_zone(&mut self, snaps: &[Snap]) {
        let zones = &self.attempt.level().zones;
        let is_used = |zone: &&Area| self.attempt.pieces().iter().any(|piece| zone.encloses(piece.bounds()));
        let has_snaps = |zone: &&Area| snaps.iter().any(|snap| zone.encloses(snap.place.bounds()));
        let rank = |zone: &&Area| (is_used(zone), !has_snaps(zone), !zone.contains(self.cursor.cell()));
        let wanted = zones.iter().min_by_key(rank);
        if let Some(zone) = wanted.filter(|zone| !zone.contains(self.cursor.cell())) {
            self.cursor.move_to(zone.centre());
        }
    }

    fn lift_at_cursor(&mut self) {
        self.begin_change();
        if let Some(piece) = self.attempt.piece_at(self.cursor.cell()) {
            let snaps = self.snaps(piece.piece, Some(piece));
            self.cursor.lift(piece, snaps);
        }
    }

    /// Returns the cursor, after lifting the piece under it if it held none.
    fn lift_if_empty(&mut self) -> &mut PieceCursor {
        if self.cursor.piece().is_none() {
            self.lift_at_cursor();
        }
        &mut self.cursor
    }

    /// Off the board, the held piece goes back into the hand. In any other place where it may not go, it stays held.
    fn put_down(&mut self) {
        let Some(place) = self.cursor.place() else { return };
        if self.cursor.lifted() == Some(place) {
            self.cursor.let_go();
        } else if self.add_held_piece() {
            self.begin_change();
        } else if !self.attempt.level().board.contains(self.cursor.cell()) {
            self.set_pieces(self.cursor.other_pieces(&self.attempt));
        }
    }

    /// Adds the held piece to the attempt if its place is new and legal, and returns whether it did.
    fn add_held_piece(&mut self) -> bool {
        let others = self.cursor.other_pieces(&self.attempt);
        let is_new = |place: &Placement| self.cursor.lifted() != Some(*place);
        let is_legal = |place: &Placement| judge(self.attempt.level(), &others, *place).is_ok();
        let Some(place) = self.cursor.place().filter(is_new).filter(is_legal) else { return false };
        debug!("put down a {} at {:?}", place.piece.name(), place.anchor);
        self.commands.trigger(Sound::at(place.bounds(), Cue::Block));
        self.attempt.pieces_mut().set([others, vec![place]].concat());
        true
    }

    fn take_back(&mut self) {
        self.lift_if_empty();
        self.set_pieces(self.cursor.other_pieces(&self.attempt));
    }

    fn set_pieces(&mut self, pieces: Vec<Placement>) {
        if **self.begin_change().pieces() != pieces {
            self.attempt.pieces_mut().set(pieces);
        }
    }

    /// Goes back to planning, with nothing held.
    fn begin_change(&mut self) -> &mut Attempt {
        self.commands.trigger(PlaybackCommand::Plan);
        self.cursor.let_go();
        &mut self.attempt
    }

    /// Returns the snaps for the reactions that the player has met. The author of a draft gets them all.
    fn snaps(&self, piece: Piece, without: Option<Placement>) -> Vec<Snap> {
        let others: Vec<_> = self.attempt.pieces().iter().copied().filter(|&other| Some(other) != without).collect();
        let mut snaps = snaps(&Run::new(self.attempt.level(), &others), piece);
        snaps.retain(|snap| self.attempt.is_draft() || self.progress.has_met(snap.card));
        snaps
    }
}

/// The paths on show included the held piece, so a run that begins must include it too.
fn put_down_as_run_begins(mut controller: PieceController, playback: Res<Playback>) {
    let Some(place) = controller.cursor.place().filter(|_| !playback.is_planning()) else { return };
    if !controller.add_held_piece() && controller.cursor.lifted().is_none() {
        controller.commands.trigger(StillInHand(place.piece));
    }
    controller.cursor.let_go();
}
