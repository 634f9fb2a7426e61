//! Cut, copy and paste through the system clipboard, as RLE.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::{
    sandbox::Sandbox,
    tools::{Hand, NOTHING_SELECTED, PickUp},
};
use crate::{
    files::Document,
    game::{
        Frame,
        action::{Action, on_action},
        notice::Notice,
        scene::{Open, Scene},
        storage::Host,
    },
    life::{RuleSpec, Surface},
    pattern::{self, Pattern},
    text::counted,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Copied>();
    app.add_systems(
        Update,
        (copy, paste.run_if(on_action(Action::Paste))).chain().run_if(in_state(Scene::Life)).in_set(Frame::Commands),
    );
}

/// What was last copied here. It also serves where the system has no clipboard.
#[derive(Resource, Default)]
struct Copied(String);

fn copy(
    mut actions: MessageReader<Action>,
    (mut clipboard, mut copied, host): (ResMut<EguiClipboard>, ResMut<Copied>, Res<Host>),
    (mut sandbox, hand): (ResMut<Sandbox>, Res<Hand>),
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read().filter(|action| matches!(action, Action::Cut | Action::Copy)) {
        let pattern = match hand.selection() {
            Some(area) => {
                let spec = RuleSpec { rule: sandbox.universe().rule, surface: Surface::Plane };
                Pattern { shape: sandbox.board().shape_in(area), spec, ..default() }
            }
            None if action == Action::Copy => Pattern::of(sandbox.universe(), sandbox.notes()),
            None => {
                notices.write(Notice::problem(NOTHING_SELECTED));
                continue;
            }
        };
        copied.0 = pattern.to_rle();
        if host.has_desktop {
            clipboard.set_text(&copied.0);
        }
        notices.write(Notice::news(format!("Copied {} as RLE.", counted(pattern.shape.population(), "cell"))));
        if action == Action::Cut {
            notices.write_batch(sandbox.edit(&pattern.shape, &default()).err().map(Notice::problem));
        }
    }
}

fn paste(
    mut commands: Commands,
    (mut clipboard, copied, host): (ResMut<EguiClipboard>, Res<Copied>, Res<Host>),
    sandbox: Res<Sandbox>,
) {
    let text = host.has_desktop.then(|| clipboard.get_text()).flatten().unwrap_or_else(|| copied.0.clone());
    if let Err(cause) = paste_text(&mut commands, &sandbox, text.lines().eq(copied.0.lines()), text) {
        commands.write_message(Notice::problem(format!("Cannot paste the clipboard: {cause}")));
    }
}

/// A pattern from elsewhere opens as a file would, under its own rule, unless it suits a drawing in progress.
fn paste_text(
    commands: &mut Commands,
    sandbox: &Sandbox,
    is_ours: bool,
    text: String,
) -> Result<(), Box<dyn std::error::Error>> {
    let pattern = Pattern::parse(&pattern::decode(text.into_bytes())?)?;
    let size = pattern.shape.bounds().ok_or("it has no live cells")?;
    let document = Document::of_pattern(pattern.clone())?;
    let fits =
        sandbox.board().surface().area().is_none_or(|grid| size.width <= grid.width && size.height <= grid.height);
    let suits = pattern.spec == RuleSpec { rule: sandbox.universe().rule, surface: Surface::Plane } && fits;
    if is_ours || suits && sandbox.is_edited() {
        commands.write_message(PickUp(pattern.shape));
    } else {
        commands.write_message(Open(document));
        commands
            .write_message(Notice::news("The pasted pattern has replaced the board. Undo brings the old one back."));
    }
    Ok(())
}
