//! The scene in which an AI is designed, beside a duel in which it fights.

mod commands;
mod passed;
mod preview;
mod storage;
mod testing;
mod ui;
mod workbench;

use bevy::prelude::*;

pub use self::commands::EditDesign;
#[cfg(test)]
pub use self::{passed::PassedChallenges, testing::TestRun, workbench::Workbench};
use crate::{
    files::Document,
    game::shell::{
        prelude::*,
        scene::{REDO, UNDO},
    },
};

pub const DESIGNER: Scene = Scene(&DESCRIPTION);

static DESCRIPTION: Description = Description {
    name: "design",
    title: "Design an AI",
    explanation: "An AI is a list of rules. In each generation it reads them from the top, and the first that can act \
                  does. A rule that wants to fire waits for its energy, and the attacks below it wait too. If no rule \
                  acts, a reflex drops a block on whatever touches its line. Press a rule to change it. The board \
                  shows your AI in red, and a rule lights up as it acts. Test plays 200 matches.",
    menu: MenuButton { icon: icon::ROBOT, label: "Design an AI", tip: "Build one from rules, and watch it fight" },
    first_speed: 60.0,
    abilities: Abilities { saves: true, links: true, has_backdrop: true, folds_transport: true, ..Abilities::NONE },
    keys: ("Designing", &[&testing::TEST, &UNDO, &REDO]),
    opens: |document| matches!(document, Document::Design(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    app.add_plugins((storage::plugin, commands::plugin, passed::plugin, testing::plugin, preview::plugin, ui::plugin));
}
