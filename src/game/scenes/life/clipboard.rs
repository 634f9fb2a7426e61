//! Cut, copy and paste through the clipboard, as RLE or, for a large tree, as macrocell.

use std::error::Error;

use bevy::prelude::*;

use super::{LIFE, rules::RuleLibrary, sandbox::Sandbox};
use crate::{
    files::Document,
    game::{
        platform::{
            clipboard::{CopyText, LastCopied},
            transfer::Opened,
        },
        shell::{
            action::Shortcut::Command,
            editing::{hand::NOTHING_SELECTED, tools::ToolCommand},
            paste::PastePattern,
            prelude::*,
        },
    },
    life::{RuleSpec, Surface},
    pattern::{self, Format, Notes, Pattern, Unlinked},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(LIFE))).add_observer(paste.run_if(in_state(LIFE)));
}

pub static CUT: Action = Action::new("Cut", &[Command("X")], |world| world.trigger(CopyCells { cuts: true }));
pub static COPY: Action = Action::new("Copy", &[Command("C")], |world| world.trigger(CopyCells { cuts: false }));

#[derive(Event)]
struct CopyCells {
    cuts: bool,
}

fn rule_on_the_plane(sandbox: &Sandbox) -> RuleSpec {
    RuleSpec { rule: sandbox.rule().clone(), surface: Surface::Plane }
}

fn copy(wanted: On<CopyCells>, mut commands: Commands, sandbox: Res<Sandbox>, hand: Res<Hand>) {
    if wanted.cuts && hand.selection().is_none() {
        return commands.trigger(Notice::problem(NOTHING_SELECTED));
    }
    let text = text_of(&sandbox, &hand).map_err(|cause| format!("Cannot copy: {cause}"));
    let Some(copied) = commands.report(text) else { return };
    commands.trigger(copied);
    if wanted.cuts {
        commands.trigger(ToolCommand::Delete);
    }
}

fn text_of(sandbox: &Sandbox, hand: &Hand) -> Result<CopyText, Box<dyn Error>> {
    let pattern = match hand.selected(sandbox) {
        Some(cells) => Pattern { spec: rule_on_the_plane(sandbox), ..cells?.into() },
        None => Pattern::of(sandbox.universe(), Notes::clone(sandbox.notes())),
    };
    let format = pattern.usual_format();
    let name = if format == Format::Rle { "RLE" } else { "macrocell" };
    let news = format!("Copied {} as {name}.", counted(pattern.cells.population(), "cell"));
    Ok(CopyText { text: pattern.to_text(format)?, news })
}

fn paste(
    text: On<PastePattern>,
    mut commands: Commands,
    last_copied: Res<LastCopied>,
    sandbox: Res<Sandbox>,
    library: RuleLibrary,
) {
    let pasted = paste_text(&mut commands, &sandbox, &library, last_copied.is(&text.0), text.0.clone());
    commands.report(pasted.map_err(|cause| format!("Cannot paste the clipboard: {cause}")));
}

/// Picks up RLE that was copied here or that suits the drawing in progress. Anything else opens as a file would.
fn paste_text(
    commands: &mut Commands,
    sandbox: &Sandbox,
    library: &RuleLibrary,
    is_ours: bool,
    text: String,
) -> Result<(), Box<dyn Error>> {
    let unlinked = Unlinked::parse(&pattern::decode(text.into_bytes())?)?;
    let rule = match unlinked.wanted_rule() {
        None => None,
        Some(name) if name == sandbox.rule().to_string() => Some(sandbox.rule().clone()),
        Some(name) if let Some(found) = library.folders().find(name)? => Some(found),
        Some(_) => {
            commands.trigger(Opened::new(Document::Unlinked(Box::new(unlinked), "the clipboard".to_owned())));
            return Ok(());
        }
    };
    let pattern = unlinked.link(rule)?;
    let size = pattern.cells.bounds().ok_or("it has no live cells")?;
    let document = Document::of_pattern(pattern.clone())?;
    let fits =
        sandbox.board().surface().area().is_none_or(|grid| size.width <= grid.width && size.height <= grid.height);
    let is_same_rule = sandbox.drawing().is_some() && pattern.spec == rule_on_the_plane(sandbox);
    // Marks are for building with, and the parts come as plain patterns.
    let is_live_rule = sandbox.rule().has_marks()
        && sandbox
            .rule()
            .live_rule()
            .is_some_and(|rule| pattern.spec == RuleSpec { rule: rule.into(), surface: Surface::Plane });
    let suits_drawing = (is_same_rule || is_live_rule) && fits;
    // Another rule's states would mean something else here.
    let keeps_states = pattern.cells.highest_state() <= 1 || pattern.spec.rule == *sandbox.rule();
    if (is_ours && keeps_states || suits_drawing) && pattern.usual_format() == Format::Rle {
        commands.trigger(ToolCommand::PickUp(pattern.into_shape()?));
    } else {
        commands.trigger(Opened::new(document));
        let place = if pattern.spec.surface == Surface::Plane { " on the open plane" } else { "" };
        let text = format!(
            "The pasted pattern has replaced the board, under {}{place}. Undo brings the old one back.",
            pattern.spec
        );
        commands.trigger(Notice::news(text));
    }
    Ok(())
}
