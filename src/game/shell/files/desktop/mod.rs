//! Asks which file to open or save: with the system's dialog, or failing that with a typed path.

mod folder;
mod request;
mod typed_path;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    tasks::futures::check_ready,
    window::{PrimaryWindow, WindowFocused},
};

use self::{folder::BrowseFolder, request::FileRequest};
use super::{OpenFile, save_as::SaveAs};
use crate::game::{
    platform::desktop::{
        dialogs::{self, DialogTask},
        host::Host,
        location::{Location, PathKind},
    },
    schedule::{Input, Listen},
    shell::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FileChooser>().add_plugins(folder::plugin);
    app.add_observer(ask_what_to_open).add_observer(ask_where_to_save);
    app.add_systems(Listen, (open_dropped_files, open_dialog, poll_dialog).chain().in_set(Input::Requests));
    app.add_overlay(Overlay::FileDialog, show_waiting_card).add_overlay(Overlay::TypedPath, typed_path::show_card);
}

#[derive(Resource)]
struct FileChooser {
    request: FileRequest,
    dialog: Dialog,
    typed: String,
    /// The folder of the last file that was chosen. A typed name without a folder is taken to be in it.
    folder: Location,
}

enum Dialog {
    None,
    Wanted,
    /// A failed dialog answers just as a cancelled one does, but only a real one takes the focus from our window.
    Open {
        answer: DialogTask,
        has_appeared: bool,
    },
}

impl FromWorld for FileChooser {
    fn from_world(world: &mut World) -> Self {
        let folder = world.resource::<Host>().documents_folder.clone();
        Self { request: FileRequest::Open, dialog: Dialog::None, typed: String::new(), folder }
    }
}

impl FileChooser {
    fn ask(&mut self, request: FileRequest, host: &Host, commands: &mut Commands) {
        if matches!(self.dialog, Dialog::Open { has_appeared: true, .. }) {
            return commands.trigger(Notice::problem("A file dialog is open already. Answer that one first"));
        }
        self.typed = self.folder.resolve(&request.suggested_name()).text();
        self.request = request;
        self.dialog = if host.has_desktop { Dialog::Wanted } else { Dialog::None };
        commands.trigger(Show(if host.has_desktop { Overlay::FileDialog } else { Overlay::TypedPath }));
    }

    fn carry_out(&mut self, location: Location, commands: &mut Commands) {
        if let Some(folder) = location.folder() {
            self.folder = folder;
        }
        self.dialog = Dialog::None;
        commands.trigger(Show(self.request.card_after()));
        // Replace the request, to free the data that it holds for saving.
        let job = std::mem::replace(&mut self.request, FileRequest::Open).start(location);
        if let Some(job) = commands.report(job) {
            commands.spawn(job);
        }
    }
}

fn ask_what_to_open(_: On<OpenFile>, mut commands: Commands, mut chooser: ResMut<FileChooser>, host: Res<Host>) {
    chooser.ask(FileRequest::Open, &host, &mut commands);
}

fn ask_where_to_save(save: On<SaveAs>, mut commands: Commands, mut chooser: ResMut<FileChooser>, host: Res<Host>) {
    chooser.ask(FileRequest::Save(save.clone()), &host, &mut commands);
}

fn open_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            match Location::from(path_buf.clone()) {
                folder if folder.path_kind() == PathKind::Folder => commands.trigger(BrowseFolder(folder)),
                file => _ = commands.spawn(file.open()),
            }
        }
    }
}

fn open_dialog(
    mut chooser: ResMut<FileChooser>,
    window: Single<Entity, With<PrimaryWindow>>,
    _main_thread: NonSendMarker,
) {
    let FileChooser { request, dialog: Dialog::Wanted, folder, .. } = &*chooser else { return };
    let answer = match request {
        FileRequest::Open => dialogs::ask_what_to_open(request.title(), folder, *window),
        FileRequest::Save(save) => {
            dialogs::ask_where_to_save(save.title, folder, *window, &request.suggested_name(), save.kind)
        }
    };
    chooser.dialog = Dialog::Open { answer, has_appeared: false };
}

fn poll_dialog(mut commands: Commands, mut chooser: ResMut<FileChooser>, mut focus: MessageReader<WindowFocused>) {
    let lost_focus = focus.read().filter(|change| !change.focused).count() > 0;
    let Dialog::Open { answer, has_appeared } = &mut chooser.dialog else { return };
    *has_appeared |= lost_focus;
    let has_appeared = *has_appeared;
    let Some(answer) = check_ready(answer) else { return };
    chooser.dialog = Dialog::None;
    let Some(chosen) = answer else {
        commands.trigger(Show(if has_appeared { chooser.request.card_after() } else { Overlay::TypedPath }));
        commands.trigger(Notice::news(if has_appeared {
            "No file was chosen."
        } else {
            "The system's file dialog did not open."
        }));
        return;
    };
    let location = chooser.request.completed(chosen.clone());
    // The dialog asked about replacing only the name that was typed, and not that name with an extension added.
    let needs_asking =
        location != chosen && location.path_kind() == PathKind::File || chooser.request.check(&location).is_err();
    if needs_asking {
        chooser.typed = location.text();
        commands.trigger(Show(Overlay::TypedPath));
    } else {
        chooser.carry_out(location, &mut commands);
    }
}

fn show_waiting_card(mut screen: Screen, chooser: Res<FileChooser>) {
    screen.overlay(chooser.request.title(), 460.0, |ui, actions| {
        ui.note("Choose the file in the system's dialog.");
        if ui.confirm("Type the path instead", "For when no dialog appears", Some(())).is_some() {
            actions.trigger(Show(Overlay::TypedPath));
        }
    });
}
