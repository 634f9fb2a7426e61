//! The one card that asks which stretch of a run to save as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{files::save_as::SaveAs, prelude::*};
use crate::{
    files::{FileError, FileKind},
    film::{Film, ObjectFilm},
    game::platform::jobs::{Slice, Work},
    text::{grouped, whole_number},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastLook>().add_observer(open_card).add_overlay(Overlay::SaveGif, show_card);
    app.stay_awake_while(|form: Option<Res<GifForm>>| form.is_some_and(|form| form.is_loop));
    app.add_systems(OnExit(Overlay::SaveGif), |mut commands: Commands| commands.remove_resource::<GifForm>());
}

const PREVIEW_HEIGHT: f32 = 260.0;

/// What a scene can save as a GIF.
#[derive(Event, Clone)]
pub struct GifOffer {
    pub file_stem: String,
    pub note: &'static str,
    pub stretch: GifRange,
    /// A loop of one object, which is offered first.
    pub object: Option<ObjectFilm>,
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
    is_loop: bool,
    /// The loop's frame that is on show, with its phase and whether it has the grid and the caption.
    preview: Option<((usize, bool, bool), egui::TextureHandle)>,
}

/// Whether the last loop had its grid and its caption, which the next one starts from.
#[derive(Resource, Default)]
struct LastLook(Option<(bool, bool)>);

fn open_card(offer: On<GifOffer>, mut commands: Commands, last_look: Res<LastLook>) {
    let mut offer = offer.clone();
    if let (Some(object), Some(look)) = (&mut offer.object, last_look.0) {
        (object.has_grid, object.has_caption) = look;
    }
    let (from, to) = match &offer.stretch {
        GifRange::Past { suggested, .. } => (*suggested.start(), *suggested.end()),
        GifRange::Ahead { suggested, .. } => (0, *suggested),
    };
    commands.insert_resource(GifForm {
        from: grouped(from),
        to: grouped(to),
        is_loop: offer.object.is_some(),
        preview: None,
        offer,
    });
    commands.trigger(Show(Overlay::SaveGif));
}

fn show_card(
    mut screen: Screen,
    mut form: If<ResMut<GifForm>>,
    mut last_look: ResMut<LastLook>,
    settings: Res<Settings>,
) {
    last_look.0 = form.offer.object.as_ref().map(|object| (object.has_grid, object.has_caption)).or(last_look.0);
    screen.overlay("Save a GIF", 340.0, |ui, actions| {
        if form.offer.object.is_some() {
            let options = [
                ("One period", true, "The object alone, in a loop without a seam"),
                ("What is in view", false, "The board as you see it, for as long as you like"),
            ];
            ui.choice(&mut form.is_loop, options);
        }
        let make: Option<Arc<dyn Fn() -> Film + Send + Sync>> = if form.is_loop {
            form.ask_for_look(ui, settings.reduced_motion).map(|object| Arc::new(move || object.film()) as _)
        } else {
            ui.note(form.offer.note);
            let film = form.offer.film.clone();
            form.ask_for_stretch(ui).map(|stretch| Arc::new(move || film(stretch.clone())) as _)
        };
        if let Some(make) = ui.confirm("Save the GIF", "Choose where the GIF goes", make) {
            actions.trigger(SaveAs::in_slices("Save the GIF", &form.offer.file_stem, FileKind::GIF, move |_| make()));
        }
    });
}

impl GifForm {
    fn ask_for_look(&mut self, ui: &mut Ui, is_still: bool) -> Option<ObjectFilm> {
        let object = self.offer.object.as_mut()?;
        ui.horizontal(|ui| {
            ui.switch(&mut object.has_grid, "Grid", "Lines between the cells, which show a spaceship's speed");
            ui.switch(&mut object.has_caption, "Caption", "Its name, period and speed");
        });
        let phase = if is_still { 0 } else { object.phase_at(ui.input(|input| input.time)) };
        let wanted = (phase, object.has_grid, object.has_caption);
        self.preview.take_if(|(shown, _)| *shown != wanted);
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let (size, pixels) = object.preview(phase);
            (wanted, ui.load_texture("GIF preview", egui::ColorImage::from_rgb(size, pixels.as_flattened()), default()))
        });
        let room = egui::vec2(ui.available_width(), PREVIEW_HEIGHT.min(ui.viewport_rect().height() / 3.0));
        ui.add_sized(room, egui::Image::new(&*texture).max_size(room).alt_text("A preview of the GIF"));
        Some(object.clone())
    }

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
