//! Rule files in the window: those that the user has dropped or pasted, and the patterns that wait for one.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{LIFE, sandbox::Sandbox, start::BoardCommand};
use crate::{
    files::{Document, rule_folders::RuleFolders},
    game::{
        platform::{
            InstalledRules,
            jobs::OneSlice,
            kept::{self, Kept},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
            transfer::Opened,
        },
        shell::prelude::*,
    },
    json::{self, JsonError},
    life::{Automaton, Surface},
    pattern::Unlinked,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<KeptRules>).init_resource::<WaitingPattern>().init_resource::<ShownRules>();
    app.add_systems(Update, note_rule_on_show.in_set(LIFE).in_set(Frame::Derive));
    app.add_observer(take_rule).add_observer(find_rule);
}

/// The user has opened, dropped or pasted a rule file.
#[derive(Event)]
pub struct RuleArrived(pub Automaton);

/// A pattern names a rule file, which must be found before it opens. The text is the pattern's own name or path.
#[derive(Event)]
pub struct FindRule(pub Option<(Box<Unlinked>, String)>);

/// The text of each rule that has arrived, by its name.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct KeptRules(BTreeMap<String, String>);

/// The last pattern whose rule was not found. It opens if that rule arrives.
#[derive(Resource, Default)]
struct WaitingPattern(Option<(Box<Unlinked>, String)>);

/// The rule files that boards have had since the game started, with the latest first.
#[derive(Resource, Default)]
struct ShownRules(Vec<Automaton>);

const MOST_SHOWN_RULES: usize = 8;

#[derive(SystemParam)]
pub struct RuleLibrary<'w> {
    installed: Res<'w, InstalledRules>,
    kept: Res<'w, KeptRules>,
    shown: Res<'w, ShownRules>,
}

impl RuleLibrary<'_> {
    pub fn folders(&self) -> RuleFolders {
        RuleFolders { kept: self.kept.0.clone(), shown: self.shown.0.clone(), ..self.installed.0.clone() }
    }

    /// The names of the rule files that the user has given the game, or has had on the board.
    pub fn names(&self) -> BTreeSet<String> {
        self.kept.0.keys().cloned().chain(self.shown.0.iter().map(Automaton::to_string)).collect()
    }
}

fn note_rule_on_show(
    mut last: Local<Automaton>,
    mut shown: ResMut<ShownRules>,
    mut hand: ResMut<Hand>,
    sandbox: Res<Sandbox>,
) {
    let rule = sandbox.rule();
    if *last == *rule {
        return;
    }
    *last = rule.clone();
    hand.reset_pen();
    if rule.source().is_some() {
        shown.0.retain(|other| other != rule);
        shown.0.truncate(MOST_SHOWN_RULES - 1);
        shown.0.insert(0, rule.clone());
    }
}

fn take_rule(
    arrived: On<RuleArrived>,
    mut commands: Commands,
    mut kept: ResMut<KeptRules>,
    mut waiting: ResMut<WaitingPattern>,
) {
    let (rule, name) = (arrived.0.clone(), arrived.0.to_string());
    kept.0.extend(rule.source().map(|source| (name.clone(), source.to_owned())));
    let notice = match waiting.0.take() {
        Some(waiting) if waiting.0.wanted_rule() == Some(&name) => {
            commands.trigger(FindRule(Some(waiting)));
            Notice::news(format!("{name} is kept among the Presets."))
        }
        Some((pattern, _)) => {
            let wanted = pattern.wanted_rule().unwrap_or_default();
            Notice::problem(format!(
                "That file's first line calls its rule {name}, and the pattern needs {wanted}. {name} is kept among the Presets"
            ))
        }
        None => {
            commands.trigger(BoardCommand::SetRule(rule, Surface::Plane));
            Notice::news(format!("The board now runs {name}, which is kept among the Presets."))
        }
    };
    commands.trigger(notice.about("rule"));
}

fn find_rule(mut wanted: On<FindRule>, mut commands: Commands, library: RuleLibrary) {
    let (Some((pattern, file)), folders) = (wanted.event_mut().0.take(), library.folders()) else { return };
    let link = move || {
        let document = folders.link(Unlinked::clone(&pattern), file.as_ref()).map_err(|error| error.to_string());
        document
            .and_then(|linked| Document::of_pattern(linked).map_err(|limit| limit.to_string()))
            .map_err(|error| (error, pattern, file))
    };
    commands.spawn(Job::start("Reading the rule", OneSlice::new(link), |linked, commands| match linked {
        Ok(document) => commands.trigger(Opened::new(document)),
        Err((error, pattern, file)) => {
            let remedy = format!(
                "Open, drop or paste {}.rule, and the pattern opens",
                pattern.wanted_rule().unwrap_or_default()
            );
            commands.trigger(Notice::problem(format!("{error}. {remedy}")).about("rule"));
            commands.insert_resource(WaitingPattern(Some((pattern, file))));
        }
    }));
}

/// Version 1 of `rules.json`.
#[derive(Serialize, Deserialize)]
struct RulesV1 {
    version: u64,
    rules: BTreeMap<String, String>,
}

impl Stored for KeptRules {
    fn to_json(&self) -> String {
        json::write(&RulesV1 { version: 1, rules: self.0.clone() })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(Self(json::read::<RulesV1>(text)?.rules)),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for KeptRules {
    fn key() -> Key {
        Key::new(Folder::Data, "rules.json")
    }

    fn merge(&mut self, base: &Self, other: &Self) {
        for (name, source) in &other.0 {
            if self.0.get(name) == base.0.get(name) {
                self.0.insert(name.clone(), source.clone());
            }
        }
    }
}
