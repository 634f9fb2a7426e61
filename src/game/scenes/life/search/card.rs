//! The search's card: the form for a new search, or the gallery of what has been found.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{
    form::SearchForm,
    kept::StartSearch,
    running::{Listing, SEARCHES, Search, SearchCommand},
    tiles::{Pictures, show_find},
};
use crate::{
    files::FileKind,
    game::{
        scenes::life::sandbox::Sandbox,
        shell::{
            files::save_as::SaveAs,
            prelude::*,
            ui::picture_tiles::{GALLERY_WIDTH, keep_full_height, paged_tiles},
        },
    },
    life::{Behaviour, Rule},
    random::fresh_seed,
    search::{Find, Findings, Recipe},
    text::{grouped, sentence, slug},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<SearchCard>().add_overlay(Overlay::Search, show).add_observer(leave_form);
    app.add_systems(OnEnter(Overlay::Search), prepare);
    app.stay_awake_while(in_state(Overlay::Search).and_then(|card: Res<SearchCard>| card.form.is_none()));
}

#[derive(Resource, Default)]
struct SearchCard {
    /// The form is shown instead of the gallery while there is one.
    form: Option<SearchForm>,
    /// The board's rule when the card last opened. If that has changed, it is probably the next to be searched.
    board_rule: Option<Rule>,
    filter: Filter,
    more_pages: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Filter {
    #[default]
    All,
    StillLifes,
    Oscillators,
    Spaceships,
}

const FILTERS: [(&str, Filter, &str); 4] = [
    ("All", Filter::All, "Everything, rarest first"),
    ("Still lifes", Filter::StillLifes, "What never changes"),
    ("Oscillators", Filter::Oscillators, "What repeats in one place"),
    ("Spaceships", Filter::Spaceships, "What repeats further on"),
];

impl Filter {
    fn admits(self, find: &Find) -> bool {
        matches!(
            (self, find.behaviour()),
            (Filter::All, _)
                | (Filter::StillLifes, Some(Behaviour::StillLife))
                | (Filter::Oscillators, Some(Behaviour::Oscillator { .. }))
                | (Filter::Spaceships, Some(Behaviour::Spaceship { .. }))
        )
    }
}

/// Brings back the latest search, and offers a new one if there is none of the board's rule.
fn prepare(
    mut commands: Commands,
    mut card: ResMut<SearchCard>,
    mut search: ResMut<Search>,
    sandbox: If<Res<Sandbox>>,
    store: Res<Store>,
) {
    let rule = sandbox.universe().rule.live_rule().unwrap_or(Rule::LIFE);
    let is_new_rule = card.board_rule.replace(rule).map_or(search.listing().is_none(), |before| before != rule);
    if search.listing().is_none()
        && let Some(latest) = store.list(SEARCHES).first()
        && let Some(findings) = commands.report(store.read::<Findings>(&latest.key)).flatten()
    {
        search.show(findings.into(), store.place_of(&latest.key).unwrap_or_default());
    }
    let searched = search.listing().map(|listing| listing.findings.recipe().rule);
    let wants_form = searched.is_none() || is_new_rule && searched != Some(rule) && !search.is_running();
    card.form = wants_form.then(|| SearchForm::of(Recipe::usual(rule, fresh_seed())));
}

fn leave_form(command: On<SearchCommand>, mut card: ResMut<SearchCard>) {
    if matches!(*command, SearchCommand::Show(..)) {
        *card = default();
    }
}

fn show(
    mut screen: Screen,
    card: ResMut<SearchCard>,
    search: Res<Search>,
    mut pictures: ResMut<Pictures>,
    settings: Res<Settings>,
) {
    let card = card.into_inner();
    match (&mut card.form, search.listing()) {
        (Some(form), listing) => {
            let mut goes_back = false;
            screen.overlay("Search a rule", 500.0, |ui, actions| {
                goes_back = show_form(ui, actions, form, listing.is_some())
            });
            card.form.take_if(|_| goes_back);
        }
        (None, Some(listing)) => screen.overlay("Search", GALLERY_WIDTH, |ui, actions| {
            keep_full_height(ui);
            show_controls(ui, actions, card, &search, listing);
            ui.choice(&mut card.filter, FILTERS);
            let finds: Vec<&Find> = listing.rarest_first.iter().filter(|find| card.filter.admits(find)).collect();
            if finds.is_empty() {
                ui.note(if search.is_running() { "None so far." } else { "None was found." });
            }
            let seconds = if settings.reduced_motion { 0.0 } else { ui.input(|input| input.time) };
            let recipe = listing.findings.recipe();
            paged_tiles(ui, &finds, &mut card.more_pages, |ui, find| {
                show_find(ui, actions, find, recipe, &mut pictures, seconds)
            });
        }),
        (None, None) => {}
    }
}

/// Returns whether the user wants to go back to the findings.
fn show_form(ui: &mut Ui, actions: &mut Actions, form: &mut SearchForm, has_findings: bool) -> bool {
    ui.note(
        "Thousands of random soups are run until they settle. What they leave is collected, with the rarest first.",
    );
    let recipe = form.show(ui);
    ui.add_space(6.0);
    let row = ui.horizontal_wrapped(|ui| {
        if let Some(recipe) = ui.confirm("Start the search", "It runs on every core until you stop it", recipe) {
            actions.trigger(StartSearch(recipe));
        }
        show_kept_button(ui, actions);
        has_findings && ui.tool(icon::CARET_LEFT, "Last search", false, "Back to what has been found").clicked()
    });
    row.inner
}

fn show_controls(ui: &mut Ui, actions: &mut Actions, card: &mut SearchCard, search: &Search, listing: &Listing) {
    let (findings, recipe) = (&listing.findings, listing.findings.recipe());
    let reason = findings.reason_to_stop();
    ui.horizontal_wrapped(|ui| {
        let (label, tip, command) = match search.is_running() {
            true => ("Stop searching", "What has been found is kept", SearchCommand::Stop),
            false => ("Go on", "Search more soups", SearchCommand::Run),
        };
        if reason.is_none() && ui.primary(label, tip).clicked() {
            actions.trigger(command);
        }
        if ui.tool(icon::PLUS, "New search", false, "Another rule, or other soups").clicked() {
            let soup = crate::life::Soup { seed: fresh_seed(), ..recipe.soup };
            card.form = Some(SearchForm::of(Recipe { soup, ..recipe }));
        }
        show_kept_button(ui, actions);
        if ui.tool(icon::TABLE, "CSV", false, "Save what has been found as a table").clicked() {
            let (findings, stem) = (findings.clone(), slug(&format!("search {}", recipe.rule), "search"));
            let save = SaveAs::new("Save the table", &stem, FileKind::CSV, move |_| Ok(findings.to_csv()));
            actions.trigger(save.and_then_show(Overlay::Search));
        }
    });
    let rate = search.soups_a_second().map(|rate| format!(" {} soups a second.", grouped(rate.round() as u64)));
    ui.label(RichText::new(sentence(findings.summary())).font(bold(15.0)));
    ui.note(format!("{recipe}.{}", rate.unwrap_or_default()));
    if let Some(reason) = reason {
        ui.problem(format!("The search has stopped: {reason}."));
    }
}

fn show_kept_button(ui: &mut Ui, actions: &mut Actions) {
    if ui.tool(icon::CLOCK_COUNTER_CLOCKWISE, "Your searches", false, "Every search is kept, and can go on").clicked() {
        actions.trigger(Show(Overlay::YourSearches));
    }
}
