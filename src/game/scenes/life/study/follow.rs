//! Keeps the view on a spaceship as it flies.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::results::{PROGRESS_DELAY, Subject, forget_other_boards};
use crate::{
    census::{Census, in_one_piece},
    game::{
        platform::jobs::AsyncWork,
        scenes::life::{LIFE, marks, sandbox::Sandbox},
        shell::{action::Shortcut::Character, prelude::*, ui::painting::tag, view::ViewCommand},
    },
    life::{Area, Behaviour, Budget, COORDINATE_LIMIT, Cell, Shape, Universe, first_return},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.in_set(LIFE).in_set(Frame::Derive).after(forget_other_boards));
    let sign = show_sign.run_if(resource_exists::<Following>).before(marks::draw);
    app.add_systems(EguiPrimaryContextPass, sign.in_set(LIFE).in_set(UiOrder::Marks));
    app.add_observer(find_ship.run_if(in_state(LIFE))).add_observer(stop_at_fit);
}

pub static FOLLOW: Action = Action::new("Follow a spaceship, or stop", &[Character("W")], |world| {
    if world.remove_resource::<Following>().is_none() {
        world.trigger(FollowShip);
    }
});

/// The limits on finding whether the selection or the whole board is one spaceship.
const LONGEST_PERIOD: u64 = 10_000;
const BUDGET: u64 = 200_000_000;
const MOST_CELLS: u128 = 1_000_000;
/// A view in which a cell is smaller than this many points zooms in on the ship.
const LEAST_ZOOM: f64 = 2.0;
const MARGIN: i64 = 14;

/// Follows the selection or the board if that is a spaceship, and otherwise the ship nearest to the middle of either.
#[derive(Event)]
pub struct FollowShip;

/// It exists while the view follows a ship.
#[derive(Resource)]
pub struct Following {
    /// The board as it was when the ship was found, and the ship's cells then.
    subject: Subject,
    pub cells: Shape,
    bounds: Area,
    pub period: u64,
    pub travel: Cell,
    /// Where the ship was when the view last moved. The user may pan and zoom meanwhile.
    last_seen: Option<(Area, DVec2)>,
}

impl Following {
    async fn find(universe: Universe, selection: Option<Area>, middle: Cell, subject: Subject) -> Option<Self> {
        let of = |cells: Shape, behaviour: Behaviour| {
            let ((period, travel), bounds) = (behaviour.cycle().filter(|_| behaviour.is_spaceship())?, cells.bounds()?);
            Some(Self { subject, cells, bounds, period, travel, last_seen: None })
        };
        let universe = universe.unmarked();
        let board = Some(&universe.board).filter(|board| board.population() <= MOST_CELLS)?;
        let cells = match selection {
            None if universe.life_like().is_some() => in_one_piece(board)?,
            _ => board.shape_in(selection.unwrap_or(Area::EVERYWHERE)).ok()?,
        };
        let behaviour = first_return(universe.alone(&cells).ok()?, LONGEST_PERIOD, &mut Budget::new(BUDGET)).await;
        if let Some(whole) = of(cells, behaviour) {
            return Some(whole);
        }
        let (ships, place) = (Census::take(&universe).await.ok()?.spaceships, selection.map_or(middle, Area::centre));
        let (bounds, behaviour) =
            ships.into_iter().min_by_key(|(bounds, _)| (bounds.nearest(place) - place).length_squared())?;
        let cells: Shape = bounds.cells().filter(|&cell| board.get(board.wrapped(cell))).collect();
        of(cells, behaviour)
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

fn find_ship(_: On<FollowShip>, mut commands: Commands, sandbox: Res<Sandbox>, hand: Res<Hand>, view: Res<View>) {
    let subject = Subject::board_of(&sandbox);
    let work =
        AsyncWork::new(Following::find(sandbox.universe().clone(), hand.selection(), view.visible().centre(), subject));
    let job = Job::start("Looking for a spaceship", work, |found, commands| match found.flatten() {
        Some(following) => commands.insert_resource(following),
        None => commands.trigger(Notice::news("No spaceship in free flight was found to follow.")),
    });
    commands.spawn((job.quiet_for(PROGRESS_DELAY), DespawnOnExit(LIFE)));
}

fn show_sign(mut screen: Screen, view: Res<View>) {
    let (painter, corner) = (screen.painter(), view.stage().left_top() + egui::vec2(8.0, 8.0));
    tag(
        &painter,
        corner,
        egui::Align2::LEFT_TOP,
        "Following a spaceship. Press Fit to stop",
        painter.ctx().palette().accent,
    );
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
