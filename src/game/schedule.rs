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
    app.configure_sets(Keep, (KeepStage::Actions, KeepStage::Save, KeepStage::Pace).chain());
    // Otherwise the renderer may hear of new glyphs a frame late, and draw text with gaps.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            UiOrder::Begin,
            UiOrder::Header,
            UiOrder::Tools,
            UiOrder::Transport,
            UiOrder::Panels,
            UiOrder::Strips,
            UiOrder::Stage,
            UiOrder::Marks,
            UiOrder::Cards,
            UiOrder::Overlay,
            UiOrder::Notices,
            UiOrder::Pointer,
            UiOrder::End,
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

/// Handles input before states change and boards step, so that its result shows in the same frame.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listen;

/// Saves after all of Bevy's own schedules, so that it sees the app exit, whatever asked for that.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep;

/// The order of [`Listen`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Finished jobs, failed writes and the screen's size are taken in.
    Platform,
    Keys,
    /// Dropped files, the answers of dialogs and the close button are taken in.
    Requests,
    /// What keys, buttons and the pointer asked for is carried out, in order.
    Actions,
}

/// The order of `Update`. Boards step in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// A scene takes the documents that wait for it.
    Receive,
    /// A scene works out whatever follows from its board, such as a forecast.
    Derive,
    Camera,
    Paint,
    Present,
}

/// The order of the egui pass. Each panel takes its room from what those before it left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiOrder {
    Begin,
    Header,
    /// It is decided how much of the bars at the foot is on show.
    Tools,
    Transport,
    Panels,
    Strips,
    /// The panels are laid out, so the part of the screen that is left for the board is known.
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
pub enum KeepStage {
    /// Runs only in the last frame, to carry out the strokes and clicks that came with it.
    Actions,
    /// Whatever has changed is handed to the store.
    Save,
    /// The game decides whether to sleep.
    Pace,
}
