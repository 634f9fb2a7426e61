//! What a screen reader finds, and what it is given to say.

use bevy_egui::egui::accesskit::Role;

use super::Game;
use crate::game::{
    scenes::{ant::ANT, duel::DUEL, traffic::TRAFFIC},
    shell::prelude::*,
};

#[test]
fn menus_notices_the_lesson_and_the_commentary_are_spoken_as_they_appear() {
    let mut game = Game::new(MAIN_MENU);
    assert_eq!(game.spoken(), "Main menu");
    game.activate("More");
    assert_eq!(game.spoken(), "More");
    game.trigger(Notice::news("Saved it."));
    assert_eq!(game.spoken(), "Saved it.");
    game.go(MAIN_MENU);
    game.activate("Play");
    assert!(game.spoken().contains("three cores are your targets"));

    let mut game = Game::new(DUEL);
    game.write("++");
    game.until(|game| game.spoken().contains(" core"));
    game.until(|game| game.spoken().contains(" wins"));
}

#[test]
fn a_control_keeps_its_role_under_its_name() {
    for (scene, name, role) in [
        (ANT, "Rows", Role::TextInput),
        (TRAFFIC, "Density", Role::Slider),
        (TRAFFIC, "Faster", Role::Button),
        (DUEL, "Red's core", Role::Label),
    ] {
        let mut game = Game::new(scene);
        let mut nodes = game.accessibility_tree().nodes.iter().map(|(_, node)| node);
        assert!(nodes.any(|node| node.label().or(node.value()) == Some(name) && node.role() == role), "{name}");
    }
}
