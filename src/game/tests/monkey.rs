use bevy::{
    ecs::{resource::IsResource, system::SystemIdMarker},
    input::{ButtonState, keyboard::Key},
    prelude::*,
    render::view::screenshot::Screenshot,
};
use rand::{RngExt, seq::IndexedRandom};

use super::{Game, user_work::UserWork};
use crate::{
    game::{
        scenes::{
            SCENES,
            duel::{DUEL, commands::PLAY},
            life::LIFE,
            puzzles::EDITOR,
        },
        shell::{
            cells::CellSprite,
            keys::table,
            menus::settings::SETTINGS,
            overlay::{CLOSE, MENU},
            prelude::*,
        },
    },
    random::Stream,
};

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

fn places() -> Vec<Scene> {
    SCENES.into_iter().chain([MAIN_MENU]).collect()
}

/// Picks an action. Those that open a card or quit come more rarely, or little else would happen.
fn random_action(scene: Scene, rng: &mut Stream) -> Option<&'static Action> {
    let actions = if rng.random_bool(0.05) {
        table::general(scene)
    } else {
        [scene.keys.1, &table::running(scene), &table::pointing(scene)].concat()
    };
    actions.choose(rng).copied()
}

fn random_input(game: &mut Game, rng: &mut Stream) {
    let state = if rng.random() { ButtonState::Pressed } else { ButtonState::Released };
    match rng.random_range(0..1000) {
        0..4 => game.actions().trigger(Go(*places().choose(rng).unwrap())),
        4..6 => {
            let entries = [DUEL.in_main_menu, DUEL.in_own_menu].concat();
            game.actions().run(entries.get(rng.random_range(0..8)).map_or(&SETTINGS, |&(_, action)| action))
        }
        6..8 => game.resize(
            rng.random_range(1.0..2600.0),
            rng.random_range(1.0..1500.0),
            *[1.0, 1.5, 2.0].choose(rng).unwrap(),
        ),
        8..11 => game.resize(1280.0, 720.0, 1.0),
        11..13 => game.resize(390.0, 844.0, 3.0),
        13 => game.resize(844.0, 390.0, 3.0),
        14..40 => game.actions().run(&CLOSE),
        40..220 => {
            // Pick from any scene's actions, since a key and a change of scene can fall in one frame.
            if let Some(action) = random_action(*SCENES.choose(rng).unwrap(), rng) {
                game.actions().run(action);
            }
        }
        220..230 => game.hold(Key::Shift, state),
        230..320 => game.tap(KEYS.choose(rng).unwrap().clone()),
        // With no slash or dot among these, a file saved at random stays in the test's own folder.
        320..450 => {
            // Letters on the set-up card could spell a real program for a bot.
            let letters: &[u8] = if game.place().1 == Overlay::MatchSetup {
                b"0123457,"
            } else {
                b"wsdaeikjlunbfxyrcpq+++-[]<>0123457,^LRg"
            };
            game.tap(Key::Character(char::from(*letters.choose(rng).unwrap()).to_string().into()));
        }
        450..480 => game.scroll(rng.random_range(-9.0..9.0)),
        480..540 => {
            use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
            let point = game.context().viewport_rect().lerp_inside([rng.random(), rng.random()]);
            game.touch(
                rng.random_range(1..3),
                *[Started, Moved, Moved, Ended, Ended, Canceled].choose(rng).unwrap(),
                point,
            );
        }
        540..700 => game.move_pointer(Vec2::new(rng.random_range(-50.0..1330.0), rng.random_range(-50.0..770.0))),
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

/// Visits every scene, then counts the entities other than resources and cached systems, and the cell sprites.
fn settled_entity_count(game: &mut Game) -> [usize; 2] {
    // Leaving Life calls off a leap that could take years.
    game.go(MAIN_MENU);
    game.finish_jobs();
    // The duel behind the menu has as many sprites as it has had cells, so it must run at a known speed.
    game.write(&"-".repeat(MAIN_MENU.speeds.len()));
    game.act(&MENU);
    places().into_iter().for_each(|scene| game.go(scene));
    // Nothing renders here, so a screenshot that was asked for is still waiting.
    assert!(game.count::<With<Screenshot>>() <= 1);
    [
        game.count::<(Without<Screenshot>, Without<IsResource>, Without<SystemIdMarker>)>(),
        game.count::<With<CellSprite>>(),
    ]
}

fn chance() -> Stream {
    crate::random::stream(std::env::var("MONKEY_SEED").map_or(1, |seed| seed.parse().unwrap()), &[])
}

fn play_at_random(game: &mut Game, inputs: u32, rng: &mut Stream) {
    for count in 0..inputs {
        random_input(game, rng);
        if count % 12 == 0 {
            game.frames(1);
        }
    }
}

#[test]
fn ending_the_game_at_any_moment_leaves_files_that_all_open() {
    let (mut home, mut rng) = (super::home_with(&[]), chance());
    for scene in places().into_iter().cycle().take(21) {
        let mut game = Game::start(scene, 1, home);
        // Each scene reads its own files as it is entered.
        for scene in places().into_iter().chain([scene]) {
            game.go(scene);
            assert_eq!(game.notices().replace("Paused where you left it.", ""), "");
        }
        play_at_random(&mut game, rng.random_range(0..600), &mut rng);
        home = game.kill();
    }
}

/// Does one thing that makes or could destroy the user's work. Random input would do these far too rarely.
fn random_deed(game: &mut Game, rng: &mut Stream) {
    const BUTTONS: [&str; 12] = [
        "New",
        "Undo",
        "Erase",
        "Draw",
        "Select",
        "Fill at random",
        "Take over Red",
        "Take over Blue",
        "Continue",
        "The duel",
        "Edit this level",
        "Reset",
    ];
    let stage = game.get::<crate::game::shell::view::View>().stage();
    match rng.random_range(0..100) {
        0..2 => game.actions().run(&CLOSE),
        2..12 if game.place().0 != DUEL => {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                game.point_at(stage.lerp_inside([rng.random_range(0.2..0.8), rng.random_range(0.1..0.9)]));
                game.button(MouseButton::Left, state);
            }
        }
        12..20 => {
            let widgets = game.widgets();
            let buttons: Vec<_> = widgets.iter().filter(|(name, ..)| BUTTONS.contains(&name.as_str())).collect();
            if let Some((_, rect, _)) = buttons.choose(rng) {
                game.point_at(rect.center());
                game.button(MouseButton::Left, ButtonState::Pressed);
                game.button(MouseButton::Left, ButtonState::Released);
            }
        }
        _ => random_input(game, rng),
    }
}

#[test]
fn no_actions_and_restarts_put_a_drawing_a_draft_a_star_or_a_match_out_of_reach() {
    let earned = [
        ("puzzles.json", include_str!("../../../tests/samples/puzzles-v1.json")),
        ("record.json", include_str!("../../../tests/samples/record-v2.json")),
    ];
    let (mut home, mut rng, mut user_work) = (super::home_with(&earned), chance(), UserWork::default());
    for (scene, seed) in [LIFE, EDITOR, DUEL].into_iter().cycle().zip(0..19) {
        let mut game = Game::start(MAIN_MENU, 1000 * seed, home);
        user_work.attach(&mut game);
        if scene == DUEL {
            game.actions().run(&PLAY)
        } else {
            game.actions().trigger(Go(scene))
        }
        for _ in 0..rng.random_range(200..600) {
            game.frames(1);
            user_work.look(&mut game);
            random_deed(&mut game, &mut rng);
        }
        home = game.kill();
    }
    assert!(user_work.found.iter().all(|&count| count >= 3), "{:?}", user_work.found);
}

#[test]
fn a_hundred_thousand_random_inputs_break_nothing_and_leak_nothing() {
    let mut game = Game::new(MAIN_MENU);
    let before = settled_entity_count(&mut game);
    play_at_random(&mut game, 100_000, &mut chance());
    assert_eq!(settled_entity_count(&mut game), before);
}
