//! The library as a grouped list with thumbnails, which can be searched.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::{
    game::shell::{
        prelude::*,
        ui::{
            layouts::{at_most, scrolling},
            thumbnails::thumbnail_button,
        },
    },
    life::Shape,
    pattern::library::{self, Entry},
};

const WIDTH: f32 = 320.0;

/// Shows the list inside a popup, and closes that when something is picked. `extras` adds rows at the top.
pub fn pick(ui: &mut Ui, extras: impl FnOnce(&mut Ui)) -> Option<&'static Entry> {
    ui.set_width(WIDTH);
    let (query, is_entered) = search_box(ui);
    let found: Vec<_> = library::search(&query).collect();
    let mut picked = found.first().copied().filter(|_| is_entered);
    let height = ui.ctx().viewport_rect().height() * 0.52 - 36.0;
    scrolling(ui, at_most(height), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if query.is_empty() {
            extras(ui);
        } else if found.is_empty() {
            ui.note("Nothing in the library matches.");
        }
        for group in found.chunk_by(|a, b| a.kind.group() == b.kind.group()) {
            ui.caption(group[0].kind.group());
            for &entry in group {
                if row(ui, &entry.shape, &entry.name, &entry.kind.summary(), &entry.about) {
                    picked = Some(entry);
                }
            }
        }
    });
    picked.inspect(|_| ui.close())
}

/// Returns what has been typed since the list opened, and whether Enter has just been pressed on it.
fn search_box(ui: &mut Ui) -> (String, bool) {
    let (id, pass) = (ui.id().with("search"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(String, u64)>(id)).filter(|&(_, shown)| shown + 1 == pass);
    let mut query = kept.map(|(query, _)| query).unwrap_or_default();
    let edit = egui::TextEdit::singleline(&mut query).id(id).hint_text("Search: glider, period 3, c/2").char_limit(40);
    let response =
        ui.text_box(edit.margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY), 0.0).named("Search the library");
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if !is_entered {
        ui.focus_by_default(&response);
    }
    ui.data_mut(|data| data.insert_temp(id, (query.clone(), pass)));
    (query.trim().to_owned(), is_entered && !query.trim().is_empty())
}

/// Shows one row of the list, and returns whether it was clicked.
pub fn row(ui: &mut Ui, shape: &Shape, name: &str, summary: &str, tip: &str) -> bool {
    let clicked = thumbnail_button(ui, shape, name, RichText::new(summary).small().weak()).tip(tip).clicked();
    if clicked {
        ui.close();
    }
    clicked
}
