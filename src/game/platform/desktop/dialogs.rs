//! The system's file dialogs.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
    winit::WINIT_WINDOWS,
};
use rfd::AsyncFileDialog;

use super::location::Location;
use crate::files::FileKind;

const OPENABLE: [&str; 9] = ["rle", "cells", "lif", "life", "mc", "txt", "gz", "json", "RLE"];

/// A dialog that is open. It gives `None` both if it was cancelled and if it failed.
pub type DialogTask = Task<Option<Location>>;

/// Opens the dialog. Like [`ask_where_to_save`], it must be called on the main thread, which owns the window.
pub fn ask_what_to_open(title: &str, folder: &Location, parent: Entity) -> DialogTask {
    let dialog = dialog(title, folder, parent)
        .add_filter("Patterns, replays and levels", &OPENABLE)
        .add_filter("All files", &["*"]);
    // Zenity starts in a folder only if it is given as the file's name. The portal ignores this.
    let dialog = if cfg!(target_os = "linux") { dialog.set_file_name(format!("{}/", folder.text())) } else { dialog };
    IoTaskPool::get().spawn(async move { Some(Location(dialog.pick_file().await?.path().to_owned())) })
}

pub fn ask_where_to_save(title: &str, folder: &Location, parent: Entity, name: &str, kind: FileKind) -> DialogTask {
    let add_filter =
        |dialog: AsyncFileDialog, extension: &&str| dialog.add_filter(extension.to_uppercase(), &[extension]);
    let dialog = kind.extensions.iter().fold(dialog(title, folder, parent).set_file_name(name), add_filter);
    IoTaskPool::get().spawn(async move { Some(Location(dialog.save_file().await?.path().to_owned())) })
}

fn dialog(title: &str, folder: &Location, parent: Entity) -> AsyncFileDialog {
    let dialog = AsyncFileDialog::new().set_title(title).set_directory(&folder.0);
    WINIT_WINDOWS.with_borrow(|windows| match windows.get_window(parent) {
        Some(window) => dialog.set_parent(&**window),
        None => dialog,
    })
}
