//! Shows what a speed key did, where the bar that has the speed is out of sight or under a card.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{notices::show_sign, tools::is_transport_shown};
use crate::game::shell::{clock::SpeedChosen, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownUntil>().add_observer(
        |_: On<SpeedChosen>, mut until: ResMut<ShownUntil>, time: Res<Time<Real>>| until.0 = time.elapsed() + TIME,
    );
    let is_needed = not(is_transport_shown).or_else(not(in_state(Overlay::None)));
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_needed).after(UiOrder::Overlay).before(UiOrder::Notices));
}

const TIME: Duration = Duration::from_millis(1400);

#[derive(Resource, Default)]
struct ShownUntil(Duration);

fn show(mut screen: Screen, until: Res<ShownUntil>, clock: Res<Clock>, time: Res<Time<Real>>) {
    if time.elapsed() >= until.0 {
        return;
    }
    let (context, speed) = (screen.context(), format!("Speed: {}", clock.speed_label()));
    let text = if clock.rate() < clock.chosen_rate() { format!("{speed}, after the slow motion") } else { speed };
    let at = screen.free_space().center_bottom() - egui::vec2(0.0, 30.0);
    show_sign(&context, "speed", at, egui::Align2::CENTER_BOTTOM, &text);
}
