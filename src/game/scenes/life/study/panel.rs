//! The panel that holds what Identify and the census have found, and the marks on the objects that it points to.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, StrokeKind, Ui},
};

use super::{
    camera::Visit,
    follow::{FOLLOW, Following},
    results::{CENSUS, FIT_DEBRIS, SETTLE, StudyResults, Subject},
};
use crate::{
    census::{Census, CountedKind, Label},
    game::{
        platform::clipboard::CopyText,
        scenes::life::{LIFE, marks, sandbox::Sandbox},
        shell::{
            prelude::*,
            scene::SAVE_GIF,
            ui::{layouts::scrolling, thumbnails::two_line_button},
        },
    },
    life::{Identity, Shape},
    text::{counted, grouped, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Close>, mut results: ResMut<StudyResults>| *results = default());
    let is_open = |results: Res<StudyResults>| results.identity.is_some() || results.census.is_some();
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_open).in_set(LIFE).in_set(UiOrder::Strips));
    app.add_systems(EguiPrimaryContextPass, mark.in_set(LIFE).in_set(UiOrder::Marks).after(marks::draw));
}

const WIDTH: f32 = 276.0;
const MOST_ROWS: usize = 200;
const MOST_CELLS_IN_A_PICTURE: u64 = 2000;
const MOST_MARKS: usize = 500;

#[derive(Event)]
struct Close;

pub fn show(
    mut screen: Screen,
    results: ResMut<StudyResults>,
    sandbox: Res<Sandbox>,
    following: Option<Res<Following>>,
) {
    let results = results.into_inner();
    screen.second_panel("study", WIDTH, |ui, actions| {
        ui.horizontal(|ui| {
            ui.heading("Study");
            ui.at_right(|ui| {
                if ui.icon_button(icon::X, "Close the study").clicked() {
                    actions.trigger(Close);
                }
            });
        });
        scrolling(ui, egui::ScrollArea::vertical().auto_shrink(false), |ui| {
            if let Some((subject, identity, label)) = &results.identity {
                show_identity(ui, actions, *subject, *identity, label);
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                ui.action(actions, icon::FAST_FORWARD, "Run until settled", &SETTLE);
                ui.action(actions, icon::CORNERS_IN, "Fit debris", &FIT_DEBRIS);
                if results.has_spaceship() && ui.tool(icon::CROSSHAIR, "Follow", following.is_some(), &FOLLOW).clicked()
                {
                    actions.run(&FOLLOW);
                }
                if results.identity.as_ref().is_some_and(|(_, _, label)| label.apgcode.is_some()) {
                    ui.action(actions, icon::FILM_STRIP, "GIF", &SAVE_GIF);
                }
            });
            if let Some((subject, census)) = &results.census {
                ui.separator();
                show_subject(ui, actions, *subject, &sandbox);
                show_census(ui, actions, census, results.visited, &mut results.lists_rarest_first);
            }
        });
    });
}

fn show_identity(ui: &mut Ui, actions: &mut Actions, subject: Subject, identity: Identity, label: &Label) {
    ui.note(subject.caption());
    if let Some(name) = label.name {
        ui.label(RichText::new(name).font(bold(17.0)).color(ui.palette().accent));
    }
    ui.label(sentence(identity));
    if identity.after > 0 && identity.behaviour.has_settled() {
        ui.label(RichText::new(format!("Lifespan: {}", grouped(identity.after))).font(bold(14.0)));
    }
    if let Some(code) = &label.apgcode {
        let button = egui::Button::new(RichText::new(code).font(regular(13.0))).truncate();
        if ui.add(button).named(code).tip("Its apgcode, as on Catagolue. Click to copy it").clicked() {
            actions.trigger(CopyText { text: code.clone(), news: "Copied the apgcode.".to_owned() });
        }
    }
}

fn show_subject(ui: &mut Ui, actions: &mut Actions, subject: Subject, sandbox: &Sandbox) {
    ui.note(subject.caption());
    if !subject.is_current(sandbox) {
        ui.action(actions, icon::ARROWS_CLOCKWISE, "It has changed: count again", &CENSUS);
    }
}

fn show_census(
    ui: &mut Ui,
    actions: &mut Actions,
    census: &Census,
    visited: Option<(usize, usize)>,
    rarest_first: &mut bool,
) {
    let objects: usize = census.kinds.iter().map(|kind| kind.places.len()).sum();
    ui.caption(&format!("Census: {}", counted(objects as u64, "object")));
    if census.kinds.len() > 1 {
        ui.choice(
            rarest_first,
            [("Commonest first", false, "The order of the list"), ("Rarest first", true, "The order of the list")],
        );
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut row = |ui: &mut Ui, index: usize, picture: &Shape, [title, detail]: [&str; 2], count: usize| {
        let count = match visited.filter(|&(row, _)| row == index) {
            Some((_, place)) => RichText::new(format!("{} of {}", grouped(place as u64 + 1), grouped(count as u64)))
                .color(ui.palette().warning),
            None => RichText::new(grouped(count as u64)),
        };
        let button = two_line_button(ui, picture, [title, detail], count.font(bold(14.0)));
        if button.tip(format!("{detail}. Click to go to the next one").as_str()).clicked() {
            actions.trigger(Visit(index));
        }
    };
    let blank = Shape::default();
    let mut kinds: Vec<_> = census.kinds.iter().enumerate().collect();
    if *rarest_first {
        // Among equals, a longer period or a taller shape is the greater surprise.
        let surprise =
            |kind: &CountedKind| (kind.behaviour.cycle().map(|(period, _)| period), kind.picture.words().len());
        kinds.sort_by_key(|(_, kind)| (kind.places.len(), std::cmp::Reverse(surprise(kind))));
    }
    for (index, kind) in kinds.into_iter().take(MOST_ROWS) {
        let picture = if kind.picture.population() <= MOST_CELLS_IN_A_PICTURE { &kind.picture } else { &blank };
        row(ui, index, picture, [&kind.title(), kind.apgcode()], kind.places.len());
    }
    if let Some(more @ 1..) = census.kinds.len().checked_sub(MOST_ROWS) {
        ui.note(format!("And {}.", counted(more as u64, if *rarest_first { "commoner kind" } else { "rarer kind" })));
    }
    if census.changing_cells > 0 {
        let cells = counted(census.changing_cells, "cell");
        row(ui, census.kinds.len(), &blank, ["Still changing", &cells], census.changing.len());
    }
}

/// Outlines every object of the kind that was clicked, while the board is as it was counted.
fn mark(mut screen: Screen, results: Res<StudyResults>, sandbox: Res<Sandbox>, view: Res<View>) {
    let is_current = results.census.as_ref().is_some_and(|(subject, _)| subject.is_current(&sandbox));
    let Some((row, shown)) = results.visited.filter(|_| is_current) else { return };
    let (painter, visible) = (screen.painter(), view.visible());
    let palette = painter.ctx().palette();
    let in_view = results.places(row).iter().enumerate().filter(|(_, place)| place.overlaps(visible));
    for (index, place) in in_view.take(MOST_MARKS) {
        let stroke = if index == shown { (2.0, palette.warning) } else { (1.0, palette.faded(palette.warning, 0.5)) };
        painter.rect_stroke(view.screen_rect(*place).expand(4.0), 4, stroke, StrokeKind::Outside);
    }
}
