//! The Life scene's side panel: the starting configuration, the board's size, edges and rule, and its figures.

use std::{borrow::Cow, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{
    LIFE,
    form::BoardForm,
    picker,
    rule_panel::{choose_rule, choose_surface},
    rules::RuleLibrary,
    running::GoTo,
    sandbox::Sandbox,
    soup,
    start::BoardCommand,
    start::{BoardKind, RandomSoup, Start},
    statistics::BoardStatistics,
    toolbar::rewind,
};
use crate::{
    game::shell::{
        chart::Chart,
        editing::hand::SOUP_DENSITY,
        prelude::*,
        ui::{
            layouts::{at_most, popup},
            thumbnails::thumbnail_button,
        },
    },
    life::{Area, LiveCells, MAX_LEAP, Shape},
    pattern::{Notes, library},
    random,
    text::{abridged, counted, grouped, whole_number},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardForm>().init_resource::<Comments>().add_overlay(Overlay::PatternComments, show_comments);
    app.add_systems(EguiPrimaryContextPass, show.in_set(LIFE).in_set(UiOrder::Panels));
}

/// Comments that are taller than this many points scroll, and can be opened on a card. Unfamiliar rules get more room.
const COMMENTS_HEIGHT: f32 = 68.0;
/// A pattern with this many words of cells or more is shown by a picture of a soup instead.
const MOST_WORDS_IN_THUMBNAIL: usize = 100;

/// A file's comments as paragraphs, worked out once.
#[derive(Resource, Default)]
struct Comments {
    source: Arc<Notes>,
    text: String,
}

fn show(
    mut screen: Screen,
    mut form: ResMut<BoardForm>,
    mut comments: ResMut<Comments>,
    sandbox: Res<Sandbox>,
    statistics: Res<BoardStatistics>,
    chart: Res<Chart>,
    (seed, library): (Res<Seed>, RuleLibrary),
) {
    let rule = &sandbox.universe().rule;
    form.refill(sandbox.grid(), rule);
    if !Arc::ptr_eq(&comments.source, sandbox.notes()) {
        *comments = Comments { source: sandbox.notes().clone(), text: sandbox.notes().description().join("\n") };
    }
    let summary =
        &format!("Gen {} · {} alive", abridged(sandbox.universe().generation), abridged(statistics.population()));
    screen.side_panel(Sheet { name: "Pattern and rule", summary, starts_open: false }, |ui, actions| {
        let standing = |ui: &mut Ui, actions: &mut Actions, form: &mut BoardForm| {
            show_heading(ui, &statistics);
            // Under an unfamiliar rule the file's own comments say more, and need the room.
            if rule.life_like().is_some() || comments.text.is_empty() {
                ui.note(rule.explanation());
            }
            ui.columns_const(|[left, right]| {
                type_generation(left, actions, form, sandbox.universe().generation);
                let population = statistics.population();
                right.figure("Population", &abridged(population)).on_hover_text(counted(population, "live cell"));
            });
        };
        // A sheet shows little at a time, so it leads with what its handle names.
        if !ui.is_small() {
            standing(ui, actions, &mut form);
        }
        ui.caption("Starting configuration");
        choose_start(ui, actions, &sandbox, seed.0.wrapping_add(sandbox.revision()));
        // The scope is there even without comments, so that the fields below keep their ids.
        ui.scope(|ui| {
            if let Some(random) = soup::on_board(&sandbox) {
                soup::show_summary(ui, actions, random);
            }
            if !comments.text.is_empty() {
                let height = if rule.life_like().is_some() { COMMENTS_HEIGHT } else { 2.8 * COMMENTS_HEIGHT };
                let area = at_most(height).auto_shrink([false, true]);
                let is_long = area.show(ui, |ui| ui.note(&comments.text)).content_size.y > height;
                if is_long
                    && ui.tool(icon::ARROWS_OUT, "Read it all", false, "The file's comments, on a card").clicked()
                {
                    actions.trigger(Show(Overlay::PatternComments));
                }
            }
        });
        choose_surface(ui, actions, &mut form, &sandbox);
        choose_rule(ui, actions, &mut form, rule, &library);
        if ui.is_small() {
            standing(ui, actions, &mut form);
            ui.horizontal(|ui| rewind(ui, actions, &sandbox));
        }
        chart.show_small(ui, actions, (ui.clip_rect().bottom() - ui.cursor().top() - 4.0).clamp(110.0, 220.0));
    });
}

fn type_generation(ui: &mut Ui, actions: &mut Actions, form: &mut BoardForm, generation: u64) {
    let tip = "Type a generation to go there, forward or back, such as 1,103 or 2^30";
    let Some(typed) =
        ui.typed_figure("Generation", &abridged(generation), &grouped(generation), &mut form.generation, tip)
    else {
        return;
    };
    match whole_number(&typed, 0..=generation.saturating_add(MAX_LEAP)) {
        Ok(generation) => actions.trigger_typed(GoTo(generation)),
        Err(problem) => actions.trigger(Notice::problem(problem)),
    }
}

fn show_comments(mut screen: Screen, comments: Res<Comments>) {
    screen.overlay("About this pattern", 680.0, |ui, _| {
        ui.label(&comments.text);
    });
}

fn choose_start(ui: &mut Ui, actions: &mut Actions, sandbox: &Sandbox, seed: u64) {
    let soup = Shape::soup(Area::centred(12, 9), SOUP_DENSITY, &mut random::stream(0, &[]));
    let name = match sandbox.kind().start() {
        Some(Start::Library(entry)) => &entry.name,
        Some(Start::Soup(_)) => "Random soup",
        Some(Start::Empty) => "Empty",
        Some(Start::Opened(_)) => sandbox.notes().name.as_deref().unwrap_or("Your pattern"),
        None => "Your pattern",
    };
    let caret = RichText::new(icon::CARET_DOWN).font(icons_font(14.0));
    let button = thumbnail_button(ui, thumbnail(sandbox).as_ref().unwrap_or(&soup), name, caret);
    let button = button.named("Starting configuration").tip("What the board starts from, and what Reset goes back to");
    popup(&button, |ui| {
        let entry = picker::pick(ui, |ui| {
            if picker::row(ui, &soup, "Random soup", "", "The whole grid, filled at random") {
                actions.trigger(BoardCommand::Choose(Start::Soup(RandomSoup::plain(seed))));
            }
            if picker::row(ui, &default(), "Empty", "", "A blank board to draw on") {
                actions.trigger(BoardCommand::Choose(Start::Empty));
            }
            if picker::row(
                ui,
                &library::named("Pentadecathlon").shape,
                "Other automata",
                "",
                "WireWorld, Brian's Brain and more, each ready to run",
            ) {
                actions.trigger(Show(Overlay::Automata));
            }
            let glider = &library::named("Glider").shape;
            if picker::row(ui, glider, "Your drawings", "", "Everything that you drew before") {
                actions.trigger(Show(Overlay::YourDrawings));
            }
            #[cfg(not(target_family = "wasm"))]
            if picker::row(
                ui,
                &library::named("Pulsar").shape,
                "Browse a folder",
                "",
                "Pattern files with pictures, such as Golly's",
            ) {
                actions.trigger(Show(Overlay::Folder));
            }
        });
        if let Some(entry) = entry {
            actions.trigger(BoardCommand::Choose(Start::Library(entry)));
        }
    });
}

fn thumbnail(sandbox: &Sandbox) -> Option<Shape> {
    let cells = match sandbox.kind() {
        BoardKind::Pattern(Start::Soup(_)) | BoardKind::EditedPattern(_, Start::Soup(_)) => return None,
        BoardKind::Pattern(start) | BoardKind::EditedPattern(_, start) => match start {
            Start::Opened(snapshot) => Cow::Borrowed(&snapshot.cells),
            _ => start.cells(sandbox.grid(), sandbox.rule()),
        },
        // Looking for the cells of a large board in every frame would be slow.
        BoardKind::Drawing(_) if sandbox.board().bytes() > 1 << 16 => return None,
        BoardKind::Drawing(_) => Cow::Owned(sandbox.board().cells()),
        BoardKind::DrawingRun(_, drawn) => Cow::Borrowed(&drawn.cells),
    };
    let is_long = matches!(&*cells, LiveCells::Listed(shape) if shape.words().len() >= MOST_WORDS_IN_THUMBNAIL);
    (!is_long && cells.population() < 500).then(|| cells.to_shape().ok().map(Cow::into_owned)).flatten()
}

/// The row has room for two lines of "Settled", so that nothing moves when that appears.
fn show_heading(ui: &mut Ui, statistics: &BoardStatistics) {
    ui.horizontal(|ui| {
        ui.set_min_height(32.0);
        ui.heading(LIFE.title);
        ui.add_space(8.0);
        let settled = statistics.settled().map(|behaviour| format!("Settled: {behaviour}.")).unwrap_or_default();
        ui.add(egui::Label::new(RichText::new(settled).small().color(ui.palette().accent)).wrap());
    });
}
