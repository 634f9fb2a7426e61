//! The design that is being made, with its undo and its earlier versions.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;

use crate::{
    duel::design::Design,
    game::{
        scenes::duel::designs::{KeptDesign, Version},
        shell::editing::drafts::{DraftHistory, DraftId, DraftsToKeep, UndoStep},
    },
    workshop::{Score, first_design},
};

pub const MOST_VERSIONS: usize = 30;

/// Every design in its history is within the limits.
#[derive(Resource)]
pub struct Workbench {
    history: DraftHistory<Arc<Design>>,
    drafts: HashMap<DraftId, Draft>,
    pub to_keep: DraftsToKeep<KeptDesign>,
}

struct Draft {
    /// The design as it was last seen, since only the one in hand can be read from the history.
    kept: KeptDesign,
    is_as_opened: bool,
}

impl Workbench {
    pub fn new(kept: KeptDesign) -> Self {
        let history = DraftHistory::new(Arc::new(kept.design.clone()));
        Self { drafts: [(history.id(), Draft { kept, is_as_opened: true })].into(), history, to_keep: default() }
    }

    pub fn design(&self) -> &Arc<Design> {
        self.history.now()
    }

    pub fn draft(&self) -> DraftId {
        self.history.id()
    }

    /// Oldest first.
    pub fn versions(&self) -> &[Version] {
        &self.drafts[&self.draft()].kept.versions
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.history.can_undo(), self.history.can_redo()]
    }

    /// Begins another draft. It needs no saving until it is changed or tested.
    pub fn open(&mut self, kept: KeptDesign) {
        self.history.open(Arc::new(kept.design.clone()));
        self.drafts.insert(self.draft(), Draft { kept, is_as_opened: true });
    }

    pub fn begin_edit(&mut self) {
        self.history.begin_edit();
    }

    /// Changes the design as a part of the edit that was last begun, unless that would break a limit.
    pub fn go_on_changing(&mut self, mut design: Design) {
        if !design.plays_like(self.design()) {
            design.about.clear();
        }
        if design.check().is_ok() && self.history.set(Arc::new(design)) {
            self.keep();
        }
    }

    pub fn change(&mut self, design: Design) {
        self.begin_edit();
        self.go_on_changing(design);
    }

    /// Goes back to how an earlier version played, under the present name and emblem. What it replaces becomes a version.
    pub fn restore(&mut self, earlier: Design) {
        let present = (**self.design()).clone();
        let restored = Design { name: present.name.clone(), emblem: present.emblem, ..earlier };
        self.add_version(self.draft(), Version { design: present, test: None });
        self.change(restored);
    }

    pub fn step(&mut self, step: UndoStep) {
        if self.history.step(step).is_some() {
            self.keep();
        }
    }

    /// Has the design in hand written. The way that it played when it was opened is kept as a version.
    pub fn keep(&mut self) {
        let (id, design) = (self.draft(), (**self.design()).clone());
        let Some(Draft { kept, is_as_opened }) = self.drafts.get_mut(&id) else { return };
        let before = std::mem::replace(&mut kept.design, design);
        if !before.plays_like(&kept.design) && std::mem::take(is_as_opened) && !before.plays_like(&first_design()) {
            self.add_version(id, Version { design: before, test: None });
        }
        self.to_keep.note_change(id, self.drafts[&id].kept.clone());
    }

    /// One with a test replaces the same without one. One without adds nothing to the same with one.
    pub fn add_version(&mut self, id: DraftId, new: Version) {
        let Some(Draft { kept, .. }) = self.drafts.get_mut(&id) else { return };
        let is_same = |old: &Version| old.design.plays_like(&new.design);
        if new.test.is_some() || !kept.versions.iter().any(is_same) {
            kept.versions.retain(|old| !is_same(old) || old.test.is_some() && old.test != new.test);
            kept.versions.push(new);
            kept.versions.drain(..kept.versions.len().saturating_sub(MOST_VERSIONS));
            self.to_keep.note_change(id, kept.clone());
        }
    }

    /// The opponents and the score in the latest whole test of the design as it plays now.
    pub fn last_test(&self) -> Option<&(Vec<String>, Score)> {
        let same = self.versions().iter().filter(|version| version.design.plays_like(self.design()));
        same.rev().find_map(|version| version.test.as_ref())
    }

    /// The score of the latest other version that was tested against these opponents.
    pub fn last_score(&self, opponents: &[String]) -> Option<Score> {
        let others = self.versions().iter().rev().filter(|version| !version.design.plays_like(self.design()));
        others
            .filter_map(|version| version.test.as_ref())
            .find(|(names, _)| names == opponents)
            .map(|&(_, score)| score)
    }
}
