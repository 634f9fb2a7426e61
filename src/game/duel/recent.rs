//! Keeps the latest matches as replays, and lists them.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Atom, RichText},
};
use jiff::{Timestamp, tz::TimeZone};

use super::bout::{Bout, Decided, Occasion};
use crate::{
    duel::{Replay, Summary},
    files,
    game::{
        Frame, Layout,
        action::Action,
        scene::{Overlay, Scene},
        storage::{Host, Job},
        ui::{Screen, Themed, Tipped, Widgets},
    },
    text::{capitalised, grouped},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Listing>();
    app.add_systems(
        Update,
        keep_match.run_if(on_message::<Decided>.and_then(in_state(Scene::Duel))).in_set(Frame::Input),
    );
    app.add_systems(OnEnter(Overlay::RecentMatches), list_matches);
    app.add_systems(EguiPrimaryContextPass, show_card.run_if(in_state(Overlay::RecentMatches)).in_set(Layout::Cards));
}

/// This many of each kind are kept, so that a night of AI matches never pushes a person's own out.
const KEPT: usize = 20;
const WATCHED: &str = "watched";
const PLAYED: &str = "played";

/// A file named like `watched-1798180000000.json`, by its kind and its time in milliseconds.
struct Kept {
    path: PathBuf,
    time: Timestamp,
}

#[derive(Resource, Default)]
struct Listing(Vec<(Option<Summary>, Kept)>);

fn folder(host: &Host) -> Option<PathBuf> {
    Some(host.data_folder.as_ref()?.join("matches"))
}

/// Newest first. Files with other names are not ours, and are left alone.
fn kept_in(folder: &std::path::Path, kinds: &[&str]) -> Vec<Kept> {
    let recognise = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (_, time) = name.strip_suffix(".json")?.split_once('-').filter(|(kind, _)| kinds.contains(kind))?;
        Some(Kept { path: entry.path(), time: Timestamp::from_millisecond(time.parse().ok()?).ok()? })
    };
    let mut kept: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(recognise).collect();
    kept.sort_by_key(|kept| std::cmp::Reverse(kept.time));
    kept
}

fn keep_match(mut commands: Commands, bout: Res<Bout>, host: Res<Host>) {
    let Some(folder) = folder(&host).filter(|_| matches!(bout.occasion(), Occasion::Match | Occasion::Takeover)) else {
        return;
    };
    let (replay, kind) = (bout.to_replay(), if bout.lineup().has_person() { PLAYED } else { WATCHED });
    commands.spawn(Job::quiet(move || {
        let path = folder.join(format!("{kind}-{}.json", Timestamp::now().as_millisecond()));
        files::make_folder_for(&path)?;
        files::save(&path, replay.to_json())?;
        for old in kept_in(&folder, &[kind]).iter().skip(KEPT) {
            // One that will not go is tried again after the next match.
            let _ = fs::remove_file(&old.path);
        }
        Ok(())
    }));
}

fn list_matches(mut listing: ResMut<Listing>, host: Res<Host>) {
    let kept = folder(&host).map(|folder| kept_in(&folder, &[WATCHED, PLAYED])).unwrap_or_default();
    let summarise = |kept: &Kept| Replay::summarise(&fs::read_to_string(&kept.path).ok()?);
    listing.0 = kept.into_iter().map(|kept| (summarise(&kept), kept)).collect();
}

fn show_card(mut commands: Commands, mut screen: Screen, listing: Res<Listing>) {
    screen.overlay("Recent matches", 700.0, |ui, actions| {
        if listing.0.is_empty() {
            ui.note("Every match that you watch or play to the end is kept here.");
        }
        for (summary, kept) in &listing.0 {
            let date =
                RichText::new(kept.time.to_zoned(TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string()).weak();
            let (players, result) = describe(summary.as_ref(), ui);
            let button = egui::Button::new((players.as_str(), Atom::grow(), result, date)).gap(14.0);
            let row = ui
                .add(button.min_size(egui::vec2(ui.available_width(), 32.0)))
                .named(&players)
                .tip("Watch this match again");
            ui.focus_by_default(&row);
            if row.clicked() {
                commands.spawn(Job::open(kept.path.clone()));
            }
        }
        let other = ui.push("Open another replay", Action::Open);
        ui.focus_by_default(&other);
        if other.clicked() {
            actions.write(Action::Open);
        }
    });
}

fn describe(summary: Option<&Summary>, ui: &egui::Ui) -> (String, RichText) {
    let Some(Summary { players, arena, generations, winner }) = summary else {
        return ("A damaged replay".to_owned(), default());
    };
    let result = winner.map_or("Draw".to_owned(), |side| format!("{} won", ui.palette().team_names[side]));
    (
        format!("{} against {}, {}", capitalised(&players.left), players.right, arena.name),
        RichText::new(format!("{result} at {}", grouped(*generations))).color(ui.palette().of_owner(*winner)),
    )
}
