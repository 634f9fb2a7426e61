//! Joins a pattern to a rule that its file only names, or carries after its cells.

use super::{Fault, Pattern, PatternError, automata, lines::is_space};
use crate::life::{Automaton, RuleError, RuleSpec, is_rule_name};

/// Golly refuses a macrocell file with other text after its nodes, so there each line of a carried rule is a comment.
pub(super) const CARRIED_IN_COMMENT: &str = "#@ ";

/// The name of a rule file that has not been looked for, and what to say if it is not found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WantedRule {
    name: String,
    if_missing: PatternError,
}

/// A pattern that has been read, and may still need its rule.
#[derive(Clone, Debug)]
pub struct Unlinked(pub(super) Pattern);

impl Unlinked {
    /// The name of the `.rule` file that it needs, if it needs one.
    pub fn wanted_rule(&self) -> Option<&str> {
        self.0.wanted_rule.as_ref().map(|wanted| wanted.name.as_str())
    }

    /// The pattern's cells and notes. Its rule is not yet the right one.
    pub fn draft(&mut self) -> &mut Pattern {
        &mut self.0
    }

    /// Takes the rule that was found for [`Self::wanted_rule`]. With none, it tries the built-in ones.
    pub fn link(mut self, found: Option<Automaton>) -> Result<Pattern, PatternError> {
        if let Some(WantedRule { name, if_missing }) = self.0.wanted_rule.take() {
            self.0.spec.rule = found.or_else(|| automata::rule_named(&name)).ok_or(if_missing)?;
        }
        match (self.0.cells.highest_state(), &self.0.spec.rule) {
            (state, rule) if usize::from(state) >= rule.states() => Err(Fault::no_such_state(state, rule).into()),
            _ => Ok(self.0),
        }
    }

    /// Gives it another rule and surface than its file's. States that the rule lacks are erased.
    pub fn under(self, spec: RuleSpec) -> Pattern {
        let Pattern { cells, spec: old, mut losses, .. } = self.0;
        let adopted = cells.map_states(|state| spec.rule.adopt(state, old.rule.has_marks()));
        let is_changed = *adopted != cells;
        losses.marks = is_changed && old.rule.has_marks();
        losses.erased = if losses.marks { 0 } else { cells.population() - adopted.population() };
        let cells = if is_changed { adopted.into_owned() } else { cells };
        Pattern { cells, spec, losses, wanted_rule: None, ..self.0 }
    }
}

impl Pattern {
    /// Reads a rule with its surface. `rest` is the text that follows, which may carry the rule's file.
    pub(super) fn set_rule(&mut self, text: &str, line: usize, rest: &str) -> Result<(), PatternError> {
        let at_line = |fault: Fault| PatternError { line: Some(line), fault };
        let refusal = |error: RuleError| at_line(error.into());
        let (name, surface) = RuleSpec::split(text.trim_matches(is_space)).map_err(refusal)?;
        self.wanted_rule = None;
        let rule = match carried(name, rest).map(|file| Automaton::from_rule_file(&file)) {
            Some(read) => read.map_err(Fault::CarriedRule)?,
            None => match name.parse() {
                Err(error) if is_rule_name(name) => {
                    self.wanted_rule = Some(WantedRule { name: name.to_owned(), if_missing: refusal(error) });
                    Automaton::LIFE
                }
                read => read.map_err(refusal)?,
            },
        };
        self.spec = RuleSpec::new(rule, surface).map_err(refusal)?;
        Ok(())
    }

    /// The number of states that its cells may have, as far as is known before its rule has been found.
    pub(super) fn most_states(&self) -> usize {
        if self.wanted_rule.is_some() { 256 } else { self.spec.rule.states() }
    }
}

/// The file of the rule with this name, if the text ends in one.
fn carried(name: &str, text: &str) -> Option<String> {
    let start = memchr::memmem::find(text.as_bytes(), b"@RULE").filter(|_| is_rule_name(name))?;
    // Whatever stands before the first line, such as a mail's quoting, stands before the others too.
    let (earlier, lead) =
        text[..start].rsplit_once(['\n', '\r']).map_or((0, &text[..start]), |(lines, lead)| (lines.len() + 1, lead));
    let without_lead = |line| str::strip_prefix(line, lead).or(Some("").filter(|_| line == lead.trim_end()));
    let lines = text[earlier..].lines().map_while(without_lead).take_while(|line| !line.starts_with("```"));
    (Automaton::name_in_rule_file(&text[start..]) == Some(name)).then(|| lines.collect::<Vec<_>>().join("\n"))
}
