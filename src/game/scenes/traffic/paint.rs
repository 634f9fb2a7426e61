//! The ring road with its cars, and the space-time diagram beside it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Painter, Pos2, StrokeKind, vec2},
};

use super::{
    TRAFFIC,
    run::{LENGTH, REMEMBERED_STEPS, Traffic},
};
use crate::{
    game::shell::{
        cells::{layer, textures::Textures},
        palette::tint,
        prelude::*,
        ui::painting::tag,
        view::covering,
    },
    life::{Area, Cell},
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<View>().frame(TRAFFIC, SCENE);
    app.add_systems(OnEnter(TRAFFIC), spawn_cars);
    app.add_systems(Update, (paint_diagram, place_cars).in_set(TRAFFIC).in_set(Frame::Paint));
    app.add_systems(EguiPrimaryContextPass, draw_road_and_labels.in_set(TRAFFIC).in_set(UiOrder::Marks));
}

/// Where the diagram is. This and the sizes below are measured in the diagram's cells.
const DIAGRAM: Area = Area::new(0, 0, LENGTH as i64, REMEMBERED_STEPS as i64);
const RING: Area = Area::new(-82, 13, 74, 74);
const SCENE: Area = Area::new(-86, -11, 202, 115);
const RADIUS: f32 = RING.width as f32 / 2.0;
const LANE_WIDTH: f32 = 3.6;
/// The diagram is numbered at every this many cells and steps.
const NUMBERED: usize = 20;
const CAR_SIZE: Vec2 = Vec2::new(2.0, 1.7);
/// Faster than this, in steps a second, cars jump from cell to cell instead of gliding.
const FASTEST_GLIDE: f64 = 30.0;

/// Shows the nth car from the top of the ring, if there is one.
#[derive(Component)]
struct Car(usize);

fn car_colour(palette: &Palette, is_stopped: bool) -> Color32 {
    if is_stopped { palette.teams.left } else { palette.teams.right }
}

fn spawn_cars(mut commands: Commands, textures: Res<Textures>) {
    let sprite = Sprite { image: textures.flat_cell.clone(), custom_size: Some(CAR_SIZE), ..default() };
    commands.spawn_batch((0..LENGTH).map(move |index| (Car(index), sprite.clone(), DespawnOnExit(TRAFFIC))));
}

fn place_cars(
    sprites: Query<(&Car, &mut Sprite, &mut Transform, &mut Visibility)>,
    traffic: Res<Traffic>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let cars: Vec<_> = traffic.road().cars().collect();
    let glides = clock.rate() <= FASTEST_GLIDE && !settings.reduced_motion && traffic.steps() > 0;
    for (&Car(index), mut sprite, mut transform, mut visibility) in sprites {
        visibility.set_if_neq(if index < cars.len() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(&(cell, is_stopped)) = cars.get(index) else { continue };
        let behind = if glides && !is_stopped { 1.0 - clock.progress() } else { 0.0 };
        let clockwise = Quat::from_rotation_z(-TAU * (cell as f32 - behind) / LENGTH as f32);
        *transform = covering(RING, layer::EFFECTS).with_rotation(clockwise);
        transform.translation += clockwise * Vec3::Y * RADIUS;
        sprite.color = tint(car_colour(settings.colours(), is_stopped), 1.0);
    }
}

fn paint_diagram(mut canvas: ResMut<Canvas>, traffic: Res<Traffic>, view: Res<View>, settings: Res<Settings>) {
    canvas.begin(&view, DIAGRAM);
    let palette = settings.colours();
    // Time runs downwards, and the diagram scrolls once it is full.
    for (road, y) in traffic.history().zip(0..) {
        for (x, is_stopped) in road.cars() {
            canvas.paint(
                Cell::new(x as i64, y),
                car_colour(palette, is_stopped),
                if is_stopped { 1.0 } else { palette.opacity(0.25) },
                Look::Flat,
            );
        }
    }
}

fn draw_road_and_labels(mut screen: Screen, view: Res<View>, traffic: Res<Traffic>, pointer: Res<BoardPointer>) {
    let (painter, palette) = (screen.painter(), screen.context().palette());
    let (ring, diagram, zoom) = (view.screen_rect(RING), view.screen_rect(DIAGRAM), view.zoom() as f32);
    for radius in [RADIUS - LANE_WIDTH / 2.0, RADIUS + LANE_WIDTH / 2.0] {
        painter.circle_stroke(ring.center(), radius * zoom, (1.5, palette.line));
    }
    painter.rect_stroke(diagram, 0, (1.0, palette.line), StrokeKind::Outside);
    let first_step = traffic.steps() + 1 - traffic.history().count() as u64;
    if ring.width() >= 180.0 {
        painter.text(
            ring.center() - vec2(0.0, 24.0),
            Align2::CENTER_CENTER,
            "Driving clockwise",
            bold(14.0),
            palette.text,
        );
        paint_key(&painter, ring.center());
        draw_axes(&painter, &view, first_step);
    } else if ring.width() > 90.0 {
        paint_key(&painter, ring.center() - vec2(0.0, 10.0));
        painter.text(diagram.center_top(), Align2::CENTER_BOTTOM, "The road →   Time ↓", regular(12.0), palette.faint);
    }
    if let Some(cell) = pointer.cell(&view).filter(|&cell| DIAGRAM.contains(cell))
        && let Some(road) = traffic.history().nth(cell.y as usize)
    {
        let car = road.cars().find(|&(place, _)| place == cell.x as usize);
        let what = car.map_or("empty", |(_, is_stopped)| if is_stopped { "a waiting car" } else { "a moving car" });
        let text = format!("Step {}, cell {}: {what}", grouped(first_step + cell.y as u64), cell.x);
        tag(&painter, view.on_screen(cell) - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, text, palette.text);
    }
}

fn paint_key(painter: &Painter, at: Pos2) {
    for (text, is_stopped, y) in [("■ moving", false, 0.0), ("■ waiting", true, 20.0)] {
        let colour = car_colour(painter.ctx().palette(), is_stopped);
        painter.text(at + vec2(-32.0, y), Align2::LEFT_CENTER, text, regular(14.0), colour);
    }
}

fn draw_axes(painter: &Painter, view: &View, first_step: u64) {
    let (diagram, colour) = (view.screen_rect(DIAGRAM), painter.ctx().palette().faint);
    let write = |at, anchor, text: String, size| painter.text(at, anchor, text, regular(size), colour);
    write(
        diagram.center_top() - vec2(0.0, 20.0),
        Align2::CENTER_BOTTOM,
        "Cell of the road, unrolled →".to_owned(),
        13.0,
    );
    write(diagram.right_top() + vec2(5.0, -20.0), Align2::LEFT_BOTTOM, "Step ↓".to_owned(), 13.0);
    for x in DIAGRAM.columns().step_by(NUMBERED) {
        write(
            view.screen_rect(Area::new(x, 0, 1, 1)).center_top() - vec2(0.0, 4.0),
            Align2::CENTER_BOTTOM,
            x.to_string(),
            12.0,
        );
    }
    for y in DIAGRAM.rows().step_by(NUMBERED) {
        let at = view.screen_rect(Area { y, height: 1, ..DIAGRAM }).right_center() + vec2(5.0, 0.0);
        write(at, Align2::LEFT_CENTER, grouped(first_step + y as u64), 12.0);
    }
}
