//! Export everything, and import it again: for another computer or browser, or for when saving fails.

use bevy::prelude::*;

use super::{files::save_as::SaveAs, inbox::Inbox, prelude::*};
use crate::{
    files::{Document, FileError, FileKind},
    game::platform::backup_list::BackupList,
    pattern::{Fault, MAX_FILE_BYTES},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_observer(export).add_systems(Update, import.after(Frame::Present).run_if(in_state(MAIN_MENU)));
}

pub static EXPORT: Action = Action::new("Export everything", &[], |world| world.trigger(Export));

#[derive(Event)]
struct Export;

fn export(_: On<Export>, mut commands: Commands, backup_list: Res<BackupList>, store: Res<Store>) {
    let Some(backup) = commands.report(backup_list.export(&store)) else { return };
    let contents = move |name: &str| match backup.clone().into_json() {
        // Refuse to write a backup that would be too large to open again.
        text if text.len() > MAX_FILE_BYTES => Err(FileError::saving(name, Fault::TooManyBytes(MAX_FILE_BYTES))),
        text => Ok(text.into_bytes()),
    };
    commands.trigger(SaveAs::new("Export everything", "beaconfall-backup", FileKind::BACKUP, contents));
}

fn import(
    mut commands: Commands,
    mut inbox: ResMut<Inbox>,
    mut scene: ResMut<NextState<Scene>>,
    backup_list: Res<BackupList>,
    store: Res<Store>,
) {
    for document in inbox.take(MAIN_MENU) {
        let Document::Backup(backup) = document else { continue };
        let added = counted(backup_list.import(backup, &store, &mut commands), "new file");
        let news =
            format!("The backup is merged with what was here, and brought {added} of drawings, levels and matches.");
        if store.flush() {
            commands.trigger(Notice::news(news));
        }
        // Enter the main menu again, since that is when it reads the record and the stars.
        scene.set(MAIN_MENU);
    }
}
