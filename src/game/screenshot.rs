//! Saves the window as a PNG.

use std::io::{self, Cursor};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::{
    Frame,
    action::{Action, on_action},
    dialogs::SaveAs,
};
use crate::files;

pub(super) fn plugin(app: &mut App) {
    let is_wanted = on_action(Action::Screenshot).and_then(not(any_with_component::<Screenshot>));
    app.add_systems(Update, capture.run_if(is_wanted).in_set(Frame::Commands)).add_observer(offer_to_save);
}

fn capture(mut commands: Commands) {
    commands.spawn(Screenshot::primary_window());
}

fn offer_to_save(captured: On<ScreenshotCaptured>, mut saves: MessageWriter<SaveAs>) {
    let image = captured.image.clone();
    saves.write(SaveAs::new("Save the screenshot", "beaconfall.png", move |path, _| {
        files::save_with(path, |file| Ok(file.write_all(&encode(image.clone()).map_err(io::Error::other)?)?))
    }));
}

fn encode(image: Image) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    let mut bytes = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().ok_or("PNG support is missing")?;
    image.try_into_dynamic()?.to_rgb8().write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}
