//! Back, and coming back: the game keeps the page's history in step with its scene and its card.

use bevy::prelude::*;

use super::{overlay::CLOSE, prelude::*};
use crate::game::platform::{Back, system};

pub fn plugin(app: &mut App) {
    app.add_observer(go_back);
    let has_moved = state_changed::<Scene>.or_eager(state_changed::<Overlay>);
    let systems = (reopen_card.run_if(resource_exists::<Reloaded>), note_place.run_if(has_moved));
    app.add_systems(Update, systems.chain().after(Frame::Present));
}

/// These cards need nothing that a reload would lose.
const REOPENED: [Overlay; 14] = {
    use Overlay::*;
    [
        Campaign,
        Collection,
        FieldGuide,
        Help,
        LevelMap,
        MatchSetup,
        Menu,
        Plot,
        RecentMatches,
        Settings,
        Today,
        YourArenas,
        YourDrawings,
        YourLevels,
    ]
};

/// The page has been reloaded, and this is the name of the card that was open. It lasts for the first frame.
#[derive(Resource)]
pub struct Reloaded(pub String);

fn reopen_card(mut commands: Commands, reloaded: Res<Reloaded>) {
    if let Some(card) = REOPENED.into_iter().find(|&card| <&str>::from(card) == reloaded.0) {
        commands.trigger(Show(card));
    }
    commands.remove_resource::<Reloaded>();
}

fn note_place(scene: Res<State<Scene>>, overlay: Res<State<Overlay>>) {
    let depth = u32::from(**scene != MAIN_MENU) + u32::from(**overlay != Overlay::None);
    system::note_place(scene.name, (**overlay).into(), depth);
}

fn go_back(_: On<Back>, mut actions: ResMut<Actions>, overlay: Res<State<Overlay>>) {
    match **overlay {
        Overlay::None => actions.trigger(Go(MAIN_MENU)),
        _ => actions.run(&CLOSE),
    }
}
