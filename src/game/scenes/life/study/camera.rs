//! Turns the view to what matters on the board.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::findings::{Findings, Question, forget_other_boards};
use crate::{
    game::{
        scenes::life::{LIFE, running::Flight, sandbox::Sandbox},
        schedule::Frame,
        shell::{editing::board::EditableBoard, view::View},
    },
    life::{Area, Surface, Universe},
};

pub fn plugin(app: &mut App) {
    let settled = look_again_once_settled.after(forget_other_boards).run_if(not(any_with_component::<Flight>));
    let kept = fit_kept_debris.run_if(resource_added::<Sandbox>);
    app.add_observer(visit).add_systems(Update, (settled, kept).in_set(LIFE).in_set(Frame::Derive));
}

/// A kept board this many cells across shows only specks when it is fitted whole.
const SPECKS_ACROSS: i64 = 400;
/// A larger census would move the view long after the user has begun to look.
const MOST_CELLS_COUNTED_UNASKED: u128 = 200_000;
/// The least that is shown round an object, in cells.
const SURROUNDINGS: i64 = 14;

/// Shows the next object in this row of the census.
#[derive(Event)]
pub struct Visit(pub usize);

#[derive(SystemParam)]
pub struct Lens<'w> {
    view: ResMut<'w, View>,
    sandbox: Res<'w, Sandbox>,
}

impl Lens<'_> {
    pub fn show(&mut self, area: Area) {
        let surface = self.sandbox.board().surface().extent();
        self.view.frame_part(
            LIFE,
            surface,
            Some(area.intersection(surface)).filter(|part| !part.is_empty()).unwrap_or(surface),
        );
    }
}

fn visit(row: On<Visit>, mut findings: ResMut<Findings>, mut lens: Lens) {
    let next = findings.visited.filter(|&(last_row, _)| last_row == row.0).map_or(0, |(_, place)| place + 1);
    let places = findings.places(row.0);
    let Some(place) = next.checked_rem(places.len()) else { return };
    lens.show(places[place].grown(SURROUNDINGS));
    findings.visited = Some((row.0, place));
}

fn look_again_once_settled(mut commands: Commands, mut findings: ResMut<Findings>, sandbox: Res<Sandbox>) {
    if !findings.awaited.take().is_some_and(|subject| subject.is_current(&sandbox)) {
        return;
    }
    if findings.census.is_some() {
        commands.trigger(Question::Census);
    }
    // On the open plane the debris seldom lies where the view was.
    if has_debris_to_fit(&sandbox) {
        commands.trigger(Question::FitDebris);
    }
}

fn fit_kept_debris(mut commands: Commands, sandbox: Res<Sandbox>) {
    let home = sandbox.area_to_fit();
    if home.width.max(home.height) >= SPECKS_ACROSS && has_debris_to_fit(&sandbox) {
        commands.trigger(Question::FitDebris);
    }
}

fn has_debris_to_fit(sandbox: &Sandbox) -> bool {
    let Universe { board, generation, .. } = sandbox.universe();
    board.surface() == Surface::Plane && *generation > 0 && board.population() <= MOST_CELLS_COUNTED_UNASKED
}
