//! Moves the view to an object of the census, or to the debris that a run has left.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    follow::Following,
    results::{Question, StudyResults, forget_other_boards},
};
use crate::{
    game::{
        scenes::life::{LIFE, running::PendingLeap, sandbox::Sandbox},
        shell::prelude::*,
    },
    life::{Area, Surface, Universe},
};

pub fn plugin(app: &mut App) {
    let settled = look_again_once_settled.after(forget_other_boards).run_if(not(any_with_component::<PendingLeap>));
    let restored = fit_restored_debris.run_if(resource_added::<Sandbox>);
    app.add_observer(visit).add_systems(Update, (settled, restored).in_set(LIFE).in_set(Frame::Derive));
}

/// A restored board that is this many cells across would show only specks, so its debris is fitted instead.
const WIDEST_FITTED_WHOLE: i64 = 400;
/// Counting more cells than this is so slow that the view would move after the user had begun to look round.
const MOST_CELLS_COUNTED_UNASKED: u128 = 200_000;
/// The margin, in cells, that is shown round an object.
const OBJECT_MARGIN: i64 = 14;

/// Shows the next object in this row of the census.
#[derive(Event)]
pub struct Visit(pub usize);

#[derive(SystemParam)]
pub struct StudyCamera<'w, 's> {
    commands: Commands<'w, 's>,
    view: ResMut<'w, View>,
    sandbox: Res<'w, Sandbox>,
}

impl StudyCamera<'_, '_> {
    pub fn show(&mut self, area: Area) {
        self.commands.remove_resource::<Following>();
        let surface = self.sandbox.board().surface().extent();
        let part = area.intersection(surface);
        self.view.frame_part(LIFE, surface, if part.is_empty() { surface } else { part });
    }
}

fn visit(row: On<Visit>, mut results: ResMut<StudyResults>, mut camera: StudyCamera) {
    let next = results.visited.filter(|&(last_row, _)| last_row == row.0).map_or(0, |(_, place)| place + 1);
    let places = results.places(row.0);
    let Some(place) = next.checked_rem(places.len()) else { return };
    camera.show(places[place].grown(OBJECT_MARGIN));
    results.visited = Some((row.0, place));
}

fn look_again_once_settled(mut commands: Commands, mut results: ResMut<StudyResults>, sandbox: Res<Sandbox>) {
    if !results.awaited.take().is_some_and(|subject| subject.is_current(&sandbox)) {
        return;
    }
    if results.census.is_some() {
        commands.trigger(Question::Census);
    }
    // On the open plane the debris seldom lies where the view was.
    if has_debris_to_fit(&sandbox) {
        commands.trigger(Question::FitDebris);
    }
}

fn fit_restored_debris(mut commands: Commands, sandbox: Res<Sandbox>) {
    let whole = sandbox.area_to_fit();
    if whole.width.max(whole.height) >= WIDEST_FITTED_WHOLE && has_debris_to_fit(&sandbox) {
        commands.trigger(Question::FitDebris);
    }
}

fn has_debris_to_fit(sandbox: &Sandbox) -> bool {
    let Universe { board, generation, rule } = sandbox.universe();
    board.surface() == Surface::Plane
        && rule.life_like().is_some()
        && *generation > 0
        && board.population() <= MOST_CELLS_COUNTED_UNASKED
}
