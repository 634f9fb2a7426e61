//! The card that gathers what each scene has new every day.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::large_button::{LARGE_BUTTON, large_button};
use crate::game::{platform::today, shell::prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Dailies>().add_overlay(Overlay::Today, show);
    app.add_observer(|news: On<DailyNews>, mut all: ResMut<Dailies>| {
        _ = all.0.insert(news.entry.0.label, news.clone())
    });
}

pub const TODAY: MenuEntry = (
    MenuButton {
        icon: icon::CALENDAR_STAR,
        label: "Today",
        tip: "A new duel and a new puzzle, the same for everybody",
    },
    &SHOW_TODAY,
);
static SHOW_TODAY: Action = Action::new("Today", &[], |world| world.trigger(Show(Overlay::Today)));

/// Offers a scene's daily thing, and says how it stands.
#[derive(Event, Clone)]
pub struct DailyNews {
    pub entry: MenuEntry,
    /// Two or three words for the main menu.
    pub standing: &'static str,
    /// A line for its own button.
    pub text: String,
}

/// The latest news of each, by its label.
#[derive(Resource, Default)]
pub struct Dailies(BTreeMap<&'static str, DailyNews>);

impl Dailies {
    pub fn standing(&self) -> String {
        self.0.values().map(|news| news.standing).collect::<Vec<_>>().join(" · ")
    }
}

fn show(mut screen: Screen, dailies: Res<Dailies>) {
    screen.overlay(&today().strftime("%A %-d %B").to_string(), LARGE_BUTTON.x, |ui, actions| {
        dailies
            .0
            .values()
            .for_each(|news| large_button(ui, actions, news.entry, Some(&news.text), ui.available_width()));
    });
}
