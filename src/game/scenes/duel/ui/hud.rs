//! The bar over the duel: each side's name, status and supplies, and the score between them.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Color32, FontId, Painter, Rect, Sense, pos2};

use super::ladder::paint_emblem;
use crate::{
    duel::{Card, Currency, Position, Refusal, Shot, Side, Verdict, may_play},
    game::{
        scenes::duel::{
            matches::{LocalPerson, Match, Orders, Phase, Seat, Shown},
            progress::{Rung, Score},
        },
        shell::{prelude::*, ui::painting::paint_shape},
    },
    text::{capitalised, counted, grouped},
};

const HEIGHT: f32 = 74.0;
/// Generations for which a move still counts as what a side is doing.
const JUST_NOW: u32 = 20;
/// The generations before overtime that are counted down.
const COUNTDOWN: u32 = 500;

/// Paints one side's half of the bar, measuring inwards from that side's edge.
struct Half<'a> {
    painter: &'a Painter,
    bar: Rect,
    side: Side,
    palette: &'static Palette,
}

pub fn show(mut screen: Screen, game: Shown, score: Res<Score>, people: Query<(&Seat, &Orders), With<LocalPerson>>) {
    screen.top_bar("hud", HEIGHT, |ui, _| {
        let (painter, bar, palette) = (ui.painter(), ui.max_rect(), ui.palette());
        // The middle counts cores where a match is fought for them, and otherwise the wins of the series.
        let has_energy = |side| game.position().rules(side).currency() == Currency::Energy;
        let counts_cores = Side::BOTH.into_iter().any(has_energy);
        for side in Side::BOTH {
            let is_armed = people.iter().any(|(plays, orders)| plays.0 == side && orders.armed.is_some());
            let half = Half { painter, bar, side, palette };
            half.identity(&game, is_armed, if counts_cores { score.wins[side] } else { 0 });
            if game.position().rules(side).blocks.is_some() {
                let summary = half.stocks(game.position());
                ui.interact(half.rect(172.0, 160.0, 4.0, 66.0), ui.id().with(side as u8), Sense::hover())
                    .named(&summary);
            } else if has_energy(side) {
                half.energy(game.position());
            } else {
                half.supplies(game.position());
            }
            let count =
                if counts_cores { game.position().standing_cores(side).count() as u32 } else { score.wins[side] };
            half.text(bar.width() / 2.0 - 28.0, 22.0, Align::Max, &count.to_string(), bold(28.0), palette.teams[side]);
        }
        let centred = |y, text: &str, font, colour| {
            painter.text(pos2(bar.center().x, bar.top() + y), Align2::CENTER_CENTER, text, font, colour)
        };
        centred(23.0, if counts_cores { "CORES" } else { "WINS" }, bold(10.5), palette.faint);
        let position = game.position();
        let mut generation = format!("Generation {}", grouped(game.generation().min(game.timeline().length())));
        let rules = position.ending();
        if rules.sudden_death && !position.is_overtime() && rules.overtime_from < rules.draw_at {
            generation += &format!(" of {}", grouped(rules.overtime_from));
        }
        centred(46.0, &generation, bold(13.0), palette.text);
        let place = if game.setup().is_replay() { "Replay" } else { &capitalised(position.arena().name()) };
        if position.is_overtime() && game.timeline().length() != rules.overtime_from {
            let phase = if rules.sudden_death { "SUDDEN DEATH" } else { "OVERTIME" };
            centred(62.0, &format!("{phase}: NO BLOCKS"), bold(12.0), palette.warning);
        } else if let Some(left) = generations_to_overtime(&game) {
            let deadline = if rules.sudden_death { "TIME IS UP" } else { "OVERTIME" };
            let countdown = format!("{deadline} IN {left}");
            let place = centred(62.0, &countdown, bold(12.0), palette.warning);
            ui.interact(place, ui.id().with("countdown"), Sense::hover()).named(&countdown);
        } else if position.rules(Side::Left).is_surging(position.generation()) && position.verdict().is_none() {
            centred(62.0, "DOUBLE ENERGY", bold(12.0), palette.accent);
        } else {
            centred(62.0, &format!("{place} · seed {}", game.setup().seed), regular(12.0), palette.faint);
        }
    });
}

/// Counts down to overtime, once that is near.
fn generations_to_overtime(game: &Match) -> Option<u32> {
    let (position, rules) = (game.position(), game.position().ending());
    let left = rules.overtime_from.checked_sub(position.generation()).filter(|left| (1..=COUNTDOWN).contains(left));
    left.filter(|_| position.verdict().is_none() && rules.overtime_from < rules.draw_at)
}

/// What a side is doing, and whether that means trouble.
fn status(game: &Match, side: Side, is_armed: bool) -> (&'static str, bool) {
    let position = game.position();
    let last_move = game.recent_moves(JUST_NOW).iter().rfind(|played| played.side == side);
    let has_fired =
        || game.recent_moves(game.generation()).iter().any(|played| played.side == side && played.is_shot());
    let is_touched = position.is_jammed(side);
    let block = may_play(position, side, Card::Block);
    match (position.verdict(), last_move) {
        (Some(Verdict::Won(winner)), _) if winner == side => ("Victory", false),
        (Some(Verdict::Won(_)), ..) if position.base(side).spec.cores_to_lose > 1 => ("Defeat", true),
        (Some(Verdict::Won(_)), ..) => ("Core destroyed", true),
        (Some(Verdict::Draw), ..) => ("Draw", false),
        _ if is_touched && block == Err(Refusal::OutOf(Currency::Blocks)) => ("Hit, and out of blocks!", true),
        _ if is_touched && block == Err(Refusal::OutOf(Currency::Energy)) => ("Hit, and drained!", true),
        (_, Some(played)) if played.is_block() => ("Blocking", false),
        (_, Some(played)) if !played.is_shot() => ("Purging", false),
        _ if is_touched => ("Under attack", true),
        (_, Some(_)) => ("Firing", false),
        _ if is_armed && game.phase() == Phase::Live => ("Shot armed", false),
        _ if position.reload_progress(side) < 1.0 && !has_fired() => ("Getting ready", false),
        _ if position.reload_progress(side) < 1.0 => ("Reloading", false),
        _ if !position.ships(side).any(|ship| position.can_afford(side, Card::Ship(ship))) => ("Saving up", false),
        _ => ("Ready to fire", false),
    }
}

impl Half<'_> {
    fn x(&self, inset: f32) -> f32 {
        if self.side == Side::Left { self.bar.left() + inset } else { self.bar.right() - inset }
    }

    fn rect(&self, inset: f32, width: f32, top: f32, height: f32) -> Rect {
        Rect::from_two_pos(
            pos2(self.x(inset), self.bar.top() + top),
            pos2(self.x(inset + width), self.bar.top() + top + height),
        )
    }

    /// Give `align` as for the left side. It is mirrored on the right.
    fn text(&self, inset: f32, y: f32, align: Align, text: &str, font: FontId, colour: Color32) {
        let align = match (self.side, align) {
            (Side::Right, Align::Min) => Align::Max,
            (Side::Right, Align::Max) => Align::Min,
            _ => align,
        };
        self.painter.text(pos2(self.x(inset), self.bar.top() + y), Align2([align, Align::Center]), text, font, colour);
    }

    fn caption(&self, inset: f32, text: &str) {
        self.text(inset, 20.0, Align::Min, &text.to_uppercase(), bold(10.5), self.palette.faint);
    }

    /// Paints a slot that is filled from its outer end, as far as `share`.
    fn meter(&self, inset: f32, width: f32, share: f32) {
        let team = self.palette.teams[self.side];
        self.painter.rect_filled(self.rect(inset, width, 35.0, 16.0), 3, self.palette.raised);
        if share > 0.0 {
            let colour = if share < 1.0 { self.palette.faded(team, 0.4) } else { team };
            self.painter.rect_filled(self.rect(inset, width * share.min(1.0), 35.0, 16.0), 3, colour);
        }
    }

    /// Paints the side's name and status, with its `wins` unless they are 0.
    fn identity(&self, game: &Match, is_armed: bool, wins: u32) {
        let team = self.palette.teams[self.side];
        self.painter.rect_filled(self.rect(2.0, 5.0, 10.0, HEIGHT - 20.0), 2, team);
        let rung = Rung::of(game.setup()).filter(|_| !game.setup().players[self.side].is_local());
        let mut heading = self.palette.team_names[self.side].to_uppercase();
        if let Some(rung) = rung {
            heading += &format!(" · RUNG {}", rung.number());
            paint_emblem(self.painter, self.rect(124.0, 36.0, 9.0, 36.0), rung, team);
        }
        if wins > 0 && Rung::of(game.setup()).is_none() {
            heading += &format!(" · {}", counted(wins, "win").to_uppercase());
        }
        self.text(17.0, 16.0, Align::Min, &heading, bold(10.5), team);
        let name: String = game.name(self.side).chars().take(11).collect();
        self.text(17.0, 35.0, Align::Min, &name, bold(22.0), team);
        let (status, is_trouble) = status(game, self.side, is_armed);
        let (font, colour) =
            if is_trouble { (bold(13.5), self.palette.warning) } else { (regular(13.5), self.palette.text) };
        self.text(17.0, 57.0, Align::Min, status, font, colour);
    }

    /// The extra points that each gap gets in a wide window.
    fn spare(&self) -> f32 {
        ((self.bar.width() - 940.0) / 10.0).clamp(0.0, 30.0)
    }

    /// Paints a row each for energy, blocks and purges, and returns the same in words.
    fn stocks(&self, position: &Position) -> String {
        let (rules, supplies, side) = (position.rules(self.side), position.supplies(self.side), self.side);
        let stock = |currency| {
            (
                supplies.stock(currency).unwrap_or(0),
                position.regain_progress(side, currency),
                rules.most(currency).unwrap_or(0),
            )
        };
        let purges = (supplies.purges, 0.0, rules.purges.unwrap_or_default().count);
        let rows = [("Energy", stock(Currency::Energy)), ("Blocks", stock(Currency::Blocks)), ("Purges", purges)];
        let (start, room, team) = (168.0 + self.spare(), 124.0 + 4.0 * self.spare(), self.palette.teams[side]);
        let mut words = Vec::new();
        for ((name, (held, regained, most)), y) in rows.into_iter().zip([17.0, 37.0, 57.0]) {
            let (held, regained) = if position.is_overtime() && position.verdict().is_none() && name != "Energy" {
                (0, 0.0)
            } else {
                (held, regained)
            };
            let colour = if held == 0 && name == "Blocks" { self.palette.warning } else { self.palette.text };
            self.text(start, y, Align::Min, &name.to_uppercase(), bold(10.5), self.palette.faint);
            self.text(start + 68.0, y, Align::Max, &held.to_string(), bold(13.5), colour);
            let pitch = (room / most.max(1) as f32).min(16.0);
            for slot in 0..most {
                let part =
                    |share: f32| self.rect(start + 75.0 + slot as f32 * pitch, (pitch - 2.5) * share, y - 6.5, 13.0);
                self.painter.rect_filled(part(1.0), 2, if slot < held { team } else { self.palette.raised });
                if slot == held {
                    self.painter.rect_filled(part(regained.min(1.0)), 2, self.palette.faded(team, 0.4));
                }
            }
            words.push(format!("{} {held}", name.to_lowercase()));
        }
        format!("{} has {}", self.palette.team_names[side], words.join(", "))
    }

    fn energy(&self, position: &Position) {
        let (held, most) =
            (position.energy(self.side).unwrap_or(0), position.rules(self.side).most(Currency::Energy).unwrap_or(0));
        let (start, width) = (172.0 + self.spare(), 160.0 + 3.0 * self.spare());
        self.caption(start, &format!("Energy: {held}"));
        let (supply, pitch) =
            (held as f32 + position.regain_progress(self.side, Currency::Energy), width / most.max(1) as f32);
        (0..most).for_each(|slot| self.meter(start + slot as f32 * pitch, pitch - 2.0, supply - slot as f32));
        if !position.is_overtime() {
            let colour = if position.can_afford_block(self.side) { self.palette.faint } else { self.palette.warning };
            self.text(
                start,
                62.0,
                Align::Min,
                &format!("A block costs {}", position.block_price(self.side)),
                regular(11.5),
                colour,
            );
        }
    }

    fn supplies(&self, position: &Position) {
        let (supplies, spare) = (position.supplies(self.side), self.spare());
        let (blocks, reload, ship) = (172.0 + spare, 260.0 + 2.0 * spare, 326.0 + 3.0 * spare);

        self.caption(blocks, "Blocks");
        match (supplies.stock(Currency::Blocks), position.rules(self.side).most(Currency::Blocks)) {
            _ if position.is_overtime() => {
                self.text(blocks, 43.0, Align::Min, "None", bold(14.0), self.palette.warning)
            }
            (Some(held), Some(stock)) => {
                let (supply, pitch) =
                    (held as f32 + position.regain_progress(self.side, Currency::Blocks), 80.0 / stock.max(4) as f32);
                (0..stock).for_each(|slot| self.meter(blocks + slot as f32 * pitch, pitch - 4.0, supply - slot as f32));
            }
            _ => self.text(blocks, 43.0, Align::Min, "Endless", bold(14.0), self.palette.text),
        }
        self.caption(reload, "Reload");
        self.meter(reload, 54.0 + spare / 2.0, position.reload_progress(self.side));
        let Some(next) = supplies.next_ship else { return };
        self.caption(ship, &format!("Next: {}", next.name()));
        paint_shape(
            self.painter,
            self.rect(ship, 36.0, 31.0, 25.0),
            &position.base(self.side).launch(Shot { ship: next, row: 0, flipped: false }).cells().collect(),
            self.palette.teams[self.side],
        );
    }
}
