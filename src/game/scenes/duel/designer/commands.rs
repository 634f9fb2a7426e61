//! Opens, shares and fields the design.

use bevy::prelude::*;

use super::{
    DESIGNER,
    testing::{Opponents, TestRun},
    workbench::Workbench,
};
use crate::{
    duel::{AnyAi, Arena, PerSide, Strategy, design::Design},
    files::{Document, FileKind, link::Purpose},
    game::{
        platform::shelf::Shelved,
        scenes::duel::{
            channel::EnterKnockout,
            commands::StartMatch,
            designs::{KeptDesign, OwnDesigns},
            matches::{MatchSetup, PlayerKind, Seeds},
        },
        shell::{
            editing::{draft_files::DraftFiles, drafts::UndoStep},
            files::save_as::SaveAs,
            gallery::{Chosen, GalleryItem},
            inbox::Inbox,
            links::{CopyLink, LinkTo},
            prelude::*,
        },
    },
    text::{capitalised, slug},
    workshop::first_design,
};

pub fn plugin(app: &mut App) {
    let is_open = || in_state(DESIGNER);
    app.add_observer(edit).add_observer(begin).add_observer(field);
    app.add_observer(save.run_if(is_open())).add_observer(link.run_if(is_open()));
    app.add_observer((|_: On<Undo>, mut bench: ResMut<Workbench>| bench.step(UndoStep::Back)).run_if(is_open()));
    app.add_observer((|_: On<Redo>, mut bench: ResMut<Workbench>| bench.step(UndoStep::Forward)).run_if(is_open()));
    app.add_systems(Update, open_documents.in_set(DESIGNER).in_set(Frame::Receive));
}

/// Goes to the designer with a design, from any scene. One that is not among the user's is added to them.
#[derive(Event)]
pub struct EditDesign(pub Design);

/// Begins a design afresh, or as a copy of one of the game's own.
#[derive(Event)]
pub struct BeginDesign(pub Option<Strategy>);

/// Starts a match with the design, in the duel scene.
#[derive(Event, Clone, Copy)]
pub enum Field {
    AgainstOpponent,
    AgainstUser,
    InKnockout,
    WorstLoss,
}

fn open_documents(mut commands: Commands, mut inbox: ResMut<Inbox>) {
    for document in inbox.take(DESIGNER) {
        if let Document::Design(design) = document {
            commands.trigger(Notice::news(format!("Opened {}.", design.name)));
            commands.trigger(EditDesign(*design));
        }
    }
}

fn edit(wanted: On<EditDesign>, mut commands: Commands, mut bench: ResMut<Workbench>, store: Res<Store>) {
    let design = &wanted.0;
    let read = |file: &Shelved| Some((store.read::<KeptDesign>(&file.key).ok()??, store.place_of(&file.key)?));
    if *design == **bench.design() {
    } else if let Some((kept, place)) =
        store.list(KeptDesign::SHELF).iter().filter_map(read).find(|(kept, _)| kept.design == *design)
    {
        commands.trigger(Chosen { value: Some(kept), place });
    } else {
        bench.open(KeptDesign { design: design.clone(), versions: Vec::new() });
        bench.keep();
    }
    commands.trigger(Go(DESIGNER));
}

fn begin(
    wanted: On<BeginDesign>,
    mut commands: Commands,
    mut bench: ResMut<Workbench>,
    (files, others): (Res<DraftFiles<KeptDesign>>, Res<OwnDesigns>),
    store: Res<Store>,
) {
    let copy = |own: &Design| Design { name: format!("My {}", capitalised(&own.name)), ..own.clone() };
    let mut design = wanted.0.and_then(|ai| ai.design(true)).map_or_else(first_design, copy);
    let is_free = |name: &String| others.iter().chain([bench.design()]).all(|other| other.name != *name);
    let mut names = [design.name.clone()].into_iter().chain((2..).map(|number| format!("{} {number}", design.name)));
    design.name = names.find(is_free).unwrap_or_default();
    files.notice_on_leaving(bench.draft(), &store).into_iter().for_each(|notice| commands.trigger(notice));
    bench.open(KeptDesign { design, versions: Vec::new() });
    commands.trigger(Go(DESIGNER));
}

fn field(
    how: On<Field>,
    mut commands: Commands,
    bench: Res<Workbench>,
    (opponents, run): (Res<Opponents>, Option<Res<TestRun>>),
    (seeds, settings): (Res<Seeds>, Res<Settings>),
) {
    let design = AnyAi::Designed(bench.design().clone());
    let setup = match *how {
        Field::InKnockout => return commands.trigger(EnterKnockout(design)),
        Field::AgainstUser => {
            MatchSetup::new(Arena::fleet(), PerSide { left: PlayerKind::Person, right: design.into() }, seeds.next())
        }
        Field::AgainstOpponent => {
            MatchSetup::between(PerSide { left: design, right: opponents.first() }, Arena::fleet(), seeds.next())
        }
        Field::WorstLoss => {
            let Some((run, loss)) = run.as_ref().and_then(|run| Some((run, run.report.worst_loss()?))) else { return };
            let team = settings.colours().team_names[loss.side];
            commands.trigger(Notice::news(format!("This is the test's worst loss. Your design is {team}.")));
            MatchSetup::between(run.test.players(loss.side, loss.opponent), Arena::fleet(), loss.seed)
        }
    };
    commands.trigger(StartMatch::AfterFleets(Box::new(setup)));
}

fn save(_: On<Save>, mut commands: Commands, bench: Res<Workbench>) {
    let (stem, file) = (slug(&bench.design().name, "design"), bench.design().to_json());
    commands.trigger(SaveAs::new("Save the design", &stem, FileKind::DESIGN, move |_| Ok(file.clone().into())));
}

fn link(_: On<CopyLink>, mut commands: Commands, bench: Res<Workbench>) {
    commands.trigger(LinkTo { what: "design", purpose: Purpose::Open, file: bench.design().to_json() });
}
