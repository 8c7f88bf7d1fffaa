//! Imports run one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const CORE: [&str; 10] = [
    "hex",
    "geom",
    "schema",
    "fingerprint",
    "sorting",
    "trigger",
    "level",
    "rules",
    "logic",
    "nav",
];
const WINDOW_CRATES: [&str; 3] = ["macroquad", "miniquad", "egui"];

/// `None` for a module that may import anything.
fn allowed(module: &str) -> Option<Vec<&'static str>> {
    let above = |more: &[&'static str]| [&CORE, &["media", "wilds"][..], more].concat();
    Some(match module {
        "hex" | "geom" | "schema" => vec![],
        "trigger" => vec!["hex", "schema"],
        "level" => vec!["hex", "schema", "trigger"],
        "rules" => vec!["hex", "geom", "schema", "trigger", "level"],
        "logic" => vec!["hex", "geom", "schema", "fingerprint", "trigger", "level", "rules"],
        "nav" => vec!["hex", "level"],
        "media" | "wilds" => CORE.to_vec(),
        "art" | "sim" => above(&[]),
        "editor" => above(&["sim", "formats"]),
        "formats" | "view" => above(&["sim", "art"]),
        "rehearsal" | "balance" => above(&["sim", "formats"]),
        "host" => vec!["art", "media", "formats"],
        "ship" => above(&["editor", "formats", "host"]),
        "project" => above(&["editor", "formats", "host", "ship"]),
        "player" => above(&["sim", "art", "formats", "view", "host"]),
        "studio" => above(&[
            "sim",
            "art",
            "editor",
            "formats",
            "view",
            "host",
            "project",
            "player",
            "balance",
            "rehearsal",
            "ship",
        ]),
        "app" | "cli" => return None,
        other => panic!("give {other} a place in the table"),
    })
}

/// Each file with its code. Tests may set a scene with anything, so they are left out.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code = |path: &Path| {
        fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"))
            .collect()
    };
    let paths = paths
        .filter(|path| !["tests", "manual"].iter().any(|stem| path.file_stem().unwrap() == *stem));
    paths
        .flat_map(
            |path| if path.is_dir() { sources(&path) } else { vec![(path.clone(), code(&path))] },
        )
        .collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The path that follows each `prefix`, as its words.
fn paths_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let path = |rest: &'a str| {
        rest.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)).next().unwrap()
    };
    code.split(prefix).skip(1).map(move |rest| path(rest).split("::").collect())
}

#[test]
fn modules_import_only_what_is_below_them() {
    let mut imports = 0;
    for folder in
        fs::read_dir(root()).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir())
    {
        let module = folder.file_name().unwrap().to_str().unwrap();
        for (path, code) in sources(&folder) {
            let names_a_window = WINDOW_CRATES.iter().any(|name| code.contains(name));
            assert!(
                !names_a_window || ["view", "host", "studio", "app"].contains(&module),
                "{path:?} names a window crate"
            );
            assert!(!code.contains("super::super"), "{path:?} hides where an import is from");
            let Some(allowed) = allowed(module) else { continue };
            for words in paths_after(&code, "crate::") {
                assert!(
                    words[0] == module || words[0] == "sorting" || allowed.contains(&words[0]),
                    "{path:?} imports {:?}",
                    words[0]
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

/// A `mod.rs` may hold what its files share.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for (path, code) in sources(&root()) {
        let folder = path.parent().unwrap().to_owned();
        let is_index = path.ends_with("mod.rs");
        let starts = [
            ("crate::", root()),
            ("super::", if is_index { folder.parent().unwrap().to_owned() } else { folder }),
        ];
        let files = starts.iter().flat_map(|(prefix, start)| {
            let groups = code.split(prefix).skip(1).filter_map(|rest| {
                rest.split_once('{')
                    .filter(|it| it.0.is_empty() || (it.0.ends_with("::") && !it.0.contains(' ')))
            });
            let grouped = groups.flat_map(|(head, rest)| {
                rest.split('}')
                    .next()
                    .unwrap()
                    .split(',')
                    .map(move |it| head.split_terminator("::").chain([it.trim()]).collect())
            });
            let file_of = |words: Vec<&str>| {
                (1..=words.len())
                    .map(|end| start.join(words[..end].join("/") + ".rs"))
                    .find(|it| it.exists())
            };
            paths_after(&code, prefix).chain(grouped).filter_map(file_of).collect::<Vec<_>>()
        });
        imports.insert(path.clone(), files.filter(|file| *file != path).collect());
    }
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 150);
    while let Some(leaf) = imports
        .iter()
        .find(|it| it.1.iter().all(|file| !imports.contains_key(file)))
        .map(|it| it.0.clone())
    {
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "these are in a circle, or import one: {:#?}", imports.keys());
}
