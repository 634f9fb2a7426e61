use std::fs;

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};

use super::{
    TRAFFIC,
    run::{RoadCommand, Traffic},
};
use crate::{game::tests::Game, traffic::ideal_flow};

#[test]
fn sweeps_are_kept_for_comparison_and_saved_as_csv() {
    let mut game = Game::new(TRAFFIC);
    game.click("Pause");
    // The first sweep is interrupted, and must be whole all the same.
    for (slowdown, frames) in [(0, 0), (30, 60)] {
        game.trigger(RoadCommand::SetSlowdown(slowdown));
        game.click("Sweep");
        game.frames(frames);
    }
    assert!(game.shows("Slowdown 0%") && game.shows("Slowdown 30%"));
    game.click("Enlarge or save the plot");
    game.click("Save the figures");
    game.choose_path(&game.home().join("flows"));

    let text = fs::read_to_string(game.home().join("flows.csv")).unwrap();
    assert!(text.starts_with("Series,Density,Flow\n"));
    for (series, slowdown, tolerance) in [("Slowdown 0%,", 0.0, 1e-9), ("Slowdown 30%,", 0.3, 0.012)] {
        let points: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(series)?.split_once(',')).collect();
        assert_eq!(points.len(), 51);
        for (density, flow) in points {
            let expected = ideal_flow(density.parse().unwrap(), slowdown);
            assert!((flow.parse::<f64>().unwrap() - expected).abs() < tolerance, "{series} {density} {flow}");
        }
    }
    assert!(game.shows("Save as a picture"));
    game.press(Key::Escape);
    game.click("Forget the earlier sweeps");
    assert!(!game.shows("Slowdown 0%") && game.shows("Slowdown 30%"));
}

#[test]
fn a_click_within_one_frame_moves_a_slider_as_a_slow_one_does() {
    let cars_after_click = |frames_held| {
        let mut game = Game::new(TRAFFIC);
        let slider = game.control("Density");
        game.point_at(slider.lerp_inside([0.2, 0.5]));
        game.button(MouseButton::Left, ButtonState::Pressed);
        game.frames(frames_held);
        game.button(MouseButton::Left, ButtonState::Released);
        game.frames(4);
        game.get::<Traffic>().road().car_count()
    };
    assert_eq!((cars_after_click(0), cars_after_click(3)), (18, 18));
}

#[test]
fn the_road_on_show_never_changes_a_sweep() {
    let mut game = Game::new(TRAFFIC);
    let swept = |game: &Game| game.get::<crate::game::shell::chart::Chart>().series[1].points.clone();
    game.trigger(RoadCommand::SetSlowdown(30));
    game.frames(300);
    game.click("Sweep");
    game.frames(60);
    let sweep = swept(&game);
    game.frames(300);
    assert!(game.get::<Traffic>().flow().is_some() && sweep.len() == 51);
    assert_eq!(swept(&game), sweep);
}
