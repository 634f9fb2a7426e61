//! The Life scene's side panel: the starting configuration, the board's size, edges and rule, and its figures.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use egui_plot::Line;

use super::{
    commands::LifeCommand,
    form::{Form, parse_size},
    insight::Insight,
    picker,
    sandbox::{SOUP_DENSITY, Sandbox, Start},
};
use crate::{
    game::{
        Layout, Seed,
        action::{Action, Actions},
        scene::Scene,
        ui::{Screen, Themed, Tipped, Widgets, icon, icons_font, plot, popup, regular},
    },
    life::{Area, Edges, Rule, RuleSpec, Shape, Surface},
    random,
    text::grouped,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>();
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Scene::Life)).in_set(Layout::Panels));
}

/// Lines of a file's comments that are laid out. All of them are kept for saving.
const SHOWN_COMMENTS: usize = 400;

fn show(
    mut screen: Screen,
    mut form: ResMut<Form>,
    mut commands: MessageWriter<LifeCommand>,
    sandbox: Res<Sandbox>,
    insight: Res<Insight>,
    seed: Res<Seed>,
) {
    form.follow(sandbox.grid(), sandbox.universe().rule);
    screen.side_panel("life", |ui, actions| {
        ui.heading(Scene::Life.title());
        ui.note(Scene::Life.explanation());
        ui.caption("Starting configuration");
        commands.write_batch(
            choose_start(ui, sandbox.start(), seed.0.wrapping_add(sandbox.revision())).map(LifeCommand::Choose),
        );
        ui.add_space(2.0);
        commands.write_batch(choose_surface(ui, &mut form, &sandbox).map(LifeCommand::Reshape));
        if let Some(RuleSpec { rule, surface }) = choose_rule(ui, &mut form, sandbox.universe().rule) {
            commands.write(LifeCommand::SetRule(rule));
            commands.write_batch((surface != Surface::Plane).then_some(LifeCommand::Reshape(surface)));
        }
        show_figures(ui, actions, &sandbox, &insight);
    });
}

fn choose_start(ui: &mut Ui, start: &Start, seed: u64) -> Option<Start> {
    let (soup, nothing) =
        (Shape::soup(Area::centred(12, 9), SOUP_DENSITY, &mut random::stream(0, &[])), Shape::default());
    let (shape, name) = match start {
        Start::Library(entry) => (&entry.shape, entry.name.as_str()),
        Start::Soup(_) => (&soup, "Random soup"),
        Start::Empty => (&nothing, "Empty"),
        Start::Opened(pattern) => {
            let is_small = pattern.shape.words().len() < 100 && pattern.shape.population() < 500;
            (if is_small { &pattern.shape } else { &soup }, pattern.notes.name.as_deref().unwrap_or("Your pattern"))
        }
    };
    let mut chosen = None;
    let button = picker::thumbnail_button(ui, shape, name, RichText::new(icon::CARET_DOWN).font(icons_font(14.0)));
    popup(
        &button.named("Starting configuration").tip("What the board starts from, and what Reset goes back to"),
        |ui| {
            let entry = picker::pick(ui, |ui| {
                if picker::row(ui, &soup, "Random soup", "", "The whole grid, filled at random") {
                    chosen = Some(Start::Soup(seed));
                }
                if picker::row(ui, &nothing, "Empty", "", "A blank board to draw on") {
                    chosen = Some(Start::Empty);
                }
            });
            chosen = entry.map(Start::Library).or(chosen.take());
        },
    );
    // One scope either way, so that the fields below keep their ids.
    ui.scope(|ui| match start {
        Start::Library(entry) => ui.note(&entry.about),
        Start::Opened(pattern) if !pattern.notes.comments.is_empty() => {
            let comments = &pattern.notes.comments[..pattern.notes.comments.len().min(SHOWN_COMMENTS)];
            egui::ScrollArea::vertical()
                .max_height(96.0)
                .auto_shrink([false, true])
                .show(ui, |ui| ui.note(comments.join("\n")));
        }
        _ => {}
    });
    chosen
}

fn choose_surface(ui: &mut Ui, form: &mut Form, sandbox: &Sandbox) -> Option<Surface> {
    let grid = sandbox.grid();
    let tip = "Cells a side, from 5 to 16,384, or a width and a height such as 60 x 40";
    let field = ui.field("Grid size", &mut form.size, tip, |text| parse_size(text, grid));
    let size =
        parse_size(&form.size, grid).ok().filter(|&size| field.lost_focus() && size != (grid.width, grid.height));

    let mut edges = sandbox.board().surface().edges();
    let options = [
        ("Wrapping", Some(Edges::Wrap), "What leaves one edge comes in at the opposite one"),
        ("Dead edges", Some(Edges::Dead), "Nothing lives beyond the edges"),
        ("Open plane", None, "No edges at all"),
    ];
    let (width, height) = size.unwrap_or((grid.width, grid.height));
    if ui.choice(&mut edges, options) {
        return Some(edges.map_or(Surface::Plane, |edges| Surface::Bounded { width, height, edges }));
    }
    size.map(|_| Surface::Bounded { width, height, edges: grid.edges })
}

fn choose_rule(ui: &mut Ui, form: &mut Form, current: Rule) -> Option<RuleSpec> {
    let tip = "B and the neighbour counts for a birth, then S and those for survival";
    let field = ui.field("Rule", &mut form.rule, tip, str::parse::<RuleSpec>);
    let mut chosen = form.rule.parse().ok().filter(|_| field.lost_focus());
    ui.horizontal(|ui| {
        ui.note(current.name().map_or("A rule of your own".to_owned(), |name| format!("Known as {name}")));
        ui.at_right(|ui| {
            ui.drop_down(icon::CARET_DOWN, "Presets", "Well-known rules", |ui| {
                ui.set_width(270.0);
                for (name, rule) in Rule::PRESETS {
                    let button =
                        egui::Button::new((name, egui::Atom::grow(), RichText::new(rule.to_string()).small().weak()));
                    if ui.add(button.min_size(egui::vec2(270.0, 26.0))).named(name).tip("Run this rule").clicked() {
                        chosen = Some(RuleSpec { rule, ..default() });
                        ui.close();
                    }
                }
            });
        });
    });
    chosen.inspect(|spec| form.rule = spec.rule.to_string())
}

fn show_figures(ui: &mut Ui, actions: &mut Actions, sandbox: &Sandbox, insight: &Insight) {
    ui.figures(&[
        ("Generation", grouped(sandbox.universe().generation)),
        ("Population", grouped(insight.population())),
    ]);
    plot_population(ui, insight);
    ui.horizontal(|ui| {
        ui.add_enabled_ui(!insight.is_identifying(), |ui| {
            ui.action(actions, icon::MAGNIFYING_GLASS, "Identify", Action::Identify)
        });
        if let Some(behaviour) = insight.settled() {
            ui.add(
                egui::Label::new(RichText::new(format!("Settled: {behaviour}.")).small().color(ui.palette().accent))
                    .wrap(),
            );
        }
    });
}

fn plot_population(ui: &mut Ui, insight: &Insight) {
    let points: Vec<_> =
        insight.populations().iter().map(|&(generation, population)| [generation as f64, population as f64]).collect();
    let (first, peak) =
        (points.first().map_or(0.0, |point| point[0]), points.iter().map(|point| point[1]).fold(1.0, f64::max));
    let line =
        (points.len() > 1).then(|| Line::new("Population", points).color(ui.palette().ages[1]).width(1.5).fill(0.0));
    let is_empty = line.is_none();
    let frame =
        plot("population", (ui.clip_rect().height() - 470.0).clamp(44.0, 100.0)).show_axes(false).show_grid(false);
    let shown = frame
        .include_y(0.0)
        .include_y(1.15 * peak)
        .include_x(first + 30.0)
        .show(ui, |plot| line.map(|line| plot.line(line)));
    if is_empty {
        let (middle, hint) = (shown.response.rect.center(), "Run to plot the population");
        ui.painter().text(middle, egui::Align2::CENTER_CENTER, hint, regular(13.0), ui.palette().faint);
    }
}
