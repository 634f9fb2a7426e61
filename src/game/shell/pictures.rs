//! Saves the window, or a part of it, as a PNG.

use std::io::{self, Cursor};

use bevy::{
    image::ImageFormat,
    input::keyboard::Key,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui};

use super::{
    action::{Shortcut, on_desktop},
    files::save_as::SaveAs,
    prelude::*,
};
use crate::files::{FileError, FileKind};

pub fn plugin(app: &mut App) {
    app.add_observer(capture.run_if(not(any_with_component::<Screenshot>))).add_observer(offer_to_save);
    app.configure_sets(EguiPrimaryContextPass, UiOrder::Cards.run_if(not(is_cropping)));
    app.configure_sets(EguiPrimaryContextPass, UiOrder::Notices.run_if(not(is_cropping)));
}

pub static SCREENSHOT: Action =
    Action::new("Save a screenshot", on_desktop(&[Shortcut::Named(Key::F12, "F12")]), |world| {
        world.trigger(TakePicture { file_stem: "beaconfall".to_owned(), part: None, then_show: Overlay::None });
    });

pub static BOARD_PICTURE: Action = Action::new("Save a picture of the board", &[Shortcut::Menu("P")], |world| {
    let file_stem = world.resource::<State<Scene>>().name.to_owned();
    world.trigger(TakePicture {
        file_stem,
        part: Some(world.resource::<View>().board_on_screen()),
        then_show: Overlay::None,
    });
});

#[derive(Event, Clone)]
pub struct TakePicture {
    pub file_stem: String,
    /// The part to save, in egui's points. `None` is the whole window.
    pub part: Option<egui::Rect>,
    /// The card to go back to afterwards.
    pub then_show: Overlay,
}

#[derive(Component)]
struct Capturing(TakePicture);

/// The part of a screenshot to keep, in the window's pixels.
#[derive(Component, Clone, Copy)]
pub struct Crop(URect);

/// Whether this is the frame in which a part of the window is captured. Nothing may float over it then.
pub fn is_cropping(new: Query<(), Added<Crop>>) -> bool {
    !new.is_empty()
}

fn capture(wanted: On<TakePicture>, mut commands: Commands, mut context: Single<&mut EguiContext>) {
    let mut screenshot = commands.spawn((Screenshot::primary_window(), Capturing(wanted.clone())));
    if let Some(part) = wanted.part {
        let pixels = part * context.get_mut().pixels_per_point();
        let [min, max] = [pixels.min, pixels.max].map(|corner| Vec2::new(corner.x, corner.y).round().as_uvec2());
        screenshot.insert(Crop(URect::from_corners(min, max)));
    }
}

fn offer_to_save(taken: On<ScreenshotCaptured>, mut commands: Commands, shots: Query<(&Capturing, Option<&Crop>)>) {
    let Ok((Capturing(wanted), crop)) = shots.get(taken.entity) else { return };
    let (image, crop) = (taken.image.clone(), crop.copied());
    let save = SaveAs::new("Save the picture", &wanted.file_stem, FileKind::PNG, move |name| {
        encode(image.clone(), crop).map_err(|cause| FileError::saving(name, io::Error::other(cause)))
    });
    commands.trigger(save.and_then_show(wanted.then_show));
}

fn encode(image: Image, crop: Option<Crop>) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    let mut picture = image.try_into_dynamic()?;
    if let Some(Crop(part)) = crop {
        picture = picture.crop_imm(part.min.x, part.min.y, part.width(), part.height());
    }
    let mut bytes = Cursor::new(Vec::new());
    picture
        .to_rgb8()
        .write_to(&mut bytes, ImageFormat::Png.as_image_crate_format().ok_or("PNG support is missing")?)?;
    Ok(bytes.into_inner())
}
