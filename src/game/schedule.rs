//! The order of a frame.

use bevy::{
    app::MainScheduleOrder,
    asset::AssetEventSystems,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};

pub fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(PreUpdate, Listen);
    order.insert_after(Last, Keep);

    app.configure_sets(Update, (Frame::Receive, Frame::Derive, Frame::Camera, Frame::Paint, Frame::Present).chain());
    app.configure_sets(Listen, (Input::Platform, Input::Keys, Input::Requests, Input::Actions).chain());
    app.configure_sets(Keep, (Ending::Actions, Ending::Save, Ending::Pace).chain());
    // Otherwise the renderer may hear of new glyphs a frame late, and draw text with gaps.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            Layout::Begin,
            Layout::Header,
            Layout::Transport,
            Layout::Panels,
            Layout::Strips,
            Layout::Stage,
            Layout::Marks,
            Layout::Cards,
            Layout::Overlay,
            Layout::Notices,
            Layout::Pointer,
            Layout::End,
        )
            .chain(),
    );
}

/// Call once every plugin is added. Most systems take less time than handing one to another thread does.
pub fn run_on_one_thread(app: &mut App) {
    for app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}

/// Before states change and boards step, so that what the user asked for shows in this same frame.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listen;

/// After all of Bevy's own schedules, so it sees the app exit, whatever asked for that.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep;

/// The order of [`Listen`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Finished jobs, and the window's own news.
    Platform,
    Keys,
    /// Dropped files, dialogs' answers and the close button.
    Requests,
    /// What keys, buttons and the pointer asked for is carried out, in order.
    Actions,
}

/// The order of `Update`. Boards step in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// A scene takes the documents that wait for it.
    Receive,
    /// Whatever is worked out from a board, such as a forecast.
    Derive,
    Camera,
    Paint,
    Present,
}

/// The order of the egui pass. Each panel takes its room from what those before it left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Begin,
    Header,
    Transport,
    Panels,
    Strips,
    /// The board's own room is now known.
    Stage,
    Marks,
    Cards,
    Overlay,
    Notices,
    Pointer,
    End,
}

/// The order of [`Keep`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Only in the last frame, for the strokes and clicks that came with it.
    Actions,
    /// Whatever has changed is handed to the store.
    Save,
    /// Whether to sleep.
    Pace,
}
