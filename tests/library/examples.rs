//! Each public item has an example that runs. This reads the source, which rustfmt keeps regular.

use std::path::{Path, PathBuf};

/// The files that export names. An item's own file is under the first part of the path in its `pub use`.
const FACES: [&str; 4] = ["lib.rs", "ledger/mod.rs", "notation/mod.rs", "page/mod.rs"];

const KINDS: [&str; 4] = ["pub struct ", "pub enum ", "pub trait ", "pub fn "];

struct Item {
    name: String,
    /// The type, for one of its functions or constants.
    owner: Option<String>,
    file: PathBuf,
    /// The code of those that run.
    examples: String,
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric() && mark != '_').filter(|word| !word.is_empty())
}

/// A fence with any word after it, such as `text` or `no_run`, starts none.
fn examples_in(comment: &str) -> String {
    comment.split("```").skip(1).step_by(2).filter(|block| block.starts_with('\n')).collect()
}

fn items_in(file: &Path) -> Vec<Item> {
    let (mut items, mut comment, mut owner) = (Vec::new(), String::new(), None);
    for line in std::fs::read_to_string(file).unwrap().lines() {
        if line.starts_with(['}', 'i']) {
            let is_inherent = line.starts_with("impl") && !line.contains(" for ");
            let after_generics = line.strip_prefix("impl<").and_then(|rest| rest.split_once("> ")).map(|it| it.1);
            owner =
                words(after_generics.or(line.get(4..)).unwrap_or("")).next().filter(|_| is_inherent).map(String::from);
        }
        let code = line.trim_start().replace("pub const fn", "pub fn");
        let kinds = KINDS.iter().chain(owner.as_ref().map(|_| &"pub const "));
        if let Some(text) = code.strip_prefix("///") {
            comment += &format!("{text}\n");
        } else if let Some(rest) = kinds.filter_map(|kind| code.strip_prefix(kind)).next() {
            let (name, examples) = (words(rest).next().unwrap().to_owned(), examples_in(&std::mem::take(&mut comment)));
            items.push(Item { name, owner: owner.clone(), file: file.to_owned(), examples });
        } else if !code.starts_with("#[") {
            comment.clear();
        }
    }
    items
}

/// Each export, which may be `Name as Other`, and the file or folder that has its item.
fn exports(source: &Path) -> Vec<(String, PathBuf)> {
    let mut exports = Vec::new();
    for face in FACES.map(|face| source.join(face)) {
        let text = std::fs::read_to_string(&face).unwrap();
        for tree in text.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
            let (path, names) = tree.rsplit_once("::").unwrap();
            let home = face.with_file_name(words(path).find(|&word| word != "crate").unwrap());
            let names = names.split(',').filter(|name| words(name).next().is_some());
            exports.extend(names.map(|name| (name.to_owned(), home.clone())));
        }
        exports.extend(items_in(&face).into_iter().map(|item| (item.name, face.with_extension(""))));
    }
    exports
}

#[test]
fn each_public_item_has_an_example_that_runs() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let items: Vec<Item> = files_in(&source).iter().flat_map(|file| items_in(file)).collect();
    let (exports, mut lacking) = (exports(&source), Vec::new());
    assert!(exports.len() > 80, "the exports were not found");
    for (export, home) in &exports {
        let is_named = |item: &&Item| item.owner.is_none() && words(export).any(|name| item.name == name);
        let at_home = items.iter().filter(is_named).filter(|item| item.file.with_extension("").starts_with(home));
        // A private module's `pub` names may be the same.
        let item = at_home.max_by_key(|item| !item.examples.is_empty());
        let item = item.unwrap_or_else(|| panic!("{export} was not found in {}", home.display()));
        let name = &item.name;
        lacking.extend(item.examples.is_empty().then(|| name.clone()));

        // Other types of the same name keep their functions in their own files, or their own folders.
        let is_common = export.contains(" as ");
        let has_namesake = |file: &Path| file != item.file && is_declared_in(name, file);
        let is_member = |member: &&Item| {
            member.owner.as_ref() == Some(name)
                && !has_namesake(&member.file)
                && (member.file.with_extension("").starts_with(home) || !is_common)
        };
        let members: Vec<&Item> = items.iter().filter(is_member).collect();
        let shown: String = members.iter().chain([&item]).map(|item| &*item.examples).collect();
        let is_shown = |member: &Item| {
            let uses = [".", "::"].map(|before| format!("{before}{}", member.name));
            let ends_there = |rest: &str| !rest.starts_with(|mark: char| mark.is_alphanumeric() || mark == '_');
            uses.iter().any(|usage| shown.split(usage).skip(1).any(ends_there))
        };
        lacking.extend(members.iter().filter(|it| !is_shown(it)).map(|it| format!("{name}::{}", it.name)));
    }
    assert!(lacking.is_empty(), "no example of their own, or of their type's, shows: {}", lacking.join(" "));
}

fn is_declared_in(name: &str, file: &Path) -> bool {
    let text = std::fs::read_to_string(file).unwrap();
    let declares = |line: &str| {
        words(line).zip(words(line).skip(1)).any(|pair| matches!(pair, ("struct" | "enum", it) if it == name))
    };
    text.lines().any(declares)
}
