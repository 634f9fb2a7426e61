//! What keys and the pointer do with pieces.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    PUZZLES,
    actions::{Leaf, PieceCommand, PlaybackCommand, SwitchHint},
    progress::Progress,
    state::{
        attempt::Attempt,
        holding::{Holding, StillInHand},
        playback::Playback,
        preview::{Previewing, standing},
    },
};
use crate::{
    game::{
        schedule::Frame,
        shell::{
            pointer::BoardInput,
            scene::{Cancel, Redo, Reset, Save, Undo},
            sound::Sound,
        },
    },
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
    app.add_observer(handle_piece.run_if(in_state(PUZZLES))).add_observer(follow_pointer.run_if(in_state(PUZZLES)));
    app.add_observer((|_: On<Undo>, mut hands: Hands| hands.change().pieces_mut().undo()).run_if(in_state(PUZZLES)));
    app.add_observer((|_: On<Redo>, mut hands: Hands| hands.change().pieces_mut().redo()).run_if(in_state(PUZZLES)));
    app.add_observer((|_: On<Reset>, mut hands: Hands| hands.set(Vec::new())).run_if(in_state(PUZZLES)));
    app.add_observer((|_: On<Cancel>, mut hands: Hands| hands.holding.let_go()).run_if(in_state(PUZZLES)));
    let switch_hint = |_: On<SwitchHint>, mut attempt: ResMut<Attempt>| attempt.shows_hint ^= true;
    app.add_observer(switch_hint.run_if(in_state(PUZZLES)));
    app.add_systems(Update, play_what_is_shown.in_set(PUZZLES).in_set(Frame::Derive).before(Previewing));
}

#[derive(SystemParam)]
struct Hands<'w, 's> {
    commands: Commands<'w, 's>,
    attempt: ResMut<'w, Attempt>,
    holding: ResMut<'w, Holding>,
    progress: Res<'w, Progress>,
}

fn handle_piece(command: On<PieceCommand>, mut hands: Hands, playback: Res<Playback>) {
    match *command {
        PieceCommand::Take(card) => hands.take(card),
        PieceCommand::MoveCursor(by) => {
            hands.holding.is_steered = true;
            let to = hands.attempt.level().board.nearest(hands.holding.cursor() + by);
            hands.holding.move_to(to);
        }
        PieceCommand::Confirm if playback.is_won() && hands.attempt.is_draft() => hands.commands.trigger(Save),
        PieceCommand::Confirm if playback.is_won() => hands.commands.trigger(Leaf(1)),
        PieceCommand::Confirm if hands.holding.piece().is_none() => hands.lift_at_cursor(),
        PieceCommand::Confirm | PieceCommand::PutDown => hands.put_down(),
        PieceCommand::Turn => hands.reface(Holding::turn),
        PieceCommand::Flip => hands.reface(Holding::flip),
        PieceCommand::SwitchSnapping => hands.holding.ignores_snaps ^= true,
        PieceCommand::TakeBack => hands.take_back(),
    }
}

/// Of a piece that is being dragged.
struct Grip {
    pressed: Cell,
    /// A boat is steered by its dot, which lies this far from the pointer.
    to_dot: Cell,
}

fn follow_pointer(input: On<BoardInput>, mut hands: Hands, mut grip: Local<Option<Grip>>) {
    let has_piece = hands.holding.piece().is_some();
    match (*input, &*grip) {
        (BoardInput::Drag(cell), Some(grip)) if cell == grip.pressed && !hands.holding.has_moved_one() => {}
        (BoardInput::Drag(cell), Some(grip)) => hands.holding.move_to(cell + grip.to_dot),
        (
            BoardInput::Hover(cell) | BoardInput::Press(cell) | BoardInput::RightPress(cell) | BoardInput::Drag(cell),
            _,
        ) => {
            hands.holding.point_at(cell);
        }
        (BoardInput::Release, _) => {}
    }
    match *input {
        BoardInput::Press(_) if has_piece => hands.put_down(),
        BoardInput::Press(pressed) => {
            hands.lift_at_cursor();
            let dot = hands.holding.snap().filter(Snap::is_beside_its_handle).map_or(pressed, |snap| snap.handle);
            *grip = Some(Grip { pressed, to_dot: dot - pressed });
        }
        BoardInput::RightPress(_) if has_piece => hands.holding.turn(),
        BoardInput::RightPress(_) => hands.take_back(),
        BoardInput::Release if grip.take().is_some() && hands.holding.has_moved_one() => hands.put_down(),
        BoardInput::Release | BoardInput::Hover(_) | BoardInput::Drag(_) => {}
    }
}

impl Hands<'_, '_> {
    /// With none of that piece to spare, the one that was placed longest ago is lifted.
    fn take(&mut self, card: usize) {
        let Some(&piece) = self.attempt.level().kinds().get(card) else { return };
        let puts_back = self.holding.piece() == Some(piece);
        self.change();
        let placed = self.attempt.pieces().iter().copied().find(|other| other.piece == piece);
        match placed.filter(|_| self.attempt.spare(piece) == 0) {
            _ if puts_back => {}
            Some(placed) => {
                self.holding.move_to(placed.bounds().centre());
                self.lift_at_cursor();
            }
            None => {
                let snaps = self.snaps(piece, None);
                self.enter_a_zone(&snaps);
                self.holding.take(piece, snaps);
            }
        }
    }

    /// So that the keyboard has not far to go: one that has snaps and no piece yet, and best the cursor's own.
    fn enter_a_zone(&mut self, snaps: &[Snap]) {
        let zones = &self.attempt.level().zones;
        let is_used = |zone: &&Area| self.attempt.pieces().iter().any(|piece| zone.encloses(piece.bounds()));
        let has_snaps = |zone: &&Area| snaps.iter().any(|snap| zone.encloses(snap.place.bounds()));
        let rank = |zone: &&Area| (is_used(zone), !has_snaps(zone), !zone.contains(self.holding.cursor()));
        let wanted = zones.iter().min_by_key(rank);
        if let Some(zone) = wanted.filter(|zone| !zone.contains(self.holding.cursor())) {
            self.holding.move_to(zone.centre());
        }
    }

    fn lift_at_cursor(&mut self) {
        self.change();
        if let Some(piece) = self.attempt.piece_at(self.holding.cursor()) {
            let snaps = self.snaps(piece.piece, Some(piece));
            self.holding.lift(piece, snaps);
        }
    }

    fn reface(&mut self, change: fn(&mut Holding)) {
        if self.holding.piece().is_none() {
            self.lift_at_cursor();
        }
        change(&mut self.holding);
    }

    /// Off the board it goes back into the hand. Anywhere else that it may not go, it stays held.
    fn put_down(&mut self) {
        let Some(place) = self.holding.place() else { return };
        if self.holding.lifted() == Some(place) {
            self.holding.let_go();
        } else if self.lay_held_piece() {
            self.change();
        } else if !self.attempt.level().board.contains(self.holding.cursor()) {
            self.set(standing(&self.attempt, &self.holding));
        }
    }

    /// Returns whether it has been added to the attempt.
    fn lay_held_piece(&mut self) -> bool {
        let others = standing(&self.attempt, &self.holding);
        let is_new = |place: &Placement| self.holding.lifted() != Some(*place);
        let is_legal = |place: &Placement| judge(self.attempt.level(), &others, *place).is_ok();
        let Some(place) = self.holding.place().filter(is_new).filter(is_legal) else { return false };
        debug!("put down a {} at {:?}", place.piece.name(), place.anchor);
        self.commands.trigger(Sound::at(place.bounds(), Cue::Block));
        self.attempt.pieces_mut().set([others, vec![place]].concat());
        true
    }

    fn take_back(&mut self) {
        if self.holding.piece().is_none() {
            self.lift_at_cursor();
        }
        self.set(standing(&self.attempt, &self.holding));
    }

    fn set(&mut self, pieces: Vec<Placement>) {
        if **self.change().pieces() != pieces {
            self.attempt.pieces_mut().set(pieces);
        }
    }

    /// Goes back to planning, with nothing held.
    fn change(&mut self) -> &mut Attempt {
        self.commands.trigger(PlaybackCommand::Plan);
        self.holding.let_go();
        &mut self.attempt
    }

    /// The author of a draft knows every reaction.
    fn snaps(&self, piece: Piece, without: Option<Placement>) -> Vec<Snap> {
        let others: Vec<_> = self.attempt.pieces().iter().copied().filter(|&other| Some(other) != without).collect();
        let mut snaps = snaps(&Run::new(self.attempt.level(), &others), piece);
        snaps.retain(|snap| self.attempt.is_draft() || self.progress.has_met(snap.card));
        snaps
    }
}

/// The paths have promised a run with the held piece in it.
fn play_what_is_shown(mut hands: Hands, playback: Res<Playback>) {
    let Some(place) = hands.holding.place().filter(|_| !playback.is_planning()) else { return };
    if !hands.lay_held_piece() && hands.holding.lifted().is_none() {
        hands.commands.trigger(StillInHand(place.piece));
    }
    hands.holding.let_go();
}
