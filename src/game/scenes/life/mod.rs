//! The Life sandbox.

mod ages;
mod automata;
mod autosave;
mod clipboard;
mod commands;
mod drawings;
mod export;
mod form;
mod inspector;
mod legend;
mod marks;
mod paint;
mod panel;
mod picker;
mod rule_panel;
mod rules;
mod running;
pub mod sandbox;
pub mod saved;
mod search;
mod soup;
pub mod start;
mod statistics;
mod study;
#[cfg(test)]
mod tests;
mod toolbar;

use bevy::prelude::*;

use self::{
    clipboard::{COPY, CUT},
    legend::NEXT_STATE,
    sandbox::Sandbox,
    search::SEARCH,
    study::{
        follow::FOLLOW,
        results::{CENSUS, FIT_DEBRIS, IDENTIFY, SETTLE},
    },
};
use crate::{
    files::Document,
    game::{
        platform::InstalledRules,
        shell::{
            editing::{add_tools, tools::with_editing_keys},
            prelude::*,
        },
    },
};

pub const LIFE: Scene = Scene(&DESCRIPTION);

const BUTTON: MenuButton =
    MenuButton { icon: icon::DOTS_NINE, label: "Life sandbox", tip: "Draw, open and study Life patterns" };
static GO_TO_LIFE: Action = Action::new(BUTTON.label, &[], |world| world.trigger(Go(LIFE)));

static DESCRIPTION: Description = Description {
    name: "life",
    title: "Life",
    menu: BUTTON,
    in_main_menu: &[(BUTTON, &GO_TO_LIFE)],
    first_speed: 10.0,
    abilities: Abilities {
        steps_back: true,
        leaps: true,
        saves: true,
        films: true,
        links: true,
        pastes_patterns: true,
        points_with_keys: true,
        has_stop_and_exit: true,
        ..Abilities::NONE
    },
    keys: (
        "Editing",
        with_editing_keys![&CUT, &COPY, &IDENTIFY, &CENSUS, &SETTLE, &FIT_DEBRIS, &FOLLOW, &SEARCH, &NEXT_STATE],
    ),
    pointer: &[("Use the tool", "Drag"), ("Erase", "Right drag")],
    fingers: &[("Use the tool", "One finger")],
    opens: |document| {
        matches!(document, Document::Pattern { .. } | Document::Unlinked(..) | Document::Rule(_) | Document::Search(_))
    },
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    add_tools::<Sandbox>(app, LIFE);
    app.add_plugins((autosave::plugin, drawings::plugin, running::plugin, commands::plugin));
    app.add_plugins((
        clipboard::plugin,
        export::plugin,
        statistics::plugin,
        study::plugin,
        search::plugin,
        soup::plugin,
    ));
    app.init_resource::<InstalledRules>().add_plugins((rules::plugin, automata::plugin, legend::plugin));
    app.add_plugins((paint::plugin, marks::plugin, toolbar::plugin, panel::plugin));
}
