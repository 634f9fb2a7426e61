//! In a browser the page chooses the file to open, and saving is a download.

use bevy::prelude::*;

use super::{OpenFile, save_as::SaveAs};
use crate::game::{
    platform::{
        browser::{location::Location, page},
        notice::ReportError,
    },
    shell::{
        overlay::{AddOverlay, Overlay, Show},
        ui::{screen::Screen, widgets::Widgets},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<OpenFile>| page::choose_file())
        .add_observer(save)
        .add_overlay(Overlay::DownloadFormat, ask_for_format);
    app.add_systems(OnExit(Overlay::DownloadFormat), |mut commands: Commands| commands.remove_resource::<Download>());
}

/// A file that waits for the user to choose one of its formats.
#[derive(Resource)]
struct Download(SaveAs);

fn save(wanted: On<SaveAs>, mut commands: Commands) {
    if let [extension] = wanted.kind.extensions {
        download(&wanted, extension, &mut commands);
    } else {
        commands.insert_resource(Download(wanted.clone()));
        commands.trigger(Show(Overlay::DownloadFormat));
    }
}

fn ask_for_format(mut commands: Commands, mut screen: Screen, pending: If<Res<Download>>) {
    let Download(wanted) = &**pending;
    screen.overlay("Download", 440.0, |ui, _| {
        ui.note(wanted.title);
        for extension in wanted.kind.extensions {
            let button = ui.primary(&wanted.name_with(extension), "Download it in this format");
            ui.focus_by_default(&button);
            if button.clicked() {
                download(wanted, extension, &mut commands);
            }
        }
    });
}

fn download(wanted: &SaveAs, extension: &str, commands: &mut Commands) {
    commands.trigger(Show(wanted.then_show));
    if let Some(job) = commands.report(wanted.start(Location(wanted.name_with(extension)))) {
        commands.spawn(job);
    }
}
