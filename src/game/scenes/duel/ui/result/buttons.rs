//! The result card's buttons, outside the knockout.

use bevy_egui::egui::{Response, Ui};

use crate::{
    campaign::{Challenge, Occasion},
    duel::{PerSide, Side},
    game::{
        scenes::duel::{
            challenge::OfferChallenge,
            commands::{MatchCommand, StartMatch},
            matches::{Match, PlayerKind},
            progress::MissionRewards,
            ui::{campaign::SHOW_CAMPAIGN, main_button::is_pressed, rule_lights::edit_button},
        },
        shell::{
            prelude::*,
            scene::{RESET, SAVE, SAVE_GIF},
        },
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Campaign,
    Mission,
    Challenge,
    /// The same start again, where there is no other.
    SameStart,
    Retry,
    NewMatch,
}

impl Next {
    fn after(game: &Match, rewards: Option<&MissionRewards>) -> Self {
        let setup = game.setup();
        let names = PerSide::from_fn(|side| setup.players[side].name());
        match setup.occasion {
            _ if setup.has_player(&PlayerKind::Pupil) => Next::Campaign,
            _ if setup.is_replay() && Challenge::claimed_by(game.timeline(), names).is_some() => Next::Challenge,
            _ if setup.score_to_beat.is_some() => Next::SameStart,
            Some(Occasion::Daily(_)) => Next::SameStart,
            Some(Occasion::Mission(_)) if rewards.is_some_and(|rewards| rewards.met[0]) => Next::Mission,
            Some(Occasion::Mission(_)) => Next::Retry,
            None => Next::NewMatch,
        }
    }

    fn label_and_tip(self) -> (&'static str, &'static str) {
        match self {
            Next::Campaign => ("Start the campaign", "Play your first mission"),
            Next::Mission => ("Next mission", "Go back to the map"),
            Next::Challenge => ("Beat this", "See its score, and play the same start"),
            Next::SameStart => ("Try again", "Play the same start again"),
            Next::Retry => ("Try again", "Play the mission again at once, with a new deal"),
            Next::NewMatch => ("New match", "The same players, with the next seed"),
        }
    }
}

/// Shows the main button and the one beside it, and returns the main one.
pub fn what_next(ui: &mut Ui, actions: &mut Actions, game: &Match, rewards: Option<&MissionRewards>) -> Response {
    let next = Next::after(game, rewards);
    let (label, tip) = next.label_and_tip();
    let main = ui.primary(label, tip);
    match next {
        _ if !is_pressed(&main, actions) => {}
        Next::Campaign => actions.trigger(StartMatch::Play),
        Next::Mission => actions.run(&SHOW_CAMPAIGN),
        Next::Challenge => actions.trigger(OfferChallenge(game.to_replay())),
        Next::SameStart | Next::Retry | Next::NewMatch => actions.trigger(MatchCommand::Next),
    }
    let again = icon::ARROW_COUNTER_CLOCKWISE;
    match next {
        Next::Mission if ui.tool(again, "Play again", false, Next::Retry.label_and_tip().1).clicked() => {
            actions.trigger(MatchCommand::Next)
        }
        Next::Retry => ui.action(actions, icon::MAP_TRIFOLD, "Missions", &SHOW_CAMPAIGN),
        Next::NewMatch if game.setup().is_replay() => ui.action(actions, again, "From the start", &RESET),
        Next::NewMatch if ui.tool(again, "Rematch", false, ("The same players and seed", &RESET)).clicked() => {
            actions.run(&RESET)
        }
        _ => {}
    }
    main
}

pub fn other_ways(ui: &mut Ui, actions: &mut Actions, game: &Match, rewards: Option<&MissionRewards>, next_seed: u64) {
    let (next, setup) = (Next::after(game, rewards), game.setup());
    let has_fleet = matches!(next, Next::Mission | Next::Retry | Next::NewMatch) && setup.choosers().next().is_some();
    if has_fleet && ui.tool(icon::CARDS, "Fleet", false, "Change your fleet for a new match").clicked() {
        actions.trigger(match setup.mission() {
            Some(mission) if rewards.is_some() => StartMatch::Mission(mission),
            _ => StartMatch::AfterFleets(Box::new(setup.sequel(next_seed))),
        });
    }
    if let Some(design) = Side::BOTH.into_iter().find_map(|side| setup.players[side].design()).filter(|_| !has_fleet) {
        edit_button(ui, actions, design, "Design");
    }
    if ui.tool(icon::HOUSE, "Menu", false, "Go to the main menu").named("Main menu").clicked() {
        actions.trigger(Go(MAIN_MENU));
    }
}

pub fn keepsakes(ui: &mut Ui, actions: &mut Actions, game: &Match) {
    let has_fallen = !game.timeline().falls().is_empty();
    let tip = "Replay the last core's fall, with the fatal cells lit";
    if has_fallen && ui.tool(icon::DETECTIVE, "Why did it fall?", false, tip).clicked() {
        actions.trigger(MatchCommand::Explain);
    }
    ui.action(actions, icon::FLOPPY_DISK, "Save replay", &SAVE);
    ui.action(actions, icon::FILM_STRIP, "GIF", &SAVE_GIF);
}
