//! The one card that asks which stretch of a run to save as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{files::save_as::SaveAs, prelude::*};
use crate::{
    files::{FileError, FileKind},
    film::Film,
    game::platform::jobs::{Slice, Work},
    text::{grouped, whole_number},
};

pub fn plugin(app: &mut App) {
    app.add_observer(open_card).add_overlay(Overlay::SaveGif, show_card);
    app.add_systems(OnExit(Overlay::SaveGif), |mut commands: Commands| commands.remove_resource::<GifForm>());
}

/// What a scene can save as a GIF.
#[derive(Event, Clone)]
pub struct GifOffer {
    pub file_stem: String,
    pub note: &'static str,
    pub stretch: GifRange,
    pub film: Arc<dyn Fn(RangeInclusive<u64>) -> Film + Send + Sync>,
}

#[derive(Clone)]
pub enum GifRange {
    /// Any part of what has happened, up to generation `last`.
    Past { last: u64, suggested: RangeInclusive<u64> },
    /// A number of steps that start from the present one.
    Ahead { label: &'static str, most: u64, suggested: u64 },
}

#[derive(Resource)]
struct GifForm {
    offer: GifOffer,
    from: String,
    to: String,
}

fn open_card(offer: On<GifOffer>, mut commands: Commands) {
    let (from, to) = match &offer.stretch {
        GifRange::Past { suggested, .. } => (*suggested.start(), *suggested.end()),
        GifRange::Ahead { suggested, .. } => (0, *suggested),
    };
    commands.insert_resource(GifForm { offer: offer.clone(), from: grouped(from), to: grouped(to) });
    commands.trigger(Show(Overlay::SaveGif));
}

fn show_card(mut screen: Screen, mut form: If<ResMut<GifForm>>) {
    screen.overlay("Save a GIF", 340.0, |ui, actions| {
        ui.note(form.offer.note);
        let stretch = form.ask_for_stretch(ui);
        if let Some(stretch) = ui.confirm("Save the GIF", "Choose where the GIF goes", stretch) {
            let (stem, film) = (&form.offer.file_stem, form.offer.film.clone());
            actions.trigger(SaveAs::in_slices("Save the GIF", stem, FileKind::GIF, move |_| film(stretch.clone())));
        }
    });
}

impl GifForm {
    fn ask_for_stretch(&mut self, ui: &mut Ui) -> Option<RangeInclusive<u64>> {
        match self.offer.stretch {
            GifRange::Past { last, .. } => {
                let parse_from = |text: &str| whole_number(text, 0..=last);
                ui.field("From generation", &mut self.from, "The first frame", parse_from);
                let from = parse_from(&self.from).ok();
                let parse_to = |text: &str| whole_number(text, from.unwrap_or(0)..=last);
                ui.field("To generation", &mut self.to, "The last frame", parse_to);
                Some(from?..=parse_to(&self.to).ok()?)
            }
            GifRange::Ahead { label, most, .. } => {
                let parse = |text: &str| whole_number(text, 1..=most);
                ui.field(label, &mut self.to, "How long the GIF runs", parse);
                Some(0..=parse(&self.to).ok()?)
            }
        }
    }
}

impl Work for Film {
    type Output = Result<Vec<u8>, FileError>;

    fn advance(&mut self) -> Slice {
        self.work_on();
        if self.is_complete() { Slice::Last } else { Slice::More(self.frames_done() as f32 / self.frames() as f32) }
    }

    fn finish(self) -> Self::Output {
        Ok(self.into_bytes())
    }
}
