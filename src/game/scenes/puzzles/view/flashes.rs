//! A flash for each reaction and each hit, and for a win.

use bevy::prelude::*;

use crate::{
    game::{
        scenes::puzzles::{
            goal_style::colour_of,
            state::{Playback, Reached, Solved},
        },
        shell::{cells::flashes::StartFlash, settings::Settings},
    },
    life::Area,
};

pub fn plugin(app: &mut App) {
    app.add_observer(flash_events).add_observer(flash_win);
}

fn flash_events(reached: On<Reached>, mut commands: Commands, playback: Res<Playback>, settings: Res<Settings>) {
    let (run, palette) = (playback.run(), settings.colours());
    for encounter in run.encounters.iter().filter(|encounter| encounter.generation == reached.0) {
        commands.trigger(StartFlash { area: encounter.at, colour: palette.accent, width: 11.0, seconds: 0.6 });
    }
    for (goal, _) in run.hits.iter().filter(|&&(_, generation)| generation == reached.0) {
        let colour = colour_of(goal.aim, palette);
        commands.trigger(StartFlash { area: goal.area, colour, width: 24.0, seconds: 1.0 });
    }
}

fn flash_win(_: On<Solved>, mut commands: Commands, playback: Res<Playback>, settings: Res<Settings>) {
    let (run, colour) = (playback.run(), settings.colours().accent);
    let burst = |area: Area, width| StartFlash { area, colour, width, seconds: 1.4 };
    commands.trigger(burst(run.level.board, run.level.board.width as f32));
    run.pieces.iter().for_each(|piece| commands.trigger(burst(piece.bounds(), 16.0)));
}
