//! The meters in a side's half of the bar. Which there are depends on the arena.

use bevy_egui::egui::Rect;

use super::half::Half;
use crate::{
    duel::{Currency, Position, Side},
    game::shell::prelude::*,
};

const ROW_HEIGHT: f32 = 17.0;
const NAME_WIDTH: f32 = 43.0;
const FIGURE_WIDTH: f32 = 19.0;
const WIDEST_SLOT: f32 = 14.0;

struct Stock {
    name: &'static str,
    held: u32,
    /// How much of the next unit has come back, from 0 to 1.
    regained: f32,
    most: u32,
}

fn stocks(position: &Position, side: Side) -> Vec<Stock> {
    let (rules, supplies) = (position.rules(side), position.supplies(side));
    let of = |name, currency| {
        let (held, most) = (supplies.stock(currency)?, rules.most(currency)?);
        Some(Stock { name, held, regained: position.regain_progress(side, currency), most })
    };
    let purges =
        rules.purges.map(|all| Stock { name: "Purges", held: supplies.purges, regained: 0.0, most: all.count });
    // Overtime forbids blocks and purges, however many are left.
    let is_overtime = position.is_overtime() && position.verdict().is_none();
    let defences = [of("Blocks", Currency::Blocks), purges].into_iter().flatten();
    let defences = defences.map(|stock| if is_overtime { Stock { held: 0, regained: 0.0, ..stock } } else { stock });
    of("Energy", Currency::Energy).into_iter().chain(defences).collect()
}

/// Says what blocks cost a side that has no stock of them.
fn block_terms(position: &Position, side: Side) -> Option<String> {
    match (position.rules(side).block_currency(), position.blocks(side)) {
        _ if position.is_overtime() => None,
        (Currency::Energy, _) => Some(format!("A block costs {} energy", position.block_price(side))),
        (_, None) => Some("Endless blocks".to_owned()),
        _ => None,
    }
}

impl Half<'_, '_, '_> {
    pub fn stocks(&self, start: f32, width: f32) {
        let position = self.game.position();
        let (stocks, terms) = (stocks(position, self.side), block_terms(position, self.side));
        let top = (self.bar.height() - ROW_HEIGHT * (stocks.len() + terms.iter().len()) as f32) / 2.0;
        let row_top = |row: usize| top + row as f32 * ROW_HEIGHT;
        stocks.iter().enumerate().for_each(|(row, stock)| self.meter(stock, start, width, row_top(row)));
        if let Some(terms) = terms {
            let colour = if position.can_afford_block(self.side) { self.palette.faint } else { self.palette.warning };
            self.text(self.rect(start, width, row_top(stocks.len()), ROW_HEIGHT), &terms, regular(12.0), colour);
        }
        self.describe_stocks(&stocks, self.rect(start, width, 4.0, self.bar.height() - 8.0));
    }

    /// Returns the stocks as a line that may break only between two of them. `place` is where it is written.
    pub fn stocks_in_words(&self, place: Rect) -> String {
        let stocks = stocks(self.game.position(), self.side);
        self.describe_stocks(&stocks, place);
        stocks.iter().map(|stock| format!("{}\u{a0}{}", stock.name, stock.held)).collect::<Vec<_>>().join("  ")
    }

    fn describe_stocks(&self, stocks: &[Stock], place: Rect) {
        let held: Vec<_> = stocks.iter().map(|stock| format!("{} {}", stock.name.to_lowercase(), stock.held)).collect();
        if !held.is_empty() {
            self.ui.describe(place, &format!("{} has {}", self.palette.team_names[self.side], held.join(", ")));
        }
    }

    fn meter(&self, stock: &Stock, start: f32, width: f32, top: f32) {
        let (palette, team) = (self.palette, self.palette.teams[self.side]);
        let is_dry = stock.held == 0 && stock.name == "Blocks";
        let [label, figure] = if is_dry { [palette.warning; 2] } else { [palette.faint, palette.text] };
        self.text(self.rect(start, NAME_WIDTH, top, ROW_HEIGHT), stock.name, regular(12.0), label);
        self.text(
            self.rect(start + NAME_WIDTH, FIGURE_WIDTH, top, ROW_HEIGHT),
            &stock.held.to_string(),
            bold(12.5),
            figure,
        );
        let first = start + NAME_WIDTH + FIGURE_WIDTH;
        let pitch = ((start + width - first) / stock.most.max(1) as f32).min(WIDEST_SLOT);
        let gap = if pitch > 8.0 { 2.5 } else { 1.0 };
        for slot in 0..stock.most {
            let part = |share: f32| self.rect(first + slot as f32 * pitch, (pitch - gap) * share, top + 3.0, 11.0);
            self.ui.painter().rect_filled(part(1.0), 1, if slot < stock.held { team } else { palette.raised });
            if slot == stock.held && stock.regained > 0.0 {
                self.ui.painter().rect_filled(part(stock.regained.min(1.0)), 1, palette.faded(team, 0.35));
            }
        }
    }
}
