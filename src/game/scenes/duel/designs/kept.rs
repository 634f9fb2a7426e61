//! A design as it is kept, in a file of its own with its earlier versions.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    duel::design::Design,
    game::{
        platform::{
            shelf::{Shelf, Shelved},
            storage::Folder,
            store::{Stored, Unreadable},
        },
        shell::{editing::draft_files::Draft, gallery::GalleryItem, prelude::*},
    },
    json,
    life::{Board, Cell, Surface},
    pieces::Piece,
    text::counted,
    workshop::{Score, first_design},
};

/// Its file is a design's file with one more field, so it opens wherever a design does.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptDesign {
    pub design: Design,
    /// Oldest first.
    #[serde(default)]
    pub versions: Vec<Version>,
}

/// A design as it was when it was tested, or before it was changed again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub design: Design,
    /// The names of the opponents in its test, and the result.
    pub test: Option<(Vec<String>, Score)>,
}

/// The kept designs as [`list_own_designs`] last found them, newest first.
#[derive(Resource, Default, Deref)]
pub struct OwnDesigns(Vec<Arc<Design>>);

pub fn list_own_designs(mut designs: ResMut<OwnDesigns>, store: Res<Store>) {
    let read = |file: &Shelved| Some(Arc::new(store.read::<KeptDesign>(&file.key).ok()??.design));
    designs.0 = store.list(KeptDesign::SHELF).iter().filter_map(read).collect();
}

impl Stored for KeptDesign {
    fn to_json(&self) -> String {
        json::write(&serde_json::json!({ "version": 1, "design": self.design, "versions": self.versions }))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Design::from_json(text)?;
        let kept: Self = json::read(text)?;
        kept.versions.iter().try_for_each(|version| version.design.check())?;
        Ok(kept)
    }
}

impl Draft for KeptDesign {
    fn blank() -> Self {
        Self { design: first_design(), versions: Vec::new() }
    }
}

impl GalleryItem for KeptDesign {
    const SHELF: Shelf = Shelf { folder: Folder::Sub("designs"), kind: "design", capacity: 100 };
    const CARD: Overlay = Overlay::YourDesigns;
    const TITLE: &str = "Your designs";
    const NOUN: &str = "design";

    fn preview(self) -> (String, Board) {
        let Design { name, rules, fleet, .. } = self.design;
        let ship = fleet.first().copied().unwrap_or(Piece::light()).at(Cell::default()).cells().collect();
        let picture = Board::with_shape(Surface::Plane, &ship).expect("a ship is far within the plane");
        (format!("{name}: {}", counted(rules.len() as u64, "rule")), picture)
    }
}
