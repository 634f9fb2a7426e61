//! What is drawn over a level: its walls, zones and goals, the paths, and where a run went wrong.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Pos2, StrokeKind, vec2};

use crate::{
    game::{
        scenes::puzzles::{
            goal_style::{colour_of, icon_of},
            state::Playback,
        },
        shell::{cells::grid_lines::grid_lines, prelude::*},
    },
    life::{Area, Cell},
    puzzle::{
        level::{Aim, Goal},
        run::{Flight, Run},
        trial::Failure,
    },
    text::grouped,
};

/// The least zoom, in pixels a cell, at which grid lines are drawn.
const GRID_LINES_ZOOM: f64 = 7.0;
/// The distance between the arrows on a path, in cells.
const ARROW_SPACING: f32 = 9.0;

pub fn draw(mut screen: Screen, playback: Res<Playback>, view: Res<View>) {
    let (pen, run) = (BoardPen::new(&mut screen, "level", &view), playback.run());
    let palette = pen.palette;
    for &zone in &run.level.zones {
        let strength = if playback.is_planning() { 1.0 } else { 0.4 };
        let (fill, edge) =
            (palette.faded(palette.accent, 0.07 * strength), palette.faded(palette.accent, 0.6 * strength));
        pen.ui.painter().rect(view.screen_rect(zone), 3, fill, (1.0, edge), StrokeKind::Inside);
    }
    grid_lines(pen.ui.painter(), &view, run.level.board, palette.faded(palette.line, 0.4), GRID_LINES_ZOOM);
    pen.outline(run.level.board, palette.faint);
    if playback.is_planning() {
        draw_plan(&pen, run);
    }
    for &goal in &run.level.goals {
        draw_goal(&pen, goal, run.is_hit(goal, playback.generation()));
    }
    if let Some(failure) = playback.failure() {
        draw_failure(&pen, failure);
    }
}

fn draw_goal(pen: &BoardPen, goal: Goal, is_hit: bool) {
    let colour = pen.palette.faded(colour_of(goal.aim, pen.palette), if is_hit { 0.45 } else { 1.0 });
    let painter = pen.ui.painter();
    if goal.aim == Aim::Clear {
        let rect = pen.view.screen_rect(goal.area).expand(2.0);
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(egui::Shape::dashed_line(&corners, (1.2, colour), 6.0, 5.0));
        painter.text(rect.left_top() + vec2(6.0, 6.0), Align2::LEFT_TOP, icon_of(goal.aim), icons_font(15.0), colour);
    } else {
        let rect = pen.view.screen_rect(goal.area).expand(4.0);
        painter.rect_stroke(rect, 5, (1.5, colour), StrokeKind::Outside);
        // The icon goes under a goal that is at the top of the stage.
        let is_at_top = (0.0..20.0).contains(&(rect.top() - pen.view.stage().top()));
        let (at, anchor) = if is_at_top {
            (rect.center_bottom(), Align2::CENTER_TOP)
        } else {
            (rect.center_top(), Align2::CENTER_BOTTOM)
        };
        painter.text(at - 4.0 * anchor.to_sign(), anchor, icon_of(goal.aim), icons_font(16.0), colour);
    }
}

fn draw_plan(pen: &BoardPen, run: &Run) {
    for flight in &run.flights {
        draw_path(pen, flight, pen.palette.faded(pen.palette.text, 0.55));
    }
    for encounter in &run.encounters {
        pen.ring(Area::around(encounter.at.centre(), 3), pen.palette.faded(pen.palette.accent, 0.5));
    }
}

fn draw_path(pen: &BoardPen, flight: &Flight, colour: Color32) {
    let ((first, mover), (last, _)) = (flight.first(), flight.last());
    let (zoom, from) = (pen.view.zoom() as f32, pen.view.screen_rect(mover.bounds()).center());
    let way = on_screen(pen, mover.velocity()) * zoom * (last - first) as f32 / 4.0;
    pen.ui.painter().line_segment([from, from + way], (1.3, colour));
    let arrows = (way.length() / zoom / ARROW_SPACING).ceil();
    for arrow in 1..=arrows as u32 {
        arrowhead(pen, from + way * arrow as f32 / arrows, mover.velocity(), colour);
    }
}

fn arrowhead(pen: &BoardPen, tip: Pos2, heading: Cell, colour: Color32) {
    let back = on_screen(pen, heading).normalized() * -5.0;
    let points = vec![tip + back + back.rot90(), tip, tip + back - back.rot90()];
    pen.ui.painter().line(points, egui::Stroke::new(1.5, colour));
}

fn on_screen(pen: &BoardPen, velocity: Cell) -> egui::Vec2 {
    pen.view.turn().apply(vec2(velocity.x as f32, velocity.y as f32))
}

fn draw_failure(pen: &BoardPen, failure: Failure) {
    let what = match failure.goal.aim {
        Aim::Protect => "Hit in generation",
        Aim::Destroy => "Still standing in generation",
        Aim::Clear => "Left over in generation",
    };
    let place = Area::around(failure.at, 4);
    pen.ring(place, pen.palette.warning);
    pen.tag_below(place, &format!("{what} {}", grouped(failure.generation)), pen.palette.warning);
}
