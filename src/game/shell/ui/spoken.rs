//! What a screen reader says without being asked: the title of a scene or a card, a notice, the commentary.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, accesskit},
};

use super::screen::Screen;
use crate::game::{platform::system, schedule::UiOrder, shell::scene::Scene};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, announce.after(UiOrder::Pointer).before(UiOrder::End));
}

/// All that is being said in one pass over the screen.
#[derive(Clone, Default)]
struct Sayings(Vec<String>);

pub trait Say {
    /// Has a text read out as it appears. Call it in every frame in which the text is on show.
    fn say(&self, text: &str);
}

impl Say for egui::Context {
    fn say(&self, text: &str) {
        self.data_mut(|data| data.get_temp_mut_or_default::<Sayings>(egui::Id::NULL).0.push(text.to_owned()));
    }
}

/// A desktop's screen reader follows a live node of the accessibility tree, and a page has a live region.
fn announce(mut screen: Screen, scene: Res<State<Scene>>, mut before: Local<Sayings>, mut latest: Local<String>) {
    let context = screen.context();
    let mut now: Sayings = context.data_mut(|data| data.remove_temp(egui::Id::NULL)).unwrap_or_default();
    now.0.insert(0, scene.title.to_owned());
    let new: Vec<_> = now.0.iter().filter(|text| !before.0.contains(text)).map(String::as_str).collect();
    if !new.is_empty() {
        *latest = new.join("\n");
        system::announce(&latest);
    }
    *before = now;
    context.accesskit_node_builder(egui::Id::new("spoken"), |node| {
        node.set_role(accesskit::Role::Status);
        node.set_live(accesskit::Live::Polite);
        node.set_label(latest.as_str());
    });
}
