use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
    render::view::screenshot::Screenshot,
};
use rand::{RngExt, seq::IndexedRandom};

use super::Game;
use crate::{
    game::{
        action::Action,
        cells::CellSprite,
        keys::BINDINGS,
        scene::{Overlay, Scene},
    },
    random::Stream,
};

const SCENES: [Scene; 5] = [Scene::Duel, Scene::Life, Scene::Ant, Scene::Traffic, Scene::Title];
const KEYS: [Key; 10] = [
    Key::Tab,
    Key::Tab,
    Key::Enter,
    Key::Space,
    Key::Escape,
    Key::Backspace,
    Key::Delete,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
];

fn random_input(game: &mut Game, rng: &mut Stream) {
    let state = if rng.random() { ButtonState::Pressed } else { ButtonState::Released };
    match rng.random_range(0..1000) {
        0..4 => game.send(Action::Go(*SCENES.choose(rng).unwrap())),
        4..6 => game.send(
            *[Action::Watch, Action::Play, Action::Show(Overlay::MatchSetup), Action::Show(Overlay::Settings)]
                .choose(rng)
                .unwrap(),
        ),
        6..8 => game.resize(
            rng.random_range(1.0..2600.0),
            rng.random_range(1.0..1500.0),
            *[1.0, 1.5, 2.0].choose(rng).unwrap(),
        ),
        8..14 => game.resize(1280.0, 720.0, 1.0),
        14..40 => game.send(Action::Show(Overlay::None)),
        40..220 => match BINDINGS.choose(rng).unwrap().action {
            Action::Show(_) | Action::Open | Action::Save | Action::Quit | Action::FullScreen
                if rng.random_bool(0.8) => {}
            action => game.send(action),
        },
        220..320 => game.tap(KEYS.choose(rng).unwrap().clone()),
        // With no slash or dot among these, a file saved at random stays in the test's own folder.
        320..450 => game
            .tap(Key::Character(char::from(*b"wsdaeikjlunbfxyr+-[]<>0123,LR".choose(rng).unwrap()).to_string().into())),
        450..480 => game.scroll(rng.random_range(-9.0..9.0)),
        480..700 => game.move_pointer(Vec2::new(rng.random_range(-50.0..1330.0), rng.random_range(-50.0..770.0))),
        700..940 => game.button(
            *[MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle].choose(rng).unwrap(),
            state,
        ),
        _ => {
            let controls: Vec<_> = game.widgets().into_iter().filter(|&(_, _, is_control)| is_control).collect();
            if let Some((_, rect, _)) = controls.choose(rng) {
                game.point_at(rect.center());
                game.button(MouseButton::Left, ButtonState::Pressed);
                game.button(MouseButton::Left, ButtonState::Released);
                game.frames(1);
            }
        }
    }
}

/// After a tour of the states, so that every resource exists, on the first frames of the main menu's duel.
fn settled_entity_count(game: &mut Game) -> [usize; 2] {
    // Long enough for the last edit to be saved.
    game.frames(150);
    game.finish_jobs();
    game.act(Action::Show(Overlay::Menu));
    SCENES.into_iter().for_each(|scene| game.act(Action::Go(scene)));
    // Nothing renders here, so a screenshot that was asked for is still waiting.
    assert!(game.count::<With<Screenshot>>() <= 1);
    [game.count::<Without<Screenshot>>(), game.count::<With<CellSprite>>()]
}

#[test]
fn a_hundred_thousand_random_inputs_break_nothing_and_leak_nothing() {
    let mut game = Game::new(Scene::Title);
    let before = settled_entity_count(&mut game);
    let mut rng = crate::random::stream(std::env::var("MONKEY_SEED").map_or(1, |seed| seed.parse().unwrap()), &[]);
    for count in 0..100_000 {
        random_input(&mut game, &mut rng);
        if count % 12 == 0 {
            game.frames(1);
        }
    }
    assert_eq!(settled_entity_count(&mut game), before);
}
