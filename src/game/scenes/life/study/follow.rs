//! Keeps the view on a spaceship as it flies.

use bevy::{math::DVec2, prelude::*};

use super::results::{Question, Subject, forget_other_boards};
use crate::{
    census::Census,
    game::{
        scenes::life::{LIFE, sandbox::Sandbox},
        shell::{action::Shortcut::Character, prelude::*, view::ViewCommand},
    },
    life::{Area, COORDINATE_LIMIT, Cell},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.in_set(LIFE).in_set(Frame::Derive).after(forget_other_boards));
    app.add_observer(stop_at_fit);
}

pub static FOLLOW: Action = Action::new("Follow a spaceship, or stop", &[Character("W")], |world| {
    if world.remove_resource::<Following>().is_none() {
        world.trigger(Question::Follow);
    }
});

/// A view in which a cell is smaller than this many points zooms in on the ship.
const LEAST_ZOOM: f64 = 2.0;
const MARGIN: i64 = 14;

/// It exists while the view follows a ship.
#[derive(Resource)]
pub struct Following {
    /// The board as it was when the ship was found, and where the ship was then.
    subject: Subject,
    bounds: Area,
    period: u64,
    travel: Cell,
    /// Where the ship was when the view last moved. The user may pan and zoom meanwhile.
    last_seen: Option<(Area, DVec2)>,
}

impl Following {
    pub fn nearest_in(census: &Census, place: Cell, subject: Subject) -> Option<Self> {
        let ships = census.spaceships.iter();
        let &(bounds, behaviour) = ships.min_by_key(|(bounds, _)| (bounds.nearest(place) - place).length_squared())?;
        let (period, travel) = behaviour.cycle()?;
        Some(Self { subject, bounds, period, travel, last_seen: None })
    }

    /// The ship's bounds after whole periods, and how many cells it has flown since then.
    fn place(&self, sandbox: &Sandbox) -> (Area, DVec2) {
        let (period, surface) = (i128::from(self.period), sandbox.board().surface());
        let elapsed = i128::from(sandbox.universe().generation) - i128::from(self.subject.generation);
        let along = |start: i64, travel: i64, side: Option<i64>| {
            let far = elapsed.div_euclid(period) * i128::from(travel);
            let limit = i128::from(COORDINATE_LIMIT);
            start + side.map_or(far.clamp(-2 * limit, 2 * limit), |side| far % i128::from(side)) as i64
        };
        let x = along(self.bounds.x, self.travel.x, surface.torus().map(|torus| torus.width));
        let y = along(self.bounds.y, self.travel.y, surface.torus().map(|torus| torus.height));
        let Cell { x, y } = surface.wrapped(Cell::new(x, y));
        let share = elapsed.rem_euclid(period) as f64 / period as f64;
        (Area { x, y, ..self.bounds }, DVec2::new(self.travel.x as f64, self.travel.y as f64) * share)
    }

    /// Whether any cell lives where the ship could be. On a torus, that may be across an edge.
    fn is_there(&self, bounds: Area, sandbox: &Sandbox) -> bool {
        let reach = bounds.grown(self.travel.x.abs().max(self.travel.y.abs()) + 2);
        let Area { width, height, .. } = sandbox.board().surface().torus().unwrap_or_default();
        let mut copies =
            Area::around(Cell::default(), 1).cells().map(|way| reach.shifted(way.x * width, way.y * height));
        copies.any(|area| sandbox.board().words_in(area).next().is_some())
    }
}

fn keep_up(
    mut commands: Commands,
    mut following: If<ResMut<Following>>,
    mut view: ResMut<View>,
    sandbox: Res<Sandbox>,
) {
    if following.subject.board_id != sandbox.board_id() {
        return commands.remove_resource::<Following>();
    }
    let (bounds, beyond) = following.place(&sandbox);
    if !following.is_there(bounds, &sandbox) {
        commands.trigger(Notice::news("The spaceship is gone, so the view no longer follows it."));
        return commands.remove_resource::<Following>();
    }
    match following.last_seen.replace((bounds, beyond)) {
        Some(before) if before == (bounds, beyond) => {}
        Some((before, beyond_before)) => view.slide(bounds.corner() - before.corner(), beyond - beyond_before),
        None if view.zoom() < LEAST_ZOOM => {
            view.frame_part(LIFE, sandbox.board().surface().extent(), bounds.grown(MARGIN))
        }
        None => view.centre_on(bounds),
    }
}

fn stop_at_fit(command: On<ViewCommand>, mut commands: Commands) {
    if matches!(*command, ViewCommand::Fit) {
        commands.remove_resource::<Following>();
    }
}
