//! What is drawn over the duel's board to explain it: labels, a person's aim and forecast, and an AI's thinking.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Painter, Rect, StrokeKind, vec2},
};

use crate::{
    duel::{
        Ancestry, BOARD, Decision, Forecast, Move, Position, Prospect, Shot, Side, Threat, judge, obstacles,
        pad_is_clear,
    },
    game::{
        scenes::duel::{
            DUEL,
            session::{
                current::{Match, Phase},
                forecasts::Forecasts,
                orders::Orders,
                players::{Ai, Person, Plays},
            },
        },
        schedule::Layout,
        shell::{
            palette::Palette,
            settings::Settings,
            ui::{painting::tag, screen::Screen, theme::bold},
            view::View,
        },
    },
    life::{Area, Cell},
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(DUEL).run_if(in_state(DUEL)).in_set(Layout::Marks));
}

/// Generations for which an AI's weighing stays on show.
const THOUGHT_TIME: u32 = 60;
/// The gain that fills the forecast's meter: about what a core is worth.
const FULL_METER: f32 = 600.0;

struct Pen<'a> {
    painter: Painter,
    view: &'a View,
    palette: &'static Palette,
    position: &'a Position,
}

fn draw(
    mut screen: Screen,
    people: Query<(&Plays, &Orders, Option<&Forecasts>), With<Person>>,
    ais: Query<(&Plays, &Ai)>,
    game: Res<Match>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let pen = Pen { painter: screen.painter(), view: &view, palette: settings.colours(), position: game.position() };
    pen.outline(BOARD, pen.palette.line);
    Side::BOTH.into_iter().for_each(|side| pen.labels(side));
    for (&Plays(side), ai) in ais.iter().filter(|_| settings.show_thinking) {
        if let Some((generation, decision)) = &ai.last_weighed
            && let Some(age @ ..THOUGHT_TIME) = game.generation().checked_sub(*generation)
        {
            pen.thinking(side, decision, 1.0 - (age as f32 / THOUGHT_TIME as f32).powi(3));
        }
    }
    for (&Plays(side), orders, forecasts) in people {
        if let Some(forecasts) = forecasts {
            forecasts.threats.iter().for_each(|threat| pen.threat(side, threat));
            if orders.block_in_hand.is_none() {
                pen.forecast(side, orders.aim, &forecasts.shot);
            }
        }
        if game.phase() == Phase::Live {
            pen.orders(side, orders);
        }
        if let Some(complaint) = &orders.complaint {
            pen.tag_above(Area::around(complaint.at, 1), &complaint.text, pen.palette.warning);
        }
    }
    if let Some(ancestry) = game.ancestry() {
        pen.blame(ancestry);
    }
}

impl Pen<'_> {
    fn outline(&self, area: Area, colour: Color32) {
        self.painter.rect_stroke(self.view.screen_rect(area), 2, (1.2, colour), StrokeKind::Outside);
    }

    fn fill(&self, cells: impl IntoIterator<Item = Cell>, colour: Color32) {
        for cell in cells {
            self.painter.rect_filled(self.view.screen_rect(Area::around(cell, 0)).shrink(0.5), 0, colour);
        }
    }

    fn ghost(&self, side: Side, action: Move, colour: Color32) {
        self.fill(self.position.placement(side, action).cells(), colour);
    }

    fn tag_above(&self, area: Area, text: impl Into<String>, colour: Color32) -> Rect {
        tag(
            &self.painter,
            self.view.screen_rect(area).center_top() - vec2(0.0, 9.0),
            Align2::CENTER_BOTTOM,
            text,
            colour,
        )
    }

    fn tag_below(&self, area: Area, text: impl Into<String>, colour: Color32) {
        tag(
            &self.painter,
            self.view.screen_rect(area).center_bottom() + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            text,
            colour,
        );
    }

    fn labels(&self, side: Side) {
        let write = |at, text: &str, colour| self.painter.text(at, Align2::CENTER_TOP, text, bold(10.5), colour);
        for (core, stands) in self.position.cores(side) {
            let (text, colour) =
                if stands { ("CORE", self.palette.teams[side]) } else { ("FALLEN", self.palette.faint) };
            write(self.view.screen_rect(core.grown(4)).center_bottom(), text, colour);
        }
        if let Some(outer) = self.position.arena().danger_lines(side).last().filter(|_| !self.position.is_overtime()) {
            let (anchor, nudge) = if side == Side::Left { (Align2::LEFT_TOP, 6.0) } else { (Align2::RIGHT_TOP, -6.0) };
            let at = self.view.screen_rect(outer).center_top() + vec2(nudge, 5.0);
            self.painter.text(
                at,
                anchor,
                "DANGER LINE",
                bold(10.5),
                self.palette.faded(self.palette.teams[side], 0.75),
            );
        }
    }

    fn orders(&self, side: Side, orders: &Orders) {
        let (team, field) = (self.palette.teams[side], self.position.field());
        if let Some(block) = orders.block_in_hand {
            self.outline(field.zone(side), self.palette.faded(team, 0.5));
            let is_legal = judge(self.position, side, block).is_ok();
            self.ghost(
                side,
                block,
                self.palette.faded(if is_legal { self.palette.text } else { self.palette.faint }, 0.6),
            );
        } else {
            let row = self
                .view
                .screen_rect(side.area(field.launch_depth + 2..=BOARD.width - 1, orders.aim.row..=orders.aim.row));
            self.painter.hline(row.x_range(), row.center().y, (1.0, self.palette.faded(team, 0.25)));
            self.ghost(side, Move::Fire(orders.aim), self.palette.faded(self.palette.text, 0.55));
        }
        if let Some(block) = orders.block {
            self.ghost(side, block, self.palette.faded(team, 0.7));
        }
        if let Some(shot) = orders.armed {
            self.ghost(side, Move::Fire(shot), self.palette.faded(team, 0.7));
            self.outline(field.pad(side, shot), team);
            self.obstacles(side, shot);
            let text = judge(self.position, side, Move::Fire(shot))
                .map_or_else(|refusal| format!("Armed: {refusal}"), |()| "Armed".to_owned());
            self.tag_below(field.pad(side, shot), text, team);
        }
    }

    fn obstacles(&self, side: Side, shot: Shot) {
        obstacles(self.position, side, shot).for_each(|cell| self.outline(Area::around(cell, 0), self.palette.warning));
    }

    fn forecast(&self, side: Side, shot: Shot, forecast: &Forecast) {
        let (text, colour) = match forecast.prospect {
            Prospect::CoreHit => ("Core hit", self.palette.accent),
            Prospect::Explosion => ("Explosion", self.palette.text),
            Prospect::Stopped => ("Stopped", self.palette.faint),
            Prospect::HeldUp if !pad_is_clear(self.position, side, shot) => {
                ("The launch pad is blocked", self.palette.faint)
            }
            Prospect::HeldUp => ("Held up by contact", self.palette.faint),
            Prospect::Backfire => ("Hits your own core", self.palette.warning),
        };
        if forecast.prospect == Prospect::HeldUp {
            self.obstacles(side, shot);
        }
        self.fill(forecast.path.cells_in(BOARD), self.palette.faded(self.palette.teams[side], 0.13));
        self.fill(forecast.blast.cells_in(BOARD), self.palette.faded(colour, 0.13));
        let impact = forecast.impact.map_or(self.position.field().pad(side, shot), |cell| Area::around(cell, 3));
        let ring = self.view.screen_rect(impact);
        self.painter.circle_stroke(ring.center(), ring.width() / 2.0, (1.5, colour));

        let text = if forecast.likelihood < 1.0 {
            format!("{text}, {:.0}% likely", forecast.likelihood * 100.0)
        } else {
            text.to_owned()
        };
        let label = self.tag_above(impact, text, colour).shrink2(vec2(3.0, 0.0));
        let share = (forecast.gain / FULL_METER).clamp(0.0, 1.0).sqrt();
        self.painter.hline(label.x_range(), label.bottom() + 3.0, (3.0, self.palette.line));
        self.painter.hline(
            label.left()..=label.lerp_inside([share, 0.0]).x,
            label.bottom() + 3.0,
            (3.0, self.palette.accent),
        );
    }

    fn threat(&self, side: Side, threat: &Threat) {
        self.outline(threat.ship.grown(2), self.palette.warning);
        let text = if threat.breaks_through { "Will break through!" } else { "Aimed at your core" };
        self.tag_below(threat.ship.grown(2), text, self.palette.warning);
        if let Some(Move::Block(corner)) = threat.shield.filter(|&shield| judge(self.position, side, shield).is_ok()) {
            self.outline(Area::new(corner.x, corner.y, 2, 2), self.palette.accent);
        }
    }

    /// Where the moves that fed the kill were made, and at the end the damage itself.
    fn blame(&self, ancestry: &Ancestry) {
        for culprit in ancestry.culprits.iter().filter(|culprit| culprit.generation <= self.position.generation()) {
            let (team, is_recent) = (self.palette.teams[culprit.side], culprit.generation >= ancestry.start);
            self.outline(culprit.bounds().grown(1), if is_recent { team } else { self.palette.faded(team, 0.35) });
            if culprit.is_shot() && is_recent {
                self.tag_above(culprit.bounds(), format!("Shot at {}", grouped(culprit.generation)), team);
            }
        }
        if self.position.verdict().is_some() {
            let damage = BOARD.cells().filter(|&cell| ancestry.includes(self.position.generation(), cell));
            damage.for_each(|cell| self.outline(Area::around(cell, 0), self.palette.text));
        }
    }

    /// A bar on each row that was weighed, longer the better it scored.
    fn thinking(&self, side: Side, decision: &Decision, opacity: f32) {
        let scores = || decision.weighed.iter().map(|&(_, score)| score);
        let (worst, best) = (scores().fold(f32::MAX, f32::min).max(-200.0), scores().fold(f32::MIN, f32::max));
        let start = self.position.field().launch_depth + 3;
        for &(shot, score) in &decision.weighed {
            let length = 1 + (20.0 * ((score - worst) / (best - worst).max(1.0)).clamp(0.0, 1.0)) as i32;
            let bar = side.area(start..=start + length - 1, shot.row..=shot.row);
            let is_chosen = decision.action == Some(Move::Fire(shot));
            let (colour, strength) =
                if is_chosen { (self.palette.accent, 1.0) } else { (self.palette.teams[side], 0.3) };
            self.painter.rect_filled(
                self.view.screen_rect(bar).shrink(1.0),
                1,
                self.palette.faded(colour, strength * opacity),
            );
            if is_chosen {
                self.tag_above(bar.grown(2), format!("Best of {}", decision.weighed.len()), self.palette.accent);
            }
        }
    }
}
