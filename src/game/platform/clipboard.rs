//! Copying and pasting. Both are events, because a browser answers only later.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<LastCopied>().add_observer(|copy: On<CopyText>, mut last: ResMut<LastCopied>| {
        last.0.clone_from(&copy.0);
    });
}

#[derive(Event)]
pub struct CopyText(pub String);

/// Asks for [`Pasted`].
#[derive(Event)]
pub struct ReadClipboard;

#[derive(Event)]
pub struct Pasted(pub String);

#[derive(Resource, Default)]
pub struct LastCopied(pub String);

impl LastCopied {
    /// Line by line, because the system may have changed the line ends.
    pub fn is(&self, text: &str) -> bool {
        text.lines().eq(self.0.lines())
    }
}
