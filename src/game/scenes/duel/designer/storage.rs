//! Keeps each design that is made, and lists them. The designer starts with the latest.

use bevy::prelude::*;

use super::{DESIGNER, workbench::Workbench};
use crate::game::{
    scenes::duel::designs::{KeptDesign, list_own_designs},
    schedule::{Keep, KeepStage},
    shell::{
        editing::{draft_files::DraftFiles, drafts::DraftId},
        gallery::{self, Chosen, GalleryItem},
        prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<KeptDesign>).add_observer(open_chosen);
    app.add_systems(Keep, (keep, list_own_designs.run_if(has_other_draft)).chain().in_set(KeepStage::Save));
    app.add_systems(OnEnter(DESIGNER), list_own_designs).add_systems(OnExit(KeptDesign::CARD), list_own_designs);
    let (files, latest) = DraftFiles::<KeptDesign>::restore(app.world().resource::<Store>());
    app.insert_resource(files).insert_resource(Workbench::new(latest));
}

fn keep(
    mut commands: Commands,
    bench: ResMut<Workbench>,
    mut files: ResMut<DraftFiles<KeptDesign>>,
    store: Res<Store>,
) {
    files.keep(&mut bench.into_inner().to_keep, &store, &mut commands);
}

fn has_other_draft(bench: Res<Workbench>, mut before: Local<DraftId>) -> bool {
    std::mem::replace(&mut *before, bench.draft()) != bench.draft()
}

fn open_chosen(
    mut chosen: On<Chosen<KeptDesign>>,
    mut commands: Commands,
    mut bench: ResMut<Workbench>,
    mut files: ResMut<DraftFiles<KeptDesign>>,
) {
    if let Some(kept) = chosen.event_mut().value.take() {
        bench.open(kept);
        files.adopt(bench.draft(), chosen.place.clone());
        commands.trigger(Go(DESIGNER));
    }
}
