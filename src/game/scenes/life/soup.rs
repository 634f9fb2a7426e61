//! The fields that describe a soup, and the card that fills the board with one.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::{
    sandbox::Sandbox,
    start::BoardCommand,
    start::{RandomSoup, Start},
};
use crate::{
    game::shell::{overlay::CLOSE, prelude::*},
    life::{MAX_SIDE, Soup, Surface, Symmetry},
    random::fresh_seed,
    text::{NumberError, whole_number},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<RandomSoupForm>().add_overlay(Overlay::RandomSoup, show_card);
    app.add_systems(OnEnter(Overlay::RandomSoup), fill_form);
}

/// A soup's density, symmetry and seed, as typed.
#[derive(Default)]
pub struct SoupForm {
    density: String,
    symmetry: Symmetry,
    seed: String,
}

impl SoupForm {
    pub fn of(soup: Soup) -> Self {
        Self { density: soup.density.to_string(), symmetry: soup.symmetry, seed: soup.seed.to_string() }
    }

    /// Shows the fields, and returns their soup if they all make sense.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Soup> {
        let density = |text: &str| whole_number(text.trim().trim_end_matches('%'), Soup::DENSITIES);
        let seed = |text: &str| whole_number(text, 0..=u64::MAX);
        ui.field("Density in %", &mut self.density, "How many cells in a hundred are alive", density);
        ui.field("Seed", &mut self.seed, "The same seed always gives the same cells", seed);
        ui.caption("Symmetry");
        for row in Symmetry::VARIANTS.chunks(if ui.is_small() { usize::MAX } else { 4 }) {
            ui.choice(&mut self.symmetry, row.iter().map(|&symmetry| (symmetry.name(), symmetry, symmetry.about())));
        }
        Some(Soup { density: density(&self.density).ok()?, symmetry: self.symmetry, seed: seed(&self.seed).ok()? })
    }
}

#[derive(Resource, Default)]
struct RandomSoupForm {
    size: String,
    soup: SoupForm,
}

/// The soup that the board started from, if it did.
pub fn on_board(sandbox: &Sandbox) -> Option<RandomSoup> {
    let Start::Soup(soup) = sandbox.kind().start()? else { return None };
    Some(*soup)
}

/// Shows a row that describes the board's soup, and changes it.
pub fn show_summary(ui: &mut Ui, actions: &mut Actions, random: RandomSoup) {
    ui.horizontal(|ui| {
        if ui.icon_button(icon::SLIDERS_HORIZONTAL, "Change the soup").clicked() {
            actions.trigger(Show(Overlay::RandomSoup));
        }
        if ui.icon_button(icon::DICE_FIVE, "Another soup like this").clicked() {
            let soup = Soup { seed: fresh_seed(), ..random.soup };
            actions.trigger(BoardCommand::Choose(Start::Soup(RandomSoup { soup, ..random })));
        }
        let size = random.size.map(|side| format!("{side}x{side}, ")).unwrap_or_default();
        ui.note_beside(format!("{size}{}", random.soup));
    });
}

fn fill_form(mut form: ResMut<RandomSoupForm>, sandbox: If<Res<Sandbox>>) {
    let RandomSoup { size, soup } = on_board(&sandbox).unwrap_or(RandomSoup::plain(fresh_seed()));
    *form = RandomSoupForm { size: size.map(|side| side.to_string()).unwrap_or_default(), soup: SoupForm::of(soup) };
}

fn show_card(mut screen: Screen, mut form: ResMut<RandomSoupForm>, sandbox: If<Res<Sandbox>>) {
    let (grid, is_plane) = (sandbox.grid(), sandbox.board().surface() == Surface::Plane);
    let size = |text: &str| -> Result<Option<u64>, NumberError> {
        (!text.trim().is_empty()).then(|| whole_number(text, 1..=MAX_SIDE as u64)).transpose()
    };
    screen.overlay("Random soup", 500.0, |ui, actions| {
        ui.field("Size", &mut form.size, "The side of a square soup, in cells", size);
        let whole = if is_plane { "it is" } else { "it fills the grid:" };
        ui.note(format!("With no size, {whole} {} x {}.", grid.width, grid.height));
        let soup = form.soup.show(ui).zip(size(&form.size).ok()).map(|(soup, size)| RandomSoup { size, soup });
        ui.add_space(6.0);
        if let Some(soup) = ui.confirm("Make the soup", "Replaces the board. Undo brings it back", soup) {
            actions.trigger(BoardCommand::Choose(Start::Soup(soup)));
            actions.run(&CLOSE);
        }
    });
}
