//! The card that shows a folder's patterns with pictures, and opens one.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Painter, Rect, Ui};

use crate::{
    game::{
        platform::{
            desktop::{
                host::Host,
                location::{Entry, Location},
            },
            system::threads::Task,
        },
        shell::{
            gallery::shrunk,
            overlay::CLOSE,
            prelude::*,
            ui::{
                painting::paint_shape,
                picture_tiles::{GALLERY_WIDTH, keep_full_height, paged_tiles, picture_tile},
                widgets::take_enter,
            },
        },
    },
    life::Shape,
    text::{abridged, clipped, sentence},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FolderBrowser>().add_observer(go_to_folder).add_overlay(Overlay::Folder, show_card);
    app.add_systems(OnEnter(Overlay::Folder), list_again);
    app.add_systems(Update, read_previews.run_if(in_state(Overlay::Folder)).in_set(Frame::Present));
    let is_reading = |browser: Res<FolderBrowser>| browser.reading.is_some() || browser.wanted.is_some();
    app.stay_awake_while(in_state(Overlay::Folder).and_then(is_reading));
}

const LONGEST_PATH: usize = 4096;

/// Shows a folder on the card, which opens if it is not open.
#[derive(Event)]
pub struct BrowseFolder(pub Location);

#[derive(Resource)]
struct FolderBrowser {
    folder: Location,
    golly: Option<Location>,
    typed: String,
    entries: Result<Vec<Entry>, String>,
    more_pages: usize,
    /// By the file's name. A file that cannot be opened has the reason instead.
    previews: HashMap<String, Result<Preview, String>>,
    /// The first file in view that has no preview. Files may be large, so one is read at a time, off the frame.
    wanted: Option<Entry>,
    reading: Option<(String, Task<Result<Preview, String>>)>,
}

struct Preview {
    picture: Shape,
    summary: String,
    about: String,
}

impl FromWorld for FolderBrowser {
    fn from_world(world: &mut World) -> Self {
        let Host { documents_folder, golly_patterns, .. } = world.resource::<Host>();
        Self::at(golly_patterns.as_ref().unwrap_or(documents_folder).clone(), golly_patterns.clone(), Ok(Vec::new()))
    }
}

impl FolderBrowser {
    fn at(folder: Location, golly: Option<Location>, entries: Result<Vec<Entry>, String>) -> Self {
        Self {
            typed: folder.text(),
            folder,
            golly,
            entries,
            more_pages: 0,
            previews: default(),
            wanted: None,
            reading: None,
        }
    }

    fn list(&mut self, folder: Location) {
        let entries = folder.patterns_and_folders().map_err(sentence);
        *self = Self::at(folder, self.golly.take(), entries);
    }
}

fn go_to_folder(wanted: On<BrowseFolder>, mut commands: Commands, mut browser: ResMut<FolderBrowser>) {
    browser.list(wanted.0.clone());
    commands.trigger(Show(Overlay::Folder));
}

fn list_again(mut browser: ResMut<FolderBrowser>) {
    let (folder, more_pages) = (browser.folder.clone(), browser.more_pages);
    browser.list(folder);
    browser.more_pages = more_pages;
}

fn read_previews(browser: ResMut<FolderBrowser>) {
    let FolderBrowser { previews, wanted, reading, .. } = browser.into_inner();
    if let Some((name, task)) = reading {
        let Some(preview) = task.check() else { return };
        previews.insert(std::mem::take(name), preview);
    }
    let file = wanted.take().filter(|file| !previews.contains_key(&file.name));
    *reading = file.map(|Entry { name, location, .. }| (name, Task::spawn(async move { preview_of(&location) })));
}

fn preview_of(file: &Location) -> Result<Preview, String> {
    let mut unlinked = file.read().and_then(|bytes| bytes.into_unlinked()).map_err(sentence)?;
    let (wanted_rule, pattern) = (unlinked.wanted_rule().map(str::to_owned), unlinked.draft());
    let board = pattern.to_universe().map_err(sentence)?.board;
    let population = board.population();
    Ok(Preview {
        picture: shrunk(&board),
        summary: format!(
            "{} {} · {}",
            abridged(population),
            if population == 1 { "cell" } else { "cells" },
            wanted_rule.unwrap_or_else(|| pattern.spec.to_string())
        ),
        about: clipped(&pattern.notes.description().join(" "), 300),
    })
}

fn show_card(mut commands: Commands, mut screen: Screen, browser: ResMut<FolderBrowser>) {
    let FolderBrowser { folder, golly, typed, entries, more_pages, previews, wanted, .. } = browser.into_inner();
    screen.overlay("Browse a folder", GALLERY_WIDTH, |ui, actions| {
        keep_full_height(ui);
        if let Some(chosen) = choose_folder(ui, folder, golly.as_ref(), typed) {
            actions.trigger_typed(BrowseFolder(chosen));
        }
        let entries = match entries {
            Err(problem) => return ui.problem(problem),
            Ok(entries) if entries.is_empty() => return ui.note("This folder holds no patterns and no other folders."),
            Ok(entries) => entries,
        };
        paged_tiles(ui, entries, more_pages, |ui, entry| {
            let preview = previews.get(&entry.name);
            let (summary, about) = match preview {
                _ if entry.is_folder => ("Folder", "Look inside"),
                None => ("…", "Open it"),
                Some(Ok(Preview { summary, about, .. })) => (summary.as_str(), about.as_str()),
                Some(Err(problem)) => ("Cannot be opened", problem.as_str()),
            };
            let tile = picture_tile(ui, &[&entry.name, summary], |painter, room| match preview {
                _ if entry.is_folder => paint_icon(painter, room, icon::FOLDER_OPEN),
                None => _ = wanted.get_or_insert_with(|| entry.clone()),
                Some(Ok(preview)) => paint_shape(painter, room, &preview.picture, painter.ctx().palette().ages[1]),
                Some(Err(_)) => paint_icon(painter, room, icon::WARNING),
            });
            match tile.tip(format!("{}: {summary}\n{about}", entry.name).trim_end()).clicked() {
                true if entry.is_folder => actions.trigger(BrowseFolder(entry.location.clone())),
                true if matches!(preview, Some(Err(_))) => actions.trigger(Notice::problem(about)),
                true => {
                    actions.run(&CLOSE);
                    commands.spawn(entry.location.clone().open());
                }
                false => {}
            }
        });
    });
}

fn choose_folder(ui: &mut Ui, folder: &Location, golly: Option<&Location>, typed: &mut String) -> Option<Location> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        let parent = folder.folder();
        if ui
            .add_enabled_ui(parent.is_some(), |ui| ui.tool(icon::CARET_UP, "Up", false, "The folder above"))
            .inner
            .clicked()
        {
            chosen = parent;
        }
        if golly.is_some() && ui.tool(icon::BOOK_OPEN, "Golly", false, "The patterns that came with Golly").clicked() {
            chosen = golly.cloned();
        }
        let edit = egui::TextEdit::singleline(typed).char_limit(LONGEST_PATH).desired_width(f32::INFINITY).margin(6.0);
        let field = ui.text_box(edit, 30.0).named("Folder").tip("Type a folder's path, and press Enter");
        if field.lost_focus() && take_enter(ui) {
            chosen = Some(folder.resolve(typed));
        }
    });
    chosen
}

fn paint_icon(painter: &Painter, room: Rect, icon: &str) {
    painter.text(room.center(), Align2::CENTER_CENTER, icon, icons_font(36.0), painter.ctx().palette().faint);
}
