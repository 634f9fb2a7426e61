//! Leans the view in on the kill, and follows the ship in an instant replay. Until then the view stays wide.
//! On an upright screen it turns, so that a person's own side is at the foot.

use bevy::prelude::*;

use super::traces::middle_of;
use crate::{
    duel::{Downfall, Side},
    game::{
        scenes::duel::{
            DUEL,
            matches::{Match, Phase, Shown},
        },
        shell::{
            prelude::*,
            view::{Turn, WhenUpright},
        },
    },
};

const CORE_ZOOM: f32 = 1.6;
const REPLAY_ZOOM: f32 = 2.0;
/// In cells.
const LOOK_AHEAD: f32 = 10.0;
/// How quickly the zoom and the aim follow, as decay rates.
const ZOOMING: f32 = 2.4;
const TURNING: f32 = 5.0;
/// The seconds for which the view stays close after the kill.
const LINGER: f32 = 0.8;

#[derive(Default)]
pub struct Lean {
    /// The board position and the zoom that the view is heading for.
    wanted: (Vec2, f32),
    linger: f32,
    centre: Vec2,
    /// The factor by which the view has zoomed in, less 1.
    closeness: f32,
}

/// Returns the fatal ship while it is whole, and after that its wreck, with a look ahead to the core.
fn attack(game: &Match, kill: &Downfall) -> Vec2 {
    let (flight, core) =
        (game.position().flights().find(|it| Some(it.launch) == kill.fatal_shot), middle_of(kill.core));
    let wreck = || {
        kill.ancestry.bounds(game.generation()).map_or(core, |cells| middle_of(cells).move_towards(core, LOOK_AHEAD))
    };
    flight.map_or_else(wreck, |flight| middle_of(flight.body))
}

pub fn follow_action(
    mut view: ResMut<View>,
    mut lean: Local<Lean>,
    game: Shown,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let action = match (game.instant_replay(), game.phase()) {
        (Some(kill), _) => Some((attack(&game, kill), REPLAY_ZOOM)),
        (_, Phase::Aftermath) => game.last_fallen_core().map(|core| (middle_of(core), CORE_ZOOM)),
        _ => None,
    };
    let Lean { wanted, linger, centre, closeness } = &mut *lean;
    (*wanted, *linger) = action.map_or((*wanted, *linger - time.delta_secs()), |action| (action, LINGER));
    centre.smooth_nudge(&wanted.0, TURNING, time.delta_secs());
    closeness.smooth_nudge(&if *linger > 0.0 { wanted.1 - 1.0 } else { 0.0 }, ZOOMING, time.delta_secs());
    if settings.reduced_motion || game.generation() == 0 || *linger <= 0.0 && *closeness < 0.002 {
        (*centre, *closeness) = (wanted.0, 0.0);
    }
    view.lean(DUEL, *centre, (1.0 + *closeness).into());
}

pub fn turn_board(mut view: ResMut<View>, game: Shown, scene: Res<State<Scene>>) {
    let turn = if game.setup().near_side() == Side::Left { Turn::LeftDown } else { Turn::RightDown };
    // Elsewhere the board has only a strip of the screen.
    let fills_screen = [DUEL, MAIN_MENU].contains(&**scene);
    view.set_when_upright(**scene, if fills_screen { WhenUpright::Turns(turn) } else { WhenUpright::Stays });
}
