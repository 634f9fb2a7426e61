//! What is drawn over the duel's board to explain it: labels, each person's marks, and an AI's thinking.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align, Align2},
};

use super::{
    narration::narrate,
    pen::{Pen, homewards},
};
use crate::{
    duel::{Decision, Downfall, Move, Side, judge},
    game::{
        scenes::duel::{
            DUEL,
            matches::{Ai, Orders, Phase, PlayerKind, Seat, Shown},
            person::{Aids, Forecasts, Foresight, Grip, Hold, PlayerHand},
            words::Words,
        },
        shell::{
            prelude::*,
            ui::painting::{keep_labels_off, write},
            view::Turn,
        },
    },
    life::Area,
    text::grouped,
};

/// The generations for which a move keeps its label while a fall is explained.
const LABEL_TIME: u32 = 60;
/// The generations for which the cores and the danger lines are named, at the start of a match.
const FIXTURE_LABEL_TIME: u32 = 240;

pub fn plugin(app: &mut App) {
    let marks = (keep_labels_off_aims, draw_arena, narrate, draw_people).chain();
    app.add_systems(EguiPrimaryContextPass, marks.in_set(DUEL).run_if(in_state(DUEL)).in_set(UiOrder::Marks));
}

/// Generations for which an AI's weighing stays on show.
const THOUGHT_TIME: u32 = 60;

fn keep_labels_off_aims(mut screen: Screen, people: Query<(&Seat, &PlayerHand)>, game: Shown, view: Res<View>) {
    for (&Seat(side), hand) in people {
        if let Some(action) = hand.aimed(game.position(), side) {
            keep_labels_off(&screen.context(), view.screen_rect(game.position().bounds(side, action).grown(1)));
        }
    }
}

fn draw_arena(
    mut screen: Screen,
    ais: Query<(&Seat, &Ai, &ChildOf)>,
    game: Shown,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let pen = Pen { board: BoardPen::new(&mut screen, "arena", &view), position: game.position() };
    // On a small board the names go before the first ships reach them.
    let names_fixtures = match pen.ui.is_small() {
        true => game.generation() < FIXTURE_LABEL_TIME / 3,
        false => game.generation() < FIXTURE_LABEL_TIME || game.setup().has_player(&PlayerKind::Pupil),
    };
    Side::BOTH.into_iter().for_each(|side| pen.labels(side, names_fixtures));
    pen.machines();
    for (&Seat(side), ai, _) in ais.iter().filter(|(.., of)| settings.show_thinking && of.parent() == game.entity) {
        if let Some((generation, decision)) = &ai.last_weighed
            && let Some(age @ ..THOUGHT_TIME) = game.generation().checked_sub(*generation)
        {
            pen.thinking(side, decision, 1.0 - (age as f32 / THOUGHT_TIME as f32).powi(3));
        }
    }
    if let Some(downfall) = game.downfall() {
        pen.blame(downfall);
    }
}

fn draw_people(
    mut screen: Screen,
    people: Query<(&Seat, &PlayerHand, &Orders, &Forecasts)>,
    game: Shown,
    hold: Shown<&Hold>,
    clock: Res<Clock>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let pen = Pen { board: BoardPen::new(&mut screen, "people", &view), position: game.position() };
    for (&Seat(side), hand, orders, forecasts) in people {
        let (words, aids) = (Words::new(&game, side, pen.palette, view.turn()), Aids::new(game.setup(), &settings));
        if game.phase() == Phase::Live {
            // The ghost comes first, so that it covers no label.
            if let Some((_, ghost)) = forecasts.flight.get() {
                pen.ghost(side, ghost, pen.palette.warning, forecasts.ghost_age().filter(|_| !settings.reduced_motion));
            }
            match aids.by_eye {
                true => pen.answers(side, hand.card(pen.position, side), &words),
                false => pen.threats(side, forecasts, hand.grip == Grip::Block, &words),
            }
            pen.orders(side, orders, &words);
        }
        if let Some(action) = hand.aimed(pen.position, side).filter(|_| game.phase() == Phase::Live) {
            // The frame is drawn first, so that it crosses no label.
            if **hold != Hold::Free {
                pen.held_frame();
            }
            pen.piece_in_hand(side, action, forecasts, &settings);
            if let Some((made_for, foresight)) = forecasts.aimed.get().filter(|_| hand.complaint.is_none()) {
                pen.forecast(side, made_for, &foresight.forecast, &words);
            }
            if let Some((shot, ghost)) = forecasts.flight.get().filter(|_| hand.complaint.is_none())
                && judge(pen.position, side, Move::Fire(shot)).is_ok()
            {
                pen.first_collision(side, shot, ghost);
            }
            if game.setup().local_sides().next() == Some(side) {
                if forecasts.strip.get().is_some() {
                    pen.strip_key(side);
                } else if forecasts.strip.is_pending() {
                    pen.strip_to_come();
                }
            }
            if **hold != Hold::Free {
                pen.held(side, action, clock.is_paused());
            }
            if !aids.real_time && hand.complaint.is_none() {
                pen.waiting(side, action);
            }
        }
        if let Some(complaint) = &hand.complaint {
            pen.complaint(complaint, &words);
        }
    }
}

impl Pen<'_> {
    /// Every ship's shield shows while a block is in hand, and otherwise only a threat's.
    fn threats(&self, side: Side, forecasts: &Forecasts, has_block: bool, words: &Words) {
        let threats = forecasts.threats.get().map_or(&[][..], |(_, threats)| threats);
        for incoming in self.position.incoming(side) {
            let threat = threats.iter().find(|threat| threat.shot == incoming.launch);
            if has_block || threat.is_some() {
                self.shield(&incoming, false, words);
            }
            if let Some(threat) = threat {
                self.threat(&incoming, threat, words);
            }
        }
    }

    fn piece_in_hand(&self, side: Side, action: Move, forecasts: &Forecasts, settings: &Settings) {
        if let Some((_, Foresight { forecast, ghost, cores_at_risk })) = forecasts.aimed.get() {
            for &(core, chance) in cores_at_risk {
                self.tag_above(
                    core,
                    &format!("{:.0}% likely to fall, without this move", chance * 100.0),
                    self.palette.faint,
                );
            }
            self.outcome(side, forecast, ghost, forecasts.ghost_age().filter(|_| !settings.reduced_motion));
        }
        if let (Move::Fire(shot), Some((made_for, rows))) = (action, forecasts.strip.get())
            && made_for == (shot.ship, shot.flipped)
        {
            self.strip(side, rows, shot.row);
        }
        self.aim(side, action);
    }

    fn labels(&self, side: Side, names_fixtures: bool) {
        for (core, stands) in self.position.cores(side) {
            let (text, colour) =
                if stands { ("CORE", self.palette.teams[side]) } else { ("FALLEN", self.palette.faint) };
            let way = match self.whole().encloses(core.shifted(0, 8)) {
                _ if self.view.turn() != Turn::None => homewards(side).flip(),
                true => Align2::CENTER_BOTTOM,
                false => Align2::CENTER_TOP,
            };
            if names_fixtures || !stands {
                write(self.ui.painter(), self.beside(core.grown(5), way, 1.0), text, colour);
            }
            if stands {
                keep_labels_off(&self.ui, self.view.screen_rect(core.grown(3)));
                self.describe(self.view.screen_rect(core), &format!("{}'s core", self.palette.team_names[side]));
            }
        }
        if names_fixtures && !self.position.base(side).danger_lines.is_empty() {
            // The label goes behind the lines, since the gap between them is too narrow in a small window.
            let text = if self.view.turn() == Turn::None { "DANGER\nLINE" } else { "DANGER LINE" };
            write(self.ui.painter(), self.behind_line(side, Align::Min), text, self.palette.teams[side]);
        }
    }

    /// Frames and names each machine while it works.
    fn machines(&self) {
        for machine in self.position.working_machines() {
            let (area, colour) = (machine.area.grown(2), self.palette.teams[machine.spec.side]);
            let frame = self.view.screen_rect(area);
            self.outline(area, self.palette.faded(colour, 0.45));
            write(
                self.ui.painter(),
                self.beside(area, Align2::RIGHT_CENTER, 5.0),
                &machine.spec.name.to_uppercase(),
                colour,
            );
            self.describe(frame, &format!("A working {}", machine.spec.name));
        }
    }

    /// Marks the moves that an explanation names, and at the end the damage itself.
    fn blame(&self, Downfall { moves, ancestry, end, .. }: &Downfall) {
        let now = self.position.generation();
        for played in moves.iter().filter(|played| played.generation <= now) {
            let (team, what) = (self.palette.teams[played.side], if played.is_shot() { "Shot" } else { "Block" });
            self.outline(played.bounds.grown(1), team);
            // Until the end, older labels would hide the ships that follow.
            if now >= *end || now - played.generation < LABEL_TIME {
                self.tag_beside(played.bounds.grown(1), &format!("{what} at {}", grouped(played.generation)), team);
            }
        }
        if now >= *end {
            let damage = self.whole().cells().filter(|&cell| ancestry.includes(now, cell));
            damage.for_each(|cell| self.outline(Area::around(cell, 0), self.palette.text));
        }
    }

    /// Draws a bar on each row that an AI weighed, longer the better it scored.
    fn thinking(&self, side: Side, decision: &Decision, opacity: f32) {
        let scores = || decision.weighed.iter().map(|&(_, score)| score);
        let (worst, best) = (scores().fold(f32::MAX, f32::min).max(-200.0), scores().fold(f32::MIN, f32::max));
        let start = self.position.base(side).spec.launch_depth + 3;
        for &(shot, score) in &decision.weighed {
            let length = 1 + (20.0 * ((score - worst) / (best - worst).max(1.0)).clamp(0.0, 1.0)) as i64;
            let bar = self.position.base(side).area(start..=start + length - 1, shot.row..=shot.row);
            let is_chosen = decision.action == Some(Move::Fire(shot));
            let (colour, strength) =
                if is_chosen { (self.palette.accent, 1.0) } else { (self.palette.teams[side], 0.3) };
            self.ui.painter().rect_filled(
                self.view.screen_rect(bar).shrink(1.0),
                1,
                self.palette.faded(colour, strength * opacity),
            );
            if is_chosen {
                self.tag_above(bar.grown(2), &format!("Best of {}", decision.weighed.len()), self.palette.accent);
            }
        }
    }
}
