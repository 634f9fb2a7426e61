//! Asks which file to open or save: with the system's dialog, or failing that with a typed path.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Frame, Layout,
    action::Action,
    scene::{Navigator, Overlay},
    storage::{Host, Job},
    ui::{Screen, Tipped, Widgets},
};
use crate::{
    files::{self, FileError},
    film::Progress,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveAs>().init_resource::<Question>();
    app.add_systems(Update, (open_dropped_files, ask, hear_answer).chain().in_set(Frame::Derive));
    app.add_systems(EguiPrimaryContextPass, show_path_card.run_if(in_state(Overlay::Path)).in_set(Layout::Cards));
}

/// A missing dialog and a cancelled one give the same answer, but nobody cancels this fast.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(700);

type Writer = dyn Fn(&Path, Progress) -> Result<(), FileError> + Send + Sync;

/// Asks for a path, and then writes to it in the background.
#[derive(Message, Clone)]
pub struct SaveAs {
    title: &'static str,
    suggested_name: String,
    write: Arc<Writer>,
}

impl SaveAs {
    pub fn new(
        title: &'static str,
        suggested_name: impl Into<String>,
        write: impl Fn(&Path, Progress) -> Result<(), FileError> + Send + Sync + 'static,
    ) -> Self {
        Self { title, suggested_name: suggested_name.into(), write: Arc::new(write) }
    }

    pub fn gif(
        suggested_name: impl Into<String>,
        film: impl Fn(&mut dyn Write, Progress) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::new("Save the GIF", suggested_name, move |path, progress| {
            files::save_with(path, |file| Ok(film(file, progress)?))
        })
    }
}

#[derive(Resource, Default)]
struct Question {
    /// `None` asks for a file to open.
    saving: Option<SaveAs>,
    /// The answer, and how long it took.
    dialog: Option<Task<(Option<PathBuf>, Duration)>>,
    typed: String,
    /// Where the last file was. A typed name without a folder is taken to be here.
    folder: Option<PathBuf>,
}

impl Question {
    fn title(&self) -> &'static str {
        self.saving.as_ref().map_or("Open a pattern or a replay", |saving| saving.title)
    }

    fn suggested_name(&self) -> &str {
        self.saving.as_ref().map_or("", |saving| &saving.suggested_name)
    }

    fn typed_path(&self) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| self.folder.clone().unwrap_or_default().join(typed))
    }

    fn answer(&mut self, path: PathBuf) -> Job {
        self.folder = path.parent().filter(|folder| folder.is_dir()).map(Path::to_owned);
        match self.saving.take() {
            Some(saving) => Job::save(path, move |path, progress| (saving.write)(path, progress)),
            None => Job::open(path),
        }
    }
}

fn open_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.spawn(Job::open(path_buf.clone()));
        }
    }
}

fn ask(
    mut actions: MessageReader<Action>,
    mut saves: MessageReader<SaveAs>,
    mut question: ResMut<Question>,
    mut navigator: Navigator,
    host: Res<Host>,
) {
    let opens = actions.read().filter(|&&action| action == Action::Open).map(|_| None);
    let Some(saving) = opens.chain(saves.read().cloned().map(Some)).last().filter(|_| question.dialog.is_none()) else {
        return;
    };
    question.saving = saving;
    let folder = question.folder.get_or_insert_with(|| host.documents_folder.clone().unwrap_or_default()).clone();
    question.typed = folder.join(question.suggested_name()).display().to_string();
    if !host.has_desktop {
        return navigator.show(Overlay::Path);
    }
    navigator.show(Overlay::None);
    let dialog = rfd::AsyncFileDialog::new().set_title(question.title()).set_directory(folder);
    let (is_saving, dialog) = (question.saving.is_some(), dialog.set_file_name(question.suggested_name()));
    question.dialog = Some(IoTaskPool::get().spawn(async move {
        let asked_at = Instant::now();
        let file = if is_saving { dialog.save_file().await } else { dialog.pick_file().await };
        (file.map(|file| file.path().to_owned()), asked_at.elapsed())
    }));
}

fn hear_answer(mut commands: Commands, mut question: ResMut<Question>, mut navigator: Navigator) {
    let Some((path, took)) = question.dialog.as_mut().and_then(check_ready) else { return };
    question.dialog = None;
    if let Some(path) = path {
        commands.spawn(question.answer(path));
    } else if took < TOO_QUICK_FOR_A_PERSON {
        navigator.show(Overlay::Path);
    }
}

fn show_path_card(mut commands: Commands, mut screen: Screen, mut question: ResMut<Question>) {
    screen.overlay(question.title(), 560.0, |ui, actions| {
        ui.note("No system file dialog is available, so type the file's path.");
        let field = ui
            .add(egui::TextEdit::singleline(&mut question.typed).desired_width(f32::INFINITY).margin(7.0))
            .named("Path")
            .tip("The file's path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        ui.focus_by_default(&field);

        let (path, is_saving) = (question.typed_path(), question.saving.is_some());
        let folder_exists = path.parent().is_some_and(|folder| folder.is_dir() || folder.as_os_str().is_empty());
        let (verb, problem) = match (is_saving, path.exists()) {
            _ if path.is_dir() || path.file_name().is_none() => ("Continue", Some("Add the file's name.")),
            (false, exists) => ("Open", (!exists).then_some("There is no such file.")),
            (true, true) => ("Replace the file", None),
            (true, false) => ("Save", (!folder_exists).then_some("There is no such folder.")),
        };
        let replaces = is_saving && path.is_file();
        ui.problem(problem.or(replaces.then_some("A file of that name is already there.")).unwrap_or_default());
        let clicked = ui.confirm(verb, "Use this path", problem.is_none().then_some(())).is_some();
        if clicked || entered && problem.is_none() && !replaces {
            commands.spawn(question.answer(path));
            actions.write(Action::Show(Overlay::None));
        }
    });
}
