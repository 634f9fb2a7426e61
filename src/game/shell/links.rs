//! Copy link: an address that opens what is on show.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{action::Shortcut, prelude::*};
use crate::{
    files::link::{self, Purpose},
    game::platform::{
        clipboard::{CopyText, Share},
        notice::Notice,
        system,
    },
    room::Invite,
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy);
}

pub static COPY_LINK: Action = Action::new("Copy link", &[Shortcut::Menu("L")], |world| world.trigger(CopyLink));

/// Asks the scene for a link. It answers with [`LinkTo`].
#[derive(Event)]
pub struct CopyLink;

#[derive(Event)]
pub struct LinkTo {
    /// The noun for the notice, such as "match" in "a link to this match".
    pub what: &'static str,
    pub purpose: Purpose,
    /// The document's text, as it would be saved in a file.
    pub file: String,
}

/// The user has followed or pasted a link to a room.
#[derive(Event)]
pub struct Invited(pub Invite);

fn copy(target: On<LinkTo>, mut commands: Commands) {
    let LinkTo { what, purpose, file } = &*target;
    let address = system::address();
    let Some(link) = link::write(&address, *purpose, file) else {
        return commands.trigger(Notice::problem(format!("This {what} is too large for a link. Save it as a file")));
    };
    let how = if address.contains("://") { "opens it in a browser, or when pasted" } else { "opens it when pasted" };
    commands.trigger(Share(CopyText {
        text: link,
        news: format!("Copied a link to this {what}. It {how} into the game."),
    }));
}

/// Shows the button for [`COPY_LINK`]. On a small screen it says Share, since a phone opens its share sheet.
pub fn share_button(ui: &mut Ui, actions: &mut Actions, label: &str) {
    let (face, label) = if ui.is_small() { (icon::SHARE_NETWORK, "Share") } else { (icon::LINK, label) };
    ui.action(actions, face, label, &COPY_LINK);
}
