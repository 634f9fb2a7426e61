//! Saves the window as a PNG.

use std::io::{self, Cursor};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::SaveAs;
use crate::{
    files,
    game::{Frame, keys::Action},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, capture.in_set(Frame::Commands)).add_observer(offer_to_save);
}

fn capture(mut commands: Commands, mut actions: MessageReader<Action>, under_way: Query<(), With<Screenshot>>) {
    if actions.read().filter(|&&action| action == Action::Screenshot).count() > 0 && under_way.is_empty() {
        commands.spawn(Screenshot::primary_window());
    }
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
