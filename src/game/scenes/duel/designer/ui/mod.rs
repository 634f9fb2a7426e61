//! The designer's panels: the design on the left or below, and its match and its test in the rest.

mod bar;
mod cards;
mod challenges;
mod forces;
mod menu;
mod rule_editor;
mod rules;
mod standing;
mod test_band;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align, ScrollArea, Ui},
};

use super::{
    DESIGNER,
    passed::PassedChallenges,
    testing::{Opponents, TestRun},
    workbench::Workbench,
};
use crate::{
    duel::design::Rule,
    game::{
        scenes::duel::{
            designs::Lights,
            faces::age_in_match,
            matches::{MatchDataReadOnly, Shown},
        },
        shell::{editing::drafts::DraftId, prelude::*, ui::layouts::scrolling},
    },
};

pub fn plugin(app: &mut App) {
    // On an upright screen the test is under the design, and on any other beside it.
    let panels =
        (test_band::show.run_if(is_upright), show_design, test_band::show.run_if(not(is_upright)), standing::show);
    let all = (bar::show.in_set(UiOrder::Header), panels.chain().in_set(UiOrder::Panels));
    app.add_plugins(cards::plugin).add_systems(EguiPrimaryContextPass, all.in_set(DESIGNER));
}

fn is_upright(view: Res<View>) -> bool {
    view.is_upright()
}

/// The design's share of the window's width, and on an upright screen the board's of the height that is left.
const DESIGN_SHARE: [f32; 2] = [0.4, 0.52];
const BOARD_SHARE: f32 = 0.33;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Rules,
    Forces,
    Challenges,
}

#[derive(Default)]
struct PanelState {
    tab: Tab,
    /// The rule that is open for changing, and the draft that it is in.
    open_rule: Option<usize>,
    draft: DraftId,
    rules_as_last_shown: Vec<Rule>,
}

impl PanelState {
    /// Closes the open rule if an undo has changed any other, since its number may now be another rule's.
    fn follow(&mut self, rules: &[Rule]) {
        let is_same = |index| self.open_rule == Some(index) || rules[index] == self.rules_as_last_shown[index];
        if rules.len() != self.rules_as_last_shown.len() || !(0..rules.len()).all(is_same) {
            self.open_rule = None;
        }
    }
}

fn show_design(
    mut screen: Screen,
    mut bench: ResMut<Workbench>,
    mut state: Local<PanelState>,
    preview: Option<Shown<(MatchDataReadOnly, &Lights)>>,
    (run, passed): (Option<Res<TestRun>>, Res<PassedChallenges>),
    mut opponents: ResMut<Opponents>,
    settings: Res<Settings>,
) {
    let (context, mut design) = (screen.context(), (**bench.design()).clone());
    if std::mem::replace(&mut state.draft, bench.draft()) != bench.draft() {
        (state.tab, state.open_rule) = (Tab::Rules, None);
    }
    state.follow(&design.rules);
    let contents = |ui: &mut Ui, actions: &mut Actions| {
        let tabs = [
            ("Rules", Tab::Rules, "What it does, and when"),
            ("Fleet and lines", Tab::Forces, "The ships that it brings, and where it blocks"),
            ("Challenges", Tab::Challenges, "Six aims, from easy to very hard"),
        ];
        ui.choice(&mut state.tab, tabs);
        scrolling(ui, ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false), |ui| match state.tab {
            Tab::Rules => {
                let report = run.as_ref().filter(|run| run.is_of(&bench)).map(|run| &run.report);
                rules::show(ui, &mut design, &mut state.open_rule, preview.as_deref(), report)
            }
            Tab::Forces => {
                let age = age_in_match(preview.as_ref().map_or(0, |preview| preview.0.generation() / 4), &settings);
                forces::show(ui, actions, &mut design, age)
            }
            Tab::Challenges => challenges::show(ui, actions, &design, &passed, &mut opponents),
        });
    };
    if context.is_upright() {
        let height = screen.free_space().height() * (1.0 - BOARD_SHARE);
        screen.band("design", Align::Max, height, contents);
    } else {
        let width = context.viewport_rect().width() * DESIGN_SHARE[usize::from(context.is_small())];
        screen.edge_panel("design", Align::Min, width, contents);
    }
    state.rules_as_last_shown.clone_from(&design.rules);
    if design != **bench.design() {
        bench.change(design);
    }
}
