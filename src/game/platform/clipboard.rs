//! Copying and pasting. Both are events, because a browser answers only later.

use bevy::prelude::*;

use super::notice::Notice;

pub fn plugin(app: &mut App) {
    app.init_resource::<LastCopied>().add_observer(|copy: On<CopyText>, mut last: ResMut<LastCopied>| {
        last.0.clone_from(&copy.text);
    });
}

/// Offers a text that is meant for other people through the system's share sheet, and copies it where there is none.
#[derive(Event)]
pub struct Share(pub CopyText);

#[derive(Event, Clone)]
pub struct CopyText {
    pub text: String,
    /// What the user is told, once the clipboard has taken the text.
    pub news: String,
}

/// Returns the notice that says whether a copy worked. It replaces the notice of any earlier copy.
pub(super) fn copy_notice(outcome: Result<&str, &str>) -> Notice {
    outcome.map_or_else(Notice::problem, Notice::news).about("clipboard")
}

/// Asks for the clipboard's text, which comes back as [`Pasted`].
#[derive(Event)]
pub struct ReadClipboard;

#[derive(Event)]
pub struct Pasted(pub String);

#[derive(Resource, Default)]
pub struct LastCopied(pub String);

impl LastCopied {
    pub fn is(&self, text: &str) -> bool {
        is_same_text(&self.0, text)
    }
}

/// Compares line by line, because the system's clipboard may change the line ends.
pub(super) fn is_same_text(one: &str, other: &str) -> bool {
    one.lines().eq(other.lines())
}
