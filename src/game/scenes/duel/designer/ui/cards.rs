//! The designer's cards: what to start from, whom to test against, and the earlier versions.

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, RichText, Ui, vec2};

use crate::{
    duel::{AnyAi, Arena, Strategy},
    game::{
        scenes::duel::{
            designer::{
                commands::BeginDesign,
                testing::Opponents,
                workbench::{MOST_VERSIONS, Workbench},
            },
            designs::{OwnDesigns, Version},
            emblems,
        },
        shell::prelude::*,
    },
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::NewDesign, show_new).add_overlay(Overlay::TestOpponents, show_opponents);
    app.add_overlay(Overlay::DesignVersions, show_versions);
}

fn show_new(mut screen: Screen) {
    screen.overlay("A new design", 640.0, |ui, actions| {
        let afresh = ui.primary("Start afresh", "With one poor rule");
        ui.focus_by_default(&afresh);
        ui.caption("Or read and copy one of the game's own");
        let own: Vec<_> = Strategy::BY_STRENGTH.into_iter().filter(|ai| !ai.searches()).map(AnyAi::BuiltIn).collect();
        match choose_ai(ui, &own, |_| false) {
            Some(AnyAi::BuiltIn(ai)) => actions.trigger(BeginDesign(Some(ai))),
            _ if afresh.clicked() => actions.trigger(BeginDesign(None)),
            _ => {}
        }
    });
}

fn show_opponents(
    mut screen: Screen,
    mut opponents: ResMut<Opponents>,
    designs: Res<OwnDesigns>,
    mut has_several: Local<bool>,
) {
    screen.overlay("Opponents", 640.0, |ui, actions| {
        *has_several |= opponents.len() > 1;
        ui.switch(&mut has_several, "Several at once", "The test's matches are then shared among them");
        if !*has_several {
            let first = opponents.first();
            opponents.choose_only(first);
        }
        ui.note("They go from weakest to strongest. Tactician and Master look ahead, so a test takes them far longer.");
        let own = designs.iter().cloned().map(AnyAi::Designed);
        let all: Vec<_> = Strategy::BY_STRENGTH.map(AnyAi::BuiltIn).into_iter().chain(own).collect();
        let Some(ai) = choose_ai(ui, &all, |ai| opponents.contains(ai)) else { return };
        if *has_several {
            opponents.switch(ai);
        } else {
            opponents.choose_only(ai);
            actions.trigger(Show(Overlay::None));
        }
    });
}

/// Shows a button for each AI, and returns the one that was pressed.
fn choose_ai(ui: &mut Ui, all: &[AnyAi], is_chosen: impl Fn(&AnyAi) -> bool) -> Option<AnyAi> {
    let mut pressed = None;
    ui.tiles(all, 4, vec2(150.0, 40.0), |ui, ai, size| {
        let (emblem, name) = (RichText::new(emblems::of_any(ai)).font(icons_font(18.0)), ai.display_name());
        let button = Button::new((emblem, name.as_str(), Atom::grow())).selected(is_chosen(ai)).min_size(size);
        if ui.add(button).named(&name).tip(ai.about(Arena::fleet()).as_str()).clicked() {
            pressed = Some(ai.clone());
        }
    });
    pressed
}

fn show_versions(mut screen: Screen, mut bench: ResMut<Workbench>) {
    screen.overlay("Earlier versions", 560.0, |ui, actions| {
        ui.note(format!(
            "Each whole test keeps a version, up to the last {MOST_VERSIONS}. Press one to have its rules, fleet and lines back."
        ));
        let mut wanted = None;
        for (index, Version { design, test }) in bench.versions().iter().enumerate().rev() {
            let result = test.as_ref().map_or("not tested".to_owned(), |(opponents, score)| {
                format!("won {:.0}% against {}", 100.0 * score.share(), opponents.join(", "))
            });
            let words = format!("Version {}: {}, {result}", index + 1, counted(design.rules.len() as u64, "rule"));
            let button = Button::new((words.as_str(), Atom::grow())).selected(design.plays_like(bench.design()));
            let button = ui.add(button.wrap().min_size(vec2(ui.available_width(), ui.target(30.0))));
            wanted = button.named(&words).tip("Go back to this version").clicked().then(|| design.clone()).or(wanted);
        }
        if let Some(design) = wanted {
            bench.restore(design);
            actions.trigger(Show(Overlay::None));
        }
    });
}
