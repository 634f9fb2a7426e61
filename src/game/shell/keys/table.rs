//! The shell's own keys, for the input and the help. A scene lists its own in its description.

use crate::game::shell::{
    action::Action,
    clock::{FASTER, RUN_OR_STOP, SLOWER, STEP},
    files::OPEN,
    links::COPY_LINK,
    menus::tools::TOOLS,
    overlay::{HELP, MENU},
    paste::PASTE,
    pictures::{BOARD_PICTURE, SCREENSHOT},
    pointer::steering::POINT,
    quit::QUIT,
    scene::{MAIN_MENU, RESET, SAVE, SAVE_GIF, STEP_BACK, Scene},
    settings::FULL_SCREEN,
    sound::MUTE,
    view::{FIT, PAN_DOWN, PAN_LEFT, PAN_RIGHT, PAN_UP, ZOOM_IN, ZOOM_OUT},
};

/// The actions that work even while a card is open or something is being typed.
pub static OVER_CARDS: [&Action; 6] = [&PASTE, &MUTE, &HELP, &SCREENSHOT, &FULL_SCREEN, &QUIT];

/// These work under a card too.
pub static SPEED_KEYS: [&Action; 2] = [&FASTER, &SLOWER];

/// Returns the actions that run the board and move the view.
pub fn running(scene: Scene) -> Vec<&'static Action> {
    if scene == MAIN_MENU {
        return SPEED_KEYS.to_vec();
    }
    let stepping = [&RUN_OR_STOP, &STEP].into_iter().chain(scene.abilities.steps_back.then_some(&STEP_BACK));
    let looking = [&ZOOM_IN, &ZOOM_OUT, &FIT, &PAN_LEFT, &PAN_UP, &PAN_DOWN, &PAN_RIGHT];
    let tools = scene.abilities.hides_tools.then_some(&TOOLS);
    stepping.chain(SPEED_KEYS).chain([&RESET]).chain(tools).chain(looking).collect()
}

pub fn general(scene: Scene) -> Vec<&'static Action> {
    let saving = [
        (scene.abilities.saves, &SAVE),
        (scene.abilities.links, &COPY_LINK),
        (scene.abilities.films, &SAVE_GIF),
        (scene != MAIN_MENU, &BOARD_PICTURE),
    ];
    let saving = saving.into_iter().filter_map(|(is_able, action)| is_able.then_some(action));
    [&MENU, &OPEN].into_iter().chain(saving).chain(OVER_CARDS).collect()
}

/// Returns the action that starts pointing with the keys, if the scene offers that.
pub fn pointing(scene: Scene) -> Vec<&'static Action> {
    Vec::from_iter(scene.abilities.points_with_keys.then_some(&POINT))
}
