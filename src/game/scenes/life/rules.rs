//! Rule files in the window: those that the user has dropped or pasted, and the patterns that wait for one.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::start::BoardCommand;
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
    app.add_plugins(kept::plugin::<KeptRules>).init_resource::<WaitingPattern>();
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

#[derive(SystemParam)]
pub struct RuleLibrary<'w> {
    installed: Res<'w, InstalledRules>,
    kept: Res<'w, KeptRules>,
}

impl RuleLibrary<'_> {
    pub fn folders(&self) -> RuleFolders {
        RuleFolders { kept: self.kept.0.clone(), ..self.installed.0.clone() }
    }

    pub fn kept_names(&self) -> impl Iterator<Item = &str> {
        self.kept.0.keys().map(String::as_str)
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
    if let Some(pattern) = waiting.0.take_if(|(pattern, _)| pattern.wanted_rule() == Some(&name)) {
        return commands.trigger(FindRule(Some(pattern)));
    }
    commands
        .trigger(Notice::news(format!("The board now runs {name}, which is kept among the Presets.")).about("rule"));
    commands.trigger(BoardCommand::SetRule(rule, Surface::Plane));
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
            commands.trigger(Notice::problem(format!("{error}. {remedy}")));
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
