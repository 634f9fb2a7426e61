//! A stay in a room: entering it, showing its matches, and sending it this person's orders.

mod attendance;
mod entering;
mod following;
mod keeping;
mod orders;
mod profile;

use bevy::prelude::*;

pub use self::{
    attendance::{Ask, Attendance, OnlineMatch},
    entering::{Enter, LeaveRoom, PLAY_A_FRIEND},
    following::Spectate,
    profile::Profile,
};
use crate::game::{
    schedule::{Input, Keep, KeepStage, Listen},
    shell::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((attendance::plugin, entering::plugin, following::plugin, orders::plugin, profile::plugin));
    let hear =
        (attendance::poll, entering::follow_standing, following::choose_match, following::show_match, following::relay);
    let tell = (orders::send_orders, orders::send_choices, keeping::keep_replay, entering::note_seat);
    app.add_systems(Listen, hear.chain().before(Input::Platform));
    app.add_systems(Keep, tell.chain().before(KeepStage::Actions));
    app.stay_awake_while(|attendance: Option<Res<Attendance>>| attendance.is_some_and(|it| it.client.end().is_none()));
}
