//! The bar over the duel: each side's name, status and supplies, and the score between them.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Color32, FontId, Painter, Rect, pos2};

use crate::{
    duel::{Move, Shot, Side, Verdict},
    game::{
        scenes::duel::session::{
            current::{Match, Phase},
            orders::Orders,
            players::{Person, Plays},
            scores::Score,
        },
        shell::{
            palette::Palette,
            ui::{
                painting::paint_shape,
                screen::Screen,
                theme::{Themed, bold, regular},
            },
        },
    },
    text::{capitalised, grouped},
};

const HEIGHT: f32 = 74.0;
/// Generations for which a move still counts as what a side is doing.
const JUST_NOW: u32 = 20;

/// Paints one side's half of the bar, measuring inwards from that side's edge.
struct Half<'a> {
    painter: &'a Painter,
    bar: Rect,
    side: Side,
    palette: &'static Palette,
}

pub fn show(mut screen: Screen, game: Res<Match>, score: Res<Score>, people: Query<(&Plays, &Orders), With<Person>>) {
    screen.top_bar("hud", HEIGHT, |ui, _| {
        let (painter, bar, palette) = (ui.painter(), ui.max_rect(), ui.palette());
        for side in Side::BOTH {
            let is_armed = people.iter().any(|(plays, orders)| plays.0 == side && orders.armed.is_some());
            let half = Half { painter, bar, side, palette };
            half.identity(&game, is_armed);
            half.supplies(&game);
            half.text(
                bar.width() / 2.0 - 14.0,
                22.0,
                Align::Max,
                &score.wins[side].to_string(),
                bold(28.0),
                palette.teams[side],
            );
        }
        let centred = |y, text: &str, font, colour| {
            painter.text(pos2(bar.center().x, bar.top() + y), Align2::CENTER_CENTER, text, font, colour)
        };
        centred(20.0, ":", bold(24.0), palette.faint);
        let position = game.position();
        let generation = format!("Generation {}", grouped(game.generation().min(game.timeline().length())));
        centred(46.0, &generation, bold(13.0), palette.text);
        let place = if game.setup().is_replay() { "Replay" } else { &capitalised(position.arena().name()) };
        if position.is_overtime() {
            centred(62.0, "OVERTIME: NO BLOCKS", bold(12.0), palette.warning);
        } else {
            centred(62.0, &format!("{place} · seed {}", game.setup().seed), regular(12.0), palette.faint);
        }
    });
}

/// What a side is doing, and whether that means trouble.
fn status(game: &Match, side: Side, is_armed: bool) -> (&'static str, bool) {
    let position = game.position();
    let last_move = game.recent_moves(JUST_NOW).iter().rfind(|played| played.side == side);
    let is_touched = position.has_contact(side) && !position.is_overtime();
    match (position.verdict(), last_move) {
        (Some(Verdict::Won(winner)), _) if winner == side => ("Victory", false),
        (Some(Verdict::Won(_)), ..) => ("Core destroyed", true),
        (Some(Verdict::Draw), ..) => ("Draw", false),
        _ if is_touched && position.supplies(side).blocks == Some(0) => ("Hit, and out of blocks!", true),
        (_, Some(played)) if !played.is_shot() => ("Blocking", false),
        _ if is_touched => ("Under attack", true),
        (_, Some(_)) => ("Firing", false),
        _ if is_armed && game.phase() == Phase::Live => ("Shot armed", false),
        _ if position.reload_progress(side) < 1.0 => ("Reloading", false),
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

    /// `align` is as on the left side.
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

    /// An empty slot, filled from the outer end.
    fn meter(&self, inset: f32, width: f32, share: f32) {
        let team = self.palette.teams[self.side];
        self.painter.rect_filled(self.rect(inset, width, 35.0, 16.0), 3, self.palette.raised);
        if share > 0.0 {
            let colour = if share < 1.0 { self.palette.faded(team, 0.4) } else { team };
            self.painter.rect_filled(self.rect(inset, width * share.min(1.0), 35.0, 16.0), 3, colour);
        }
    }

    fn identity(&self, game: &Match, is_armed: bool) {
        let team = self.palette.teams[self.side];
        self.painter.rect_filled(self.rect(2.0, 5.0, 10.0, HEIGHT - 20.0), 2, team);
        self.text(17.0, 16.0, Align::Min, &self.palette.team_names[self.side].to_uppercase(), bold(10.5), team);
        let name: String = game.name(self.side).chars().take(11).collect();
        self.text(17.0, 35.0, Align::Min, &name, bold(22.0), team);
        let (status, is_trouble) = status(game, self.side, is_armed);
        let (font, colour) =
            if is_trouble { (bold(13.5), self.palette.warning) } else { (regular(13.5), self.palette.text) };
        self.text(17.0, 57.0, Align::Min, status, font, colour);
    }

    fn supplies(&self, game: &Match) {
        let position = game.position();
        let supplies = position.supplies(self.side);
        let spare = ((self.bar.width() - 940.0) / 10.0).clamp(0.0, 30.0);
        let (blocks, reload, ship) = (172.0 + spare, 260.0 + 2.0 * spare, 326.0 + 3.0 * spare);

        self.caption(blocks, "Blocks");
        match (supplies.blocks, position.arena().rules.block_stock) {
            _ if position.is_overtime() => {
                self.text(blocks, 43.0, Align::Min, "None", bold(14.0), self.palette.warning)
            }
            (Some(held), Some(stock)) => {
                let (supply, pitch) = (held as f32 + position.regain_progress(self.side), 80.0 / stock.max(4) as f32);
                (0..stock).for_each(|slot| self.meter(blocks + slot as f32 * pitch, pitch - 4.0, supply - slot as f32));
            }
            _ => self.text(blocks, 43.0, Align::Min, "Endless", bold(14.0), self.palette.text),
        }
        self.caption(reload, "Reload");
        self.meter(reload, 54.0 + spare / 2.0, position.reload_progress(self.side));
        self.caption(ship, &format!("Next: {}", supplies.next_ship.name()));
        paint_shape(
            self.painter,
            self.rect(ship, 36.0, 31.0, 25.0),
            &position.placement(self.side, Move::Fire(Shot { row: 0, flipped: false })).cells().collect(),
            self.palette.teams[self.side],
        );
    }
}
