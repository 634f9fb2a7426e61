//! Lets the game sleep while nothing moves and nobody touches it.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::EguiContext;

use super::{action::Actions, clock::has_work};
use crate::game::{
    platform::jobs::Job,
    schedule::{Keep, KeepStage},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<AwakeUntil>().init_resource::<WinitSettings>();
    app.stay_awake_while(on_message::<WindowEvent>)
        .stay_awake_while(has_work)
        .stay_awake_while(any_with_component::<Job>);
    app.stay_awake_while(|actions: Res<Actions>| !actions.is_empty());
    app.add_systems(
        Keep,
        (sleep_if_idle, ignore_repaint_requests, log_frame_rate).after(Waking).in_set(KeepStage::Pace),
    );
}

pub trait StayAwake {
    /// Keeps the game awake while the condition holds. Use it for anything that changes without input.
    fn stay_awake_while<M>(&mut self, condition: impl SystemCondition<M>) -> &mut Self;
}

impl StayAwake for App {
    fn stay_awake_while<M>(&mut self, condition: impl SystemCondition<M>) -> &mut Self {
        // These systems all write the same value, so their order cannot matter.
        self.add_systems(
            Keep,
            stay_awake.run_if(condition).in_set(KeepStage::Pace).in_set(Waking).ambiguous_with(Waking),
        )
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Waking;

/// How long the game stays awake after the last change: enough for tooltips to appear and flashes to fade.
const AWAKE_TIME: Duration = Duration::from_millis(1500);
/// How often a sleeping game still runs a frame, for notices that expire and saves that are due.
const SLEEP_INTERVAL: Duration = Duration::from_secs(1);
const LOG_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Resource, Default)]
struct AwakeUntil(Duration);

fn stay_awake(mut until: ResMut<AwakeUntil>, time: Res<Time<Real>>) {
    until.0 = time.elapsed() + AWAKE_TIME;
}

fn sleep_if_idle(mut winit: ResMut<WinitSettings>, until: Res<AwakeUntil>, time: Res<Time<Real>>) {
    let mode =
        if time.elapsed() < until.0 { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(SLEEP_INTERVAL) };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// bevy_egui asks for a repaint in every frame, by a message and by a callback. Either would keep the game awake.
fn ignore_repaint_requests(
    mut redraws: ResMut<Messages<RequestRedraw>>,
    new: Query<&mut EguiContext, Added<EguiContext>>,
) {
    redraws.clear();
    for mut context in new {
        context.get_mut().set_request_repaint_callback(|_| {});
    }
}

fn log_frame_rate(time: Res<Time<Real>>, mut frames: Local<Vec<Duration>>) {
    frames.push(time.delta());
    let total: Duration = frames.iter().sum();
    if total >= LOG_INTERVAL {
        let slowest = frames.iter().max().copied().unwrap_or_default();
        debug!(
            "{:.1} frames a second, the slowest {} ms",
            frames.len() as f32 / total.as_secs_f32(),
            slowest.as_millis()
        );
        frames.clear();
    }
}
