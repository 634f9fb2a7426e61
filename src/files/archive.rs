//! Golly's zip files. They are read in memory, and a script in one is never run.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{error::Cause, kind::is_named_as_a_pattern};
use crate::{
    life::Automaton,
    pattern::{self, Fault, MAX_FILE_BYTES, Unlinked},
    text::excerpt,
};

const MAX_ENTRIES: usize = 20_000;
/// Golly takes a file with no extension for a pattern. This many of those are tried.
const MOST_TRIES: usize = 8;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub enum Unzipped {
    Pattern(Box<Unlinked>),
    /// The zip has a rule and no pattern.
    Rule(Automaton),
}

struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The paths of its files, nearest to the top first.
    paths: Vec<String>,
}

pub fn read(bytes: Vec<u8>) -> Result<Unzipped, Cause> {
    let zip = ZipArchive::new(Cursor::new(bytes))?;
    if zip.len() > MAX_ENTRIES {
        return Err(Cause::TooManyEntries);
    }
    let is_wanted =
        |path: &&str| !path.starts_with("__MACOSX") && !file_name(path).is_empty() && !file_name(path).starts_with('.');
    let mut paths: Vec<String> = zip.file_names().filter(is_wanted).map(str::to_owned).collect();
    paths.sort_by_key(|path| (path.matches('/').count(), !is_named_as_a_pattern(path.as_ref()), path.to_lowercase()));
    let mut archive = Archive { zip, paths };
    if let Some(pattern) = archive.first_pattern()? {
        return Ok(Unzipped::Pattern(Box::new(pattern)));
    }
    let rule = archive.paths.iter().find_map(|path| file_name(path).strip_suffix(".rule")).map(str::to_owned);
    let has_script = archive.paths.iter().any(|path| [".lua", ".py", ".pl"].iter().any(|end| path.ends_with(end)));
    let rule = rule.map(|name| archive.rule(&name)).transpose()?.flatten();
    rule.map(Unzipped::Rule).ok_or(if has_script { Cause::OnlyScripts } else { Cause::NothingInZip })
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Archive {
    fn first_pattern(&mut self) -> Result<Option<Unlinked>, Cause> {
        let may_be_one = |path: &&String| is_named_as_a_pattern(path.as_ref()) || !file_name(path).contains('.');
        let candidates: Vec<String> = self.paths.iter().filter(may_be_one).cloned().collect();
        for (index, path) in candidates.iter().enumerate().take(MOST_TRIES) {
            let mut pattern = match self.text(path).and_then(|text| Ok(Unlinked::parse(&text)?)) {
                Err(_) if !file_name(path).contains('.') => continue,
                read => read.map_err(|cause| Cause::InZip(excerpt(path), Box::new(cause)))?,
            };
            pattern.draft().losses.rest_of_zip =
                Some((excerpt(path), candidates.len() - index - 1)).filter(|(_, more)| *more > 0);
            let rule = pattern.wanted_rule().map(str::to_owned).map(|name| self.rule(&name)).transpose()?.flatten();
            return Ok(Some(if rule.is_some() { pattern.link(rule)?.into() } else { pattern }));
        }
        Ok(None)
    }

    /// Older zips have a rule's table or tree, and its colours, in files of their own.
    fn rule(&mut self, name: &str) -> Result<Option<Automaton>, Cause> {
        let mut part = |extension: &str| {
            let path = self.paths.iter().find(|path| file_name(path) == format!("{name}.{extension}")).cloned();
            path.map(|path| self.text(&path)).transpose()
        };
        let text = match (part("rule")?, part("table")?, part("tree")?, part("colors")?.unwrap_or_default()) {
            (Some(text), ..) => text,
            (_, Some(table), _, colours) => format!("@RULE {name}\n@TABLE\n{table}\n@COLORS\n{colours}"),
            (_, _, Some(tree), colours) => format!("@RULE {name}\n@TREE\n{tree}\n@COLORS\n{colours}"),
            _ => return Ok(None),
        };
        let rule = Automaton::from_rule_file(&text)
            .map_err(|cause| Cause::InZip(format!("{name}.rule"), Box::new(cause.into())));
        rule.map(Some)
    }

    fn text(&mut self, path: &str) -> Result<String, Cause> {
        let mut bytes = Vec::new();
        self.zip.by_name(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Fault::TooManyBytes(MAX_FILE_BYTES).into());
        }
        Ok(pattern::decode(bytes)?)
    }
}
