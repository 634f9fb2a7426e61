//! The card that asks for a path, where the system has no file dialog.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{FileChooser, request::FileRequest};
use crate::{
    game::{
        platform::desktop::location::{Location, PathKind},
        shell::ui::{
            screen::Screen,
            tooltips::WithTooltip,
            widgets::{Widgets, take_enter},
        },
    },
    text::sentence,
};

const LONGEST_PATH: usize = 4096;

pub(super) fn show_card(mut commands: Commands, mut screen: Screen, mut chooser: ResMut<FileChooser>) {
    screen.overlay(chooser.request.title(), 560.0, |ui, _| {
        ui.note("Type the file's path.");
        let edit = egui::TextEdit::singleline(&mut chooser.typed).char_limit(LONGEST_PATH);
        let field = ui.add(edit.desired_width(f32::INFINITY).margin(7.0)).named("Path").tip("The file's path");

        let location = chooser.request.completed(chooser.folder.resolve(&chooser.typed));
        let is_saving = matches!(chooser.request, FileRequest::Save(_));
        let (problem, replaces) =
            (problem_with(&chooser.request, &location), is_saving && location.path_kind() == PathKind::File);
        let warning = replaces.then(|| "A file of that name is already there.".to_owned());
        ui.problem(problem.clone().or(warning).unwrap_or_default());

        let is_chosen = if replaces && problem.is_none() {
            // Enter only moves the focus to this button, so that pressing it out of habit replaces no file.
            let button = ui.primary("Replace the file", "Use this path");
            if take_enter(ui) {
                button.request_focus();
            }
            button.clicked()
        } else {
            let verb = if is_saving { "Save" } else { "Open" };
            ui.confirm(verb, "Use this path", problem.is_none().then_some(())).is_some()
        };
        ui.focus_by_default(&field);
        if is_chosen {
            chooser.carry_out(location, &mut commands);
        }
    });
}

fn problem_with(request: &FileRequest, location: &Location) -> Option<String> {
    match (request, location.path_kind()) {
        (_, PathKind::Folder) => Some("Add the file's name.".to_owned()),
        (_, PathKind::NoFolder) => Some("There is no such folder.".to_owned()),
        (FileRequest::Open, PathKind::Nothing) => Some("There is no such file.".to_owned()),
        _ => request.check(location).err().map(sentence),
    }
}
