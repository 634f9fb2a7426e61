//! Which part of the board is on show, and the camera that shows it.
//!
//! There are three spaces. *Board* positions are in cells, with y down. *Screen* positions are egui's points.
//! *World* positions are cells from a nearby origin, with y up, so that an `f32` is enough far out on the plane.
//! From very far away, one unit of the world is many cells.

mod lattice;
mod point;
mod turn;

use std::collections::HashMap;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::keyboard::Key,
    math::DVec2,
    prelude::*,
};
use bevy_egui::{EguiPrimaryContextPass, egui};

use self::point::BoardPoint;
pub use self::{lattice::Lattice, turn::Turn};
use super::{action::Shortcut::*, prelude::*};
use crate::life::{Area, COORDINATE_LIMIT, Cell};

pub fn plugin(app: &mut App) {
    app.init_resource::<View>().add_observer(move_view);
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, (follow_scene.before(Frame::Receive), aim_camera.in_set(Frame::Camera)));
    app.add_systems(EguiPrimaryContextPass, note_stage.in_set(UiOrder::Stage));
}

#[derive(Event, Clone, Copy)]
pub enum ViewCommand {
    /// Zooms by a factor, about the middle of the stage.
    Zoom(f64),
    ZoomAbout(egui::Pos2, f64),
    /// Pans by a distance in points.
    Pan(egui::Vec2),
    /// Pans no further than it takes to show the whole of a cell.
    Reveal(Cell),
    /// Fits the board to the stage. A scene whose board grows observes this too, to frame it anew.
    Fit,
}

pub static ZOOM_IN: Action =
    Action::new("Zoom in", &[Character("]")], |world| world.trigger(ViewCommand::Zoom(ZOOM_STEP))).repeating();
pub static ZOOM_OUT: Action =
    Action::new("Zoom out", &[Character("[")], |world| world.trigger(ViewCommand::Zoom(1.0 / ZOOM_STEP))).repeating();
pub static FIT: Action = Action::new("Fit to the window", &[Character("F")], |world| world.trigger(ViewCommand::Fit));
pub static PAN_LEFT: Action =
    Action::new("Pan", &[Named(Key::ArrowLeft, "←")], |world| pan(world, egui::Vec2::LEFT)).repeating();
pub static PAN_UP: Action =
    Action::new("Pan", &[Named(Key::ArrowUp, "↑")], |world| pan(world, egui::Vec2::UP)).repeating();
pub static PAN_DOWN: Action =
    Action::new("Pan", &[Named(Key::ArrowDown, "↓")], |world| pan(world, egui::Vec2::DOWN)).repeating();
pub static PAN_RIGHT: Action =
    Action::new("Pan", &[Named(Key::ArrowRight, "→")], |world| pan(world, egui::Vec2::RIGHT)).repeating();

fn pan(world: &mut World, direction: egui::Vec2) {
    world.trigger(ViewCommand::Pan(direction * PAN_STEP));
}

/// The largest size of a cell, in points.
const MAX_ZOOM: f64 = 80.0;
pub const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;
/// How many points one press of a key pans.
const PAN_STEP: f32 = 60.0;
const FIT_MARGIN: f32 = 8.0;
/// A board that need not turn does so only if that makes its cells this many times as large.
const WORTH_TURNING: f64 = 1.1;
/// The world's origin moves in steps of this many cells. Small boards never move it.
const ORIGIN_STEP: i64 = 65_536;
/// A point never covers more of the world's units than this.
const MAX_UNITS_PER_POINT: f64 = 65_536.0;

#[derive(Clone, Copy, Default)]
struct Framing {
    /// The whole board, which cannot be pushed out of sight.
    extent: Area,
    /// The area that "Fit" shows.
    home: Area,
    /// The position in the middle of the stage, and the zoom, once the user has moved the view. `None` stays fitted.
    moved: Option<(BoardPoint, f64)>,
    /// A board position, and a factor by which a view that has not been moved is zoomed towards it.
    lean: Option<(Vec2, f64)>,
    upright: WhenUpright,
    lattice: Lattice,
}

/// What a scene's board does on an upright screen.
#[derive(Clone, Copy, Default)]
pub enum WhenUpright {
    #[default]
    Stays,
    Turns(Turn),
    TurnsIfLarger,
}

#[derive(Resource)]
pub struct View {
    framings: HashMap<Scene, Framing>,
    scene: Scene,
    /// The part of the screen that the panels leave to the board.
    stage: egui::Rect,
    screen_centre: egui::Pos2,
    logical_pixels_per_point: f32,
    is_upright: bool,
}

impl Default for View {
    fn default() -> Self {
        let stage = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        Self {
            framings: default(),
            scene: MAIN_MENU,
            stage,
            screen_centre: stage.center(),
            logical_pixels_per_point: 1.0,
            is_upright: false,
        }
    }
}

impl View {
    /// Says where a scene's board is, and fits it.
    pub fn frame(&mut self, scene: Scene, board: Area) {
        self.frame_part(scene, board, board);
    }

    /// Says where a scene's board is, and fits only the part `home`.
    pub fn frame_part(&mut self, scene: Scene, board: Area, home: Area) {
        let extent = board.intersection(Area::around(Cell::default(), COORDINATE_LIMIT));
        self.framings.insert(scene, Framing { extent, home, ..default() });
    }

    /// Zooms a fitted view towards a board position. A view that the user has moved stays where it is.
    pub fn lean(&mut self, scene: Scene, towards: Vec2, factor: f64) {
        self.framings.entry(scene).or_default().lean = (factor > 1.0).then_some((towards, factor));
    }

    /// Call it after framing the board, which resets it.
    pub fn set_when_upright(&mut self, scene: Scene, upright: WhenUpright) {
        self.framings.entry(scene).or_default().upright = upright;
    }

    /// Framing the board resets this too.
    pub fn set_lattice(&mut self, scene: Scene, lattice: Lattice) {
        self.framings.entry(scene).or_default().lattice = lattice;
    }

    pub fn lattice(&self) -> Lattice {
        self.framing().lattice
    }

    pub fn is_upright(&self) -> bool {
        self.is_upright
    }

    pub fn turn(&self) -> Turn {
        let is_larger = || self.fitting_zoom(Turn::LeftDown) > WORTH_TURNING * self.fitting_zoom(Turn::None);
        match self.framing().upright {
            WhenUpright::Turns(turn) if self.is_upright => turn,
            WhenUpright::TurnsIfLarger if self.is_upright && is_larger() => Turn::LeftDown,
            _ => Turn::None,
        }
    }

    /// The part of the stage that the board takes, with its outline.
    pub fn board_on_screen(&self) -> egui::Rect {
        let shown = self.board().intersection(self.visible());
        self.screen_rect(shown).expand(FIT_MARGIN / 2.0).intersect(self.stage)
    }

    pub fn board(&self) -> Area {
        self.framing().extent
    }

    pub fn stage(&self) -> egui::Rect {
        self.stage
    }

    /// Returns the size of a cell, in points.
    pub fn zoom(&self) -> f64 {
        self.placement().1
    }

    pub fn centre_on(&mut self, area: Area) {
        self.place(BoardPoint::middle_of(area), self.zoom());
    }

    /// Moves the view by whole cells, which is exact however many they are, and then by a part of a few more.
    pub fn slide(&mut self, cells: Cell, and: DVec2) {
        let (mut centre, zoom) = self.placement();
        centre.cell = centre.cell + cells;
        self.place(centre + and, zoom);
    }

    fn pan_by(&mut self, points: egui::Vec2) {
        self.place(self.moved_by(points), self.zoom());
    }

    fn reveal(&mut self, cell: Cell) {
        let rect = self.screen_rect(Area::around(cell, 0));
        if !self.stage.contains_rect(rect) {
            let (before, beyond) = (rect.min - self.stage.min, rect.max - self.stage.max);
            self.pan_by(before.min(egui::Vec2::ZERO) + beyond.max(egui::Vec2::ZERO));
        }
    }

    /// Zooms while the board under `pivot` stays where it is.
    fn zoom_about(&mut self, pivot: egui::Pos2, factor: f64) {
        let ((centre, zoom), pivot) = (self.placement(), self.board_position(pivot));
        let farthest =
            (self.fitted().1 / 64.0).max(self.stage.size().max_elem() as f64 / (4 * COORDINATE_LIMIT) as f64);
        let new_zoom = (zoom * factor).clamp(farthest.min(zoom), MAX_ZOOM);
        self.place(pivot + (centre - pivot) * zoom / new_zoom, new_zoom);
    }

    pub fn cell_at(&self, point: egui::Pos2) -> Cell {
        self.lattice().cell_at(self.board_position(point))
    }

    /// Every cell that is at least partly on the stage.
    pub fn visible(&self) -> Area {
        let stage = self.stage;
        let corners = [stage.left_top(), stage.right_top(), stage.left_bottom(), stage.right_bottom()];
        Area::round(corners.map(|corner| self.cell_at(corner))).grown((self.lattice() == Lattice::Hexagons).into())
    }

    /// Returns the screen position of the corner that is a cell's top left on the board.
    pub fn on_screen(&self, cell: Cell) -> egui::Pos2 {
        let (centre, zoom) = self.placement();
        let offset = self.lattice().lay_out(BoardPoint::from(cell) - centre) * zoom;
        self.stage.center() + self.turn().apply(egui::vec2(offset.x as f32, offset.y as f32))
    }

    pub fn screen_rect(&self, area: Area) -> egui::Rect {
        egui::Rect::from_points(&self.screen_corners(area))
    }

    /// An area's corners in turn, from its top left one. On a hexagonal grid they make a parallelogram.
    pub fn screen_corners(&self, area: Area) -> [egui::Pos2; 4] {
        let Area { width, height, .. } = area;
        [[0, 0], [width, 0], [width, height], [0, height]].map(|way| self.on_screen(area.corner() + way.into()))
    }

    /// Returns the world position of the middle of an area.
    pub fn in_world(&self, area: Area) -> Vec2 {
        self.world_position(BoardPoint::middle_of(area))
    }

    pub fn size_in_world(&self, area: Area) -> Vec2 {
        (DVec2::new(area.width as f64, area.height as f64) / self.cells_per_unit()).as_vec2()
    }

    fn cells_per_unit(&self) -> f64 {
        (1.0 / (self.zoom() * MAX_UNITS_PER_POINT)).max(1.0)
    }

    fn world_position(&self, position: BoardPoint) -> Vec2 {
        let Cell { x, y } = self.placement().0.cell;
        let rounded = |value: i64| (value + ORIGIN_STEP / 2).div_euclid(ORIGIN_STEP) * ORIGIN_STEP;
        let origin = BoardPoint::from(Cell::new(rounded(x), rounded(y)));
        (self.lattice().lay_out(position - origin) / self.cells_per_unit()).as_vec2() * Vec2::new(1.0, -1.0)
    }

    fn board_position(&self, point: egui::Pos2) -> BoardPoint {
        self.moved_by(point - self.stage.center())
    }

    /// The board position that is this many points from the middle of the stage.
    fn moved_by(&self, points: egui::Vec2) -> BoardPoint {
        let ((centre, zoom), offset) = (self.placement(), self.turn().undo(points));
        centre + self.lattice().undo(DVec2::new(offset.x.into(), offset.y.into()) / zoom)
    }

    fn framing(&self) -> Framing {
        self.framings.get(&self.scene).copied().unwrap_or_default()
    }

    fn placement(&self) -> (BoardPoint, f64) {
        let Framing { moved, lean, home, .. } = self.framing();
        moved.unwrap_or_else(|| {
            let (centre, zoom) = self.fitted();
            let Some((towards, factor)) = lean else { return (centre, zoom) };
            // The centre goes only as far as keeps the stage full of board.
            let size = DVec2::new(home.width as f64, home.height as f64);
            let slack = size * (1.0 - 1.0 / factor) / 2.0;
            let offset = BoardPoint::default() + towards.as_dvec2() - centre;
            (centre + offset.clamp(-slack, slack), zoom * factor)
        })
    }

    fn fitted(&self) -> (BoardPoint, f64) {
        (BoardPoint::middle_of(self.framing().home), self.fitting_zoom(self.turn()))
    }

    fn fitting_zoom(&self, turn: Turn) -> f64 {
        let home = self.framing().home;
        let room =
            turn.undo((self.stage.size() - egui::Vec2::splat(2.0 * FIT_MARGIN)).max(egui::Vec2::splat(1.0))).abs();
        let size = self.lattice().lay_out(DVec2::new(home.width as f64, -home.height as f64)).abs();
        (f64::from(room.x) / size.x).min(f64::from(room.y) / size.y).min(MAX_ZOOM)
    }

    fn place(&mut self, centre: BoardPoint, zoom: f64) {
        let framing = self.framings.entry(self.scene).or_default();
        framing.moved = Some((centre.clamped_to(framing.extent), zoom));
    }

    fn fit(&mut self) {
        self.framings.entry(self.scene).or_default().moved = None;
    }
}

/// Returns the transform that centres a sprite on an area. The board must be too small to move the world's origin.
pub fn covering(area: Area, layer: f32) -> Transform {
    Transform::from_translation(
        ((BoardPoint::middle_of(area) - BoardPoint::default()).as_vec2() * Vec2::new(1.0, -1.0)).extend(layer),
    )
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn follow_scene(mut view: ResMut<View>, scene: Res<State<Scene>>) {
    view.scene = **scene;
}

fn move_view(command: On<ViewCommand>, mut view: ResMut<View>) {
    let middle = view.stage.center();
    match *command {
        ViewCommand::Zoom(factor) => view.zoom_about(middle, factor),
        ViewCommand::ZoomAbout(pivot, factor) if factor.is_normal() => view.zoom_about(pivot, factor),
        ViewCommand::ZoomAbout(..) => {}
        ViewCommand::Pan(points) => view.pan_by(points),
        ViewCommand::Reveal(cell) => view.reveal(cell),
        ViewCommand::Fit => view.fit(),
    }
}

fn aim_camera(view: Res<View>, camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = view.world_position(view.board_position(view.screen_centre)).extend(0.0);
    transform.rotation = view.turn().of_camera();
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / ((view.zoom() * view.cells_per_unit()) as f32 * view.logical_pixels_per_point);
    }
}

fn note_stage(mut screen: Screen, mut view: ResMut<View>) {
    let (context, room) = (screen.context(), screen.free_space());
    view.stage = egui::Rect::from_min_size(room.min, room.size().max(egui::Vec2::splat(1.0)));
    view.screen_centre = context.viewport_rect().center();
    view.logical_pixels_per_point = context.zoom_factor();
    view.is_upright = context.is_upright();
}
