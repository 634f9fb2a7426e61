//! The campaign's card: the map, and beside it the mission that is chosen. A small screen shows one at a time.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::{briefing::Briefing, lesson::offer_lesson, map};
use crate::{
    campaign::{Mission, PERSON},
    duel::Arena,
    game::{
        scenes::duel::{
            faces::age_before_match,
            progress::{Campaign, Record, Wins},
        },
        shell::{prelude::*, ui::screen_size::FINGER},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Overlay::Campaign), choose_next).add_overlay(Overlay::Campaign, show_card);
    app.stay_awake_while(|overlay: Res<State<Overlay>>, settings: Res<Settings>| {
        matches!(**overlay, Overlay::Campaign | Overlay::Collection) && !settings.reduced_motion
    });
}

pub static SHOW_CAMPAIGN: Action = Action::new("Missions", &[], |world| world.trigger(Show(Overlay::Campaign)));

const WIDTHS: std::ops::RangeInclusive<f32> = 860.0..=1060.0;
const BRIEFING_WIDTH: f32 = 320.0;
const MAP_HEIGHTS: std::ops::RangeInclusive<f32> = 380.0..=500.0;
const UPRIGHT_MAP_HEIGHT: f32 = 510.0;
const SIDEWAYS_MAP_HEIGHT: f32 = 425.0;
/// The room that the card needs round the map.
const MARGIN: bevy_egui::egui::Vec2 = vec2(70.0, 150.0);

fn choose_next(mut commands: Commands, wins: Res<Wins>, record: Res<Record>) {
    let lacks_stars = |mission: &&Mission| wins.of_mission(mission).is_some_and(|win| win.star_count() < 3);
    let next = Campaign::new(&wins, &record).next().or_else(|| Mission::all().iter().find(lacks_stars));
    commands.insert_resource(Briefing::new(next.unwrap_or(&Mission::all()[0])));
}

fn show_card(
    mut screen: Screen,
    mut briefing: If<ResMut<Briefing>>,
    (wins, record): (Res<Wins>, Res<Record>),
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let (campaign, room) = (Campaign::new(&wins, &record), screen.context().viewport_rect().size() - MARGIN);
    let (width, height) =
        (room.x.clamp(*WIDTHS.start(), *WIDTHS.end()), room.y.clamp(*MAP_HEIGHTS.start(), *MAP_HEIGHTS.end()));
    let age = age_before_match(time.elapsed_secs(), &settings);
    screen.overlay("Missions", width, |ui, actions| {
        if ui.is_small() {
            return show_page(ui, actions, &mut briefing, campaign, age);
        }
        ui.horizontal_top(|ui| {
            let (map, beside) = (vec2(width - BRIEFING_WIDTH - 20.0, height), vec2(BRIEFING_WIDTH, height));
            if let Some(mission) =
                map::show(ui, map, campaign, briefing.mission).filter(|&mission| mission != briefing.mission)
            {
                **briefing = Briefing::new(mission);
            }
            ui.add_space(20.0 - 2.0 * ui.spacing().item_spacing.x);
            ui.allocate_ui_with_layout(beside, Layout::top_down(Align::Min), |ui| {
                briefing.show(ui, actions, campaign, age)
            });
        });
        ui.horizontal(|ui| {
            extras(ui, actions, campaign);
            ui.note(star_count(campaign));
        });
    });
}

fn show_page(ui: &mut Ui, actions: &mut Actions, briefing: &mut Briefing, campaign: Campaign, age: u32) {
    if briefing.hides_map {
        return briefing.show(ui, actions, campaign, age);
    }
    let height = if ui.is_upright() { UPRIGHT_MAP_HEIGHT } else { SIDEWAYS_MAP_HEIGHT };
    let mut picked =
        ui.above_footer(FINGER, |ui| map::show(ui, vec2(ui.available_width(), height), campaign, briefing.mission));
    ui.horizontal(|ui| {
        let next =
            ui.confirm(&format!("Mission {}", briefing.mission.number()), "See this mission", Some(briefing.mission));
        picked = picked.or(next);
        ui.more_at_right(|ui| extras(ui, actions, campaign));
        ui.note(star_count(campaign));
    });
    if let Some(mission) = picked {
        *briefing = Briefing::new(mission);
        briefing.hides_map = true;
    }
}

fn star_count(campaign: Campaign) -> String {
    format!("★ {} of {} stars", campaign.stars(), 3 * Mission::all().len())
}

fn extras(ui: &mut Ui, actions: &mut Actions, campaign: Campaign) {
    let ships = format!("{} of {}", campaign.ships().len(), Arena::fleet().base(PERSON).offers.len());
    let tip = "Each ship that you have won, with its story";
    if ui.tool(icon::CARDS, &format!("Your ships: {ships}"), false, tip).named("Your ships").clicked() {
        actions.trigger(Show(Overlay::Collection));
    }
    offer_lesson(ui, actions);
    let tip = "Your record on the ladder, and the head start that it gives";
    if campaign.head_start > 0 && ui.tool(icon::RANKING, "Your ladder", false, tip).clicked() {
        actions.trigger(Show(Overlay::OldLadder));
    }
}
