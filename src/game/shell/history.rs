//! Back, and coming back: the game keeps the page's history in step with its scene and its card.

use bevy::prelude::*;
use bevy_egui::{EguiContext, egui::Popup};

use super::{keys::focus::Focus, overlay::CLOSE, prelude::*};
use crate::game::platform::{Back, system};

pub fn plugin(app: &mut App) {
    app.add_observer(go_back);
    let systems = (reopen_card.run_if(resource_exists::<Reloaded>), note_place);
    app.add_systems(Update, systems.chain().after(Frame::Present));
}

/// These cards need nothing that a reload would lose.
const REOPENED: [Overlay; 15] = {
    use Overlay::*;
    [
        Campaign,
        Collection,
        FieldGuide,
        Friend,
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

fn note_place(
    (scene, overlay): (Res<State<Scene>>, Res<State<Overlay>>),
    (focus, status): (Res<Focus>, Res<SceneStatus>),
    mut noted: Local<Option<(Scene, Overlay, u32)>>,
) {
    let open = [**scene != MAIN_MENU || status.is_on_its_way, **overlay != Overlay::None, *focus == Focus::Popup];
    let place @ (scene, overlay, depth) = (**scene, **overlay, open.map(u32::from).iter().sum());
    if noted.replace(place) != Some(place) {
        system::note_place(scene.name, overlay.into(), depth);
    }
}

fn go_back(
    _: On<Back>,
    mut actions: ResMut<Actions>,
    overlay: Res<State<Overlay>>,
    mut context: Single<&mut EguiContext>,
) {
    match **overlay {
        _ if Popup::is_any_open(context.get_mut()) => Popup::close_all(context.get_mut()),
        Overlay::None => actions.trigger(Go(MAIN_MENU)),
        _ => actions.run(&CLOSE),
    }
}
