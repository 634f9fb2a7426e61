//! The moving picture of a reaction.

use std::sync::LazyLock;

use bevy_egui::egui::{Mesh, Rect, Ui, Vec2, vec2};

use crate::{
    game::shell::ui::theme::Themed,
    life::{Area, Grid, Rule},
    puzzle::guide::{CARDS, Card, EXAMPLE_BOARD, EXAMPLE_LENGTH},
};

const GENERATIONS_A_SECOND: f64 = 18.0;
/// How many generations are shown after the board has stopped changing.
const STILL_GENERATIONS: usize = 8;
const HEIGHT_OVER_WIDTH: f32 = 0.72;

static ANIMATIONS: LazyLock<Vec<Animation>> = LazyLock::new(|| CARDS.iter().map(Animation::of).collect());

struct Animation {
    boards: Vec<Grid>,
    /// An area that holds every cell that is ever alive.
    bounds: Area,
}

impl Animation {
    fn of(card: &Card) -> Self {
        let mut boards = card.example().run(Rule::LIFE, EXAMPLE_LENGTH);
        if let Some(settled) = boards.windows(2).position(|pair| pair[0] == pair[1]) {
            boards.truncate(settled + STILL_GENERATIONS);
        }
        let cells = boards.iter().flat_map(|board| board.cells_in(EXAMPLE_BOARD));
        let bounds = cells.map(|cell| Area::around(cell, 2)).reduce(Area::union).unwrap_or(EXAMPLE_BOARD);
        Self { boards, bounds }
    }
}

/// Plays a card's reaction over a faint copy of its start, and returns the frame. With `is_still`, only on hover.
pub fn animation(ui: &mut Ui, card: &Card, is_still: bool) -> Rect {
    let (frame, palette) = (frame(ui), ui.palette());
    let Some((_, Animation { boards, bounds })) = CARDS.iter().zip(&*ANIMATIONS).find(|(other, _)| *other == card)
    else {
        return frame;
    };
    let moves = !is_still || ui.rect_contains_pointer(frame);
    let generation =
        if moves { (ui.input(|input| input.time) * GENERATIONS_A_SECOND) as usize % boards.len() } else { 0 };
    let size = vec2(bounds.width as f32, bounds.height as f32);
    let side = (frame.size() / size).min_elem().floor();
    let corner = (frame.center() - size * side / 2.0).round();
    let place = |x: i64, y: i64| corner + vec2((x - bounds.x) as f32, (y - bounds.y) as f32) * side;
    let mut mesh = Mesh::default();
    for (board, colour) in [(&boards[0], palette.line), (&boards[generation], palette.accent)] {
        for cell in board.cells_in(*bounds) {
            mesh.add_colored_rect(Rect::from_min_size(place(cell.x, cell.y), Vec2::splat(side - 1.0)), colour);
        }
    }
    ui.painter().add(mesh);
    if card.meets.is_none() {
        ui.painter().vline(place(EXAMPLE_BOARD.width, 0).x, frame.y_range(), (1.5, palette.faint));
    }
    frame
}

pub fn frame(ui: &mut Ui) -> Rect {
    let rect = ui.allocate_space(vec2(1.0, HEIGHT_OVER_WIDTH) * ui.available_width()).1;
    ui.painter().rect_filled(rect, 4, ui.palette().ground);
    rect
}
