//! The card that lists the latest matches.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Atom, FontSelection, RichText, text::LayoutJob};

use crate::{
    duel::{Replay, Side, Summary},
    game::{
        scenes::duel::{
            matches::PlayerKind,
            storage::{
                archive::{KeptMatch, kept_matches},
                opening::Reopen,
            },
        },
        shell::{files::OPEN, prelude::*},
    },
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Listing>().add_systems(OnEnter(Overlay::RecentMatches), list_matches);
    app.add_overlay(Overlay::RecentMatches, show_card);
}

pub static RECENT_MATCHES: Action =
    Action::new("Recent matches", &[], |world| world.trigger(Show(Overlay::RecentMatches)));

/// A damaged file has no summary.
#[derive(Resource, Default)]
struct Listing(Vec<(Option<Summary>, KeptMatch)>);

fn list_matches(mut listing: ResMut<Listing>, store: Res<Store>) {
    listing.0 = kept_matches(&store).into_iter().map(|kept| (kept.summary(&store), kept)).collect();
}

fn show_card(mut screen: Screen, listing: Res<Listing>) {
    screen.overlay("Recent matches", 640.0, |ui, actions| {
        if listing.0.is_empty() {
            ui.note("Every match that you watch or play is kept here.");
        }
        for (summary, kept) in &listing.0 {
            let players = summary.as_ref().map_or("A damaged replay".to_owned(), |it| kept.players_and_arena(it));
            let result = summary.as_ref().map(|summary| result(summary, kept, ui.palette())).unwrap_or_default();
            let name = format!("{players}: {}", result.text());
            let date = RichText::new(kept.file.date()).weak();
            let button = if ui.is_upright() {
                let (mut lines, date) = (LayoutJob::default(), RichText::new(format!("   {}", date.text())).weak());
                for part in [RichText::new(players + "\n"), result, date] {
                    part.append_to(&mut lines, ui.style(), FontSelection::Default, Align::Center);
                }
                egui::Button::new(lines).wrap()
            } else {
                egui::Button::new((players.as_str(), Atom::grow(), result, date)).gap(14.0).truncate()
            };
            let tip = if kept.is_unfinished() { "Go on with this match" } else { "Watch this match again" };
            let row = ui.add(button.min_size(egui::vec2(ui.available_width(), ui.target(32.0)))).named(&name).tip(tip);
            ui.focus_by_default(&row);
            if row.clicked() {
                actions.trigger(Reopen(kept.clone()));
            }
        }
        let other = ui.plain_button("Open a replay file", &OPEN);
        ui.focus_by_default(&other);
        if other.clicked() {
            actions.run(&OPEN);
        }
    });
}

fn result(summary: &Summary, kept: &KeptMatch, palette: &Palette) -> RichText {
    let is_you = |side: Side| summary.players[side] == PlayerKind::Person.name() && !kept.is_from_elsewhere();
    let is_lone_person = |side: Side| is_you(side) && !is_you(side.enemy());
    let (outcome, colour) = match summary.winner {
        _ if kept.is_unfinished() => ("Unfinished".to_owned(), palette.accent),
        Some(side) if is_lone_person(side) => ("You won".to_owned(), palette.accent),
        Some(side) if is_lone_person(side.enemy()) => ("You lost".to_owned(), palette.teams[side]),
        Some(side) if let Some(name) = summary.players[side].strip_prefix(Replay::NAMED_PERSON) => {
            (format!("{name} won"), palette.teams[side])
        }
        Some(side) => (format!("{} won", palette.team_names[side]), palette.teams[side]),
        None if kept.is_finished() => ("Draw".to_owned(), palette.faint),
        None => ("No winner".to_owned(), palette.faint),
    };
    RichText::new(format!("{outcome} at {}", grouped(summary.generations))).color(colour)
}
