//! A line over the designer's board, with what each side has.

use bevy::prelude::Res;
use bevy_egui::egui::{Align, Align2, Rect};

use crate::{
    duel::Side,
    game::{
        scenes::duel::{designer::workbench::Workbench, matches::Shown},
        shell::{prelude::*, ui::painting::fitted},
    },
    text::counted,
};

pub fn show(mut screen: Screen, game: Shown, bench: Res<Workbench>) {
    screen.band("standing", Align::Min, 16.0, |ui, _| {
        let (left, right) = ui.allocate_space(ui.available_size()).1.split_left_right_at_fraction(0.5);
        let halves: [(Rect, Align2); 2] = [(left, Align2::LEFT_CENTER), (right, Align2::RIGHT_CENTER)];
        for (side, (room, anchor)) in Side::BOTH.into_iter().zip(halves) {
            let (position, name) =
                (game.position(), if side == Side::Left { bench.design().name.clone() } else { game.name(side) });
            let (energy, blocks) = (position.energy(side).unwrap_or(0), position.blocks(side).unwrap_or(0));
            let cores = counted(position.standing_cores(side).count() as u64, "core");
            let words = match ui.is_small() {
                true => name,
                false => format!("{name}: {cores}, {energy} energy, {}", counted(blocks, "block")),
            };
            ui.describe(fitted(ui.painter(), room, anchor, &words, bold(13.0), ui.palette().teams[side]), &words);
        }
    });
}
