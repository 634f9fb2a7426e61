//! Checks which modules may name which, by parsing the source. Test code may name anything.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
};

use syn::{UseTree, buffer::Cursor, visit, visit::Visit};

const LIB: &str = include_str!("../src/lib.rs");

/// The segments of a path. Once resolved, it starts with `crate` or with the name of another crate.
type Path = Vec<String>;

#[derive(Default)]
struct Source {
    current_module: Path,
    modules: BTreeSet<Path>,
    /// For each name that a `use` brings into a module, the path as it was written.
    imports: BTreeMap<Path, Path>,
    /// Each module, with a path as it was written there.
    mentions: Vec<(Path, Path)>,
}

fn child(path: &[String], name: impl ToString) -> Path {
    [path, &[name.to_string()]].concat()
}

impl Source {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let (path, name) = match tree {
            UseTree::Path(tree) => return self.add_use(&child(prefix, &tree.ident), &tree.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Name(tree) if tree.ident == "self" => (prefix.to_vec(), prefix[prefix.len() - 1].clone()),
            UseTree::Name(tree) => (child(prefix, &tree.ident), tree.ident.to_string()),
            UseTree::Rename(tree) => (child(prefix, &tree.ident), tree.rename.to_string()),
            UseTree::Glob(_) => (child(prefix, "*"), "*".to_owned()),
        };
        // `use name::name` would otherwise resolve to itself for ever.
        if name != "*" && name != path[0] {
            self.imports.insert(child(&self.current_module, name), path.clone());
        }
        self.mentions.push((self.current_module.clone(), path));
    }

    /// Finds the paths among a macro's arguments, which need not parse as Rust.
    fn add_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, next)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.add_tokens(inside);
            }
            let mut path = Vec::from_iter(cursor.ident().map(|(name, _)| name.to_string()));
            cursor = next;
            while let Some((name, next)) = skip_colon(cursor).and_then(skip_colon).and_then(Cursor::ident) {
                path.push(name.to_string());
                cursor = next;
            }
            self.mentions.extend((path.len() > 1).then(|| (self.current_module.clone(), path)));
        }
    }

    /// Follows `self`, `super`, imports and re-exports to the place where an item is defined.
    fn resolve(&self, module: &[String], path: &[String]) -> Path {
        path.iter().enumerate().fold(module.to_vec(), |place, (index, name)| match name.as_str() {
            "self" => place,
            "super" => place[..place.len() - 1].to_vec(),
            _ if self.modules.contains(&child(&place, name)) => child(&place, name),
            _ if let Some(import) = self.imports.get(&child(&place, name)) => self.resolve(&place, import),
            _ if index == 0 => vec![name.clone()],
            _ => child(&place, name),
        })
    }
}

fn skip_colon(cursor: Cursor) -> Option<Cursor> {
    cursor.punct().filter(|(mark, _)| mark.as_char() == ':').map(|(_, next)| next)
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let mut conditions = item.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        if conditions.any(|condition| condition.parse_args().is_ok_and(|name: syn::Ident| name == "test")) {
            return;
        }
        self.current_module.push(item.ident.to_string());
        self.modules.insert(self.current_module.clone());
        visit::visit_item_mod(self, item);
        if item.content.is_none() {
            let stem = format!("src/{}", self.current_module[1..].join("/"));
            let text = fs::read_to_string(format!("{stem}.rs")).or_else(|_| fs::read_to_string(stem + "/mod.rs"));
            self.visit_file(&syn::parse_file(&text.unwrap()).unwrap());
        }
        self.current_module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Path = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.mentions.extend((names.len() > 1).then(|| (self.current_module.clone(), names)));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(syn::buffer::TokenBuffer::new2(call.tokens.clone()).begin());
    }
}

/// Returns each module of a crate with each item that it names. A glob names every module that it could bring in.
fn references(root: &str) -> BTreeSet<(Path, Path)> {
    let mut source = Source { current_module: vec!["crate".to_owned()], ..Source::default() };
    source.visit_file(&syn::parse_file(root).unwrap());
    let mut found = BTreeSet::new();
    for (module, path) in &source.mentions {
        let item = source.resolve(module, path);
        let globbed = source.modules.iter().filter(|other| child(&other[..other.len() - 1], "*") == item);
        found.extend(globbed.chain([&item]).map(|item| (module.clone(), item.clone())));
    }
    found
}

/// Returns a line for each pair of a module and an item it names that `is_forbidden` picks out.
fn forbidden(is_forbidden: impl Fn(&[&str], &[&str]) -> bool) -> String {
    let references = references(LIB);
    let lines = references.iter().filter_map(|(module, item)| {
        let [from, to] = [module, item].map(|path| Vec::from_iter(path.iter().map(String::as_str)));
        is_forbidden(&from, &to).then(|| format!("{} names {}\n", from.join("::"), to.join("::")))
    });
    lines.collect()
}

/// Describes the shortest import cycle through each child of the modules that `is_checked` picks out.
fn cycles(root: &str, is_checked: impl Fn(&[String]) -> bool) -> String {
    let mut edges = BTreeMap::new();
    for (module, item) in references(root) {
        let Some(fork) = module.iter().zip(&item).position(|(ours, theirs)| ours != theirs) else { continue };
        if fork > 0 && is_checked(&module[..fork]) {
            let reason = format!("  {} names {}\n", module[1..].join("::"), item[1..].join("::"));
            edges.entry((module[..=fork].to_vec(), item[..=fork].to_vec())).or_insert(reason);
        }
    }
    let shortest_cycle = |start: &Path| {
        let (mut queue, mut seen) = (VecDeque::from([(start, BTreeSet::new())]), BTreeSet::new());
        while let Some((place, reasons)) = queue.pop_front() {
            for ((_, to), reason) in edges.iter().filter(|((from, to), _)| from == place && seen.insert(to)) {
                queue.push_back((to, &reasons | &BTreeSet::from([reason.as_str()])));
            }
            if place == start && !reasons.is_empty() {
                return Some(format!("A cycle:\n{}", String::from_iter(reasons)));
            }
        }
        None
    };
    edges.keys().filter_map(|(start, _)| shortest_cycle(start)).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn imports_run_down_the_games_layers_and_no_scene_names_another() {
    let found = forbidden(|module, item| match (module, item) {
        ([_, "game", "platform", ..], ["crate", "game", "shell" | "scenes", ..]) => true,
        ([_, "game", "shell", ..], ["crate", "game", "scenes", ..]) => true,
        ([_, "game", "scenes", ours, ..], ["crate", "game", "scenes", theirs, ..]) => ours != theirs,
        _ => false,
    });
    assert!(found.is_empty(), "Imports must run from scenes to shell to platform.\n{found}");
}

#[test]
fn only_the_game_names_bevy_or_egui() {
    let found = forbidden(|module, item| {
        module.get(1) != Some(&"game") && (item[0].starts_with("bevy") || item[0].starts_with("egui"))
    });
    assert!(found.is_empty(), "{found}");
}

#[test]
fn the_top_level_modules_have_no_import_cycle() {
    let found = cycles(LIB, |parent| parent == ["crate"]);
    assert!(found.is_empty(), "{found}");
}

#[test]
fn sibling_modules_in_a_scene_have_no_import_cycle() {
    let found = cycles(LIB, |parent| parent.join("::").starts_with("crate::game::scenes::"));
    assert!(found.is_empty(), "Move what both sides need into a module that imports neither.\n{found}");
}

#[test]
fn a_cycle_is_noticed_however_its_last_import_is_written() {
    let has_cycle = |code: &str| {
        let root = format!("pub use b::Exported; mod a {{ mod inner {{ {code} }} }} mod b {{ use crate::a::A; }}");
        !cycles(&root, |_| true).is_empty()
    };
    for code in [
        "use super::super::b::B;",
        "use crate::{a::A, {b::{self as other}}};",
        "use crate::*;",
        "use crate::Exported;",
        "use crate as root; fn f(_: Vec<root::b::B>) {}",
        "fn f() { self::super::super::b::f() }",
        "fn f() { m!(x => [crate::b::f::<u8>()]) }",
    ] {
        assert!(has_cycle(code), "{code}");
    }
    for code in
        ["use crate::CONSTANT;", "#[cfg(test)] mod tests { use crate::b::B; }", "m!(\"crate::b\"); /* crate::b */"]
    {
        assert!(!has_cycle(code), "{code}");
    }
}
