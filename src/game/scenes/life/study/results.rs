//! What can be asked about the board, and the answers that are on show.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    census::{Census, Label},
    game::{
        scenes::life::sandbox::{ChangeCounts, Sandbox},
        shell::action::{Action, Shortcut::Character},
    },
    life::{Area, Behaviour, Identity},
    text::grouped,
};

pub static IDENTIFY: Action = Action::new("Identify", &[Character("I")], |world| world.trigger(Question::Identify));
pub static CENSUS: Action = Action::new("Take a census", &[Character("C")], |world| world.trigger(Question::Census));
pub static SETTLE: Action =
    Action::new("Run until settled", &[Character("U")], |world| world.trigger(Question::Settle));
pub static FIT_DEBRIS: Action =
    Action::new("Fit without spaceships", &[Character("G")], |world| world.trigger(Question::FitDebris));

/// Most answers come at once, so a progress bar waits this long.
pub const PROGRESS_DELAY: Duration = Duration::from_millis(200);

/// Asks for a study of the board. As a component, it marks the job that is working out the answer.
#[derive(Event, Component, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Identify,
    Census,
    Settle,
    FitDebris,
}

/// The board or selection that a question was about, as it was when the question was asked.
#[derive(Clone, Copy)]
pub struct Subject {
    pub is_selection: bool,
    pub generation: u64,
    pub changes: ChangeCounts,
    pub board_id: u64,
}

impl Subject {
    pub fn board_of(sandbox: &Sandbox) -> Self {
        let generation = sandbox.universe().generation;
        Self { is_selection: false, generation, changes: sandbox.changes(), board_id: sandbox.board_id() }
    }

    pub fn is_current(self, sandbox: &Sandbox) -> bool {
        (self.generation, self.changes.all()) == (sandbox.universe().generation, sandbox.revision())
    }

    pub fn caption(self) -> String {
        let what = if self.is_selection { "The selection, on its own," } else { "The board" };
        format!("{what} at generation {}", grouped(self.generation))
    }
}

#[derive(Resource, Default)]
pub struct StudyResults {
    pub identity: Option<(Subject, Identity, Label)>,
    pub census: Option<(Subject, Census)>,
    /// The row of the census that was last clicked, and which of its places was shown.
    pub visited: Option<(usize, usize)>,
    pub lists_rarest_first: bool,
    /// The settled board that Run until settled is leaping to.
    pub awaited: Option<Subject>,
}

impl StudyResults {
    pub fn has_spaceship(&self) -> bool {
        let flies =
            |identity: &Identity| identity.behaviour.is_spaceship() || identity.behaviour == Behaviour::Scattering;
        self.identity.as_ref().is_some_and(|(_, identity, _)| flies(identity))
            || self.census.as_ref().is_some_and(|(_, census)| !census.spaceships.is_empty())
    }

    /// Returns where a census row's objects are. The row after the last kind lists what is still changing.
    pub fn places(&self, row: usize) -> &[Area] {
        let Some((_, census)) = &self.census else { return &[] };
        census.kinds.get(row).map_or(&census.changing, |kind| &kind.places)
    }
}

/// An answer outlasts a run, since it names its generation. The census outlasts an edit too, and offers to count again.
pub fn forget_other_boards(mut results: ResMut<StudyResults>, sandbox: Res<Sandbox>) {
    results.identity.take_if(|(subject, ..)| subject.changes.except_rewinds() != sandbox.changes().except_rewinds());
    results.census.take_if(|(subject, _)| subject.board_id != sandbox.board_id());
}
