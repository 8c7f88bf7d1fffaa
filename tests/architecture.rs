//! Imports run one way, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

const CORE: [&str; 5] = ["hex", "geom", "level", "rules", "nav"];
const WINDOW_CRATES: [&str; 3] = ["macroquad", "miniquad", "egui"];

/// `None` for a module that may import anything.
fn allowed(module: &str) -> Option<Vec<&'static str>> {
    let above = |more: &[&'static str]| [&CORE, more].concat();
    Some(match module {
        "hex" | "geom" => vec![],
        "level" => vec!["hex"],
        "rules" => vec!["geom", "level"],
        "nav" => vec!["hex", "level"],
        "art" => vec!["hex", "geom", "level", "rules"],
        "editor" | "sim" => above(&[]),
        "formats" => above(&["sim", "art"]),
        "view" => above(&["sim", "art"]),
        "app" | "cli" => return None,
        other => panic!("give {other} a place in the table"),
    })
}

/// Tests may set a scene with anything, so they are left out.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().unwrap() != "tests");
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn modules_import_only_what_is_below_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for folder in fs::read_dir(root).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir())
    {
        let module = folder.file_name().unwrap().to_str().unwrap();
        for path in sources(&folder) {
            let text = fs::read_to_string(&path).unwrap();
            let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            let names_a_window = WINDOW_CRATES.iter().any(|name| code.contains(name));
            assert!(
                !names_a_window || ["view", "app"].contains(&module),
                "{path:?} names a window crate"
            );
            let Some(allowed) = allowed(module) else { continue };
            assert!(!code.contains("super::super"), "{path:?} hides where an import is from");
            for rest in code.split("crate::").skip(1) {
                let name = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap();
                assert!(name == module || allowed.contains(&name), "{path:?} imports {name:?}");
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}
