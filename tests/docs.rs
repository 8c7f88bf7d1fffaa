//! The manual's sample files work, and its links lead somewhere.

mod common;

use std::fs;
use std::path::PathBuf;

use common::{files_in, project};
use hexisle::formats::{level_from_toml, rules_from_toml};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = [files_in(project(), "md"), files_in(&project().join("docs"), "md")].concat();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_toml_sample_parses() {
    let mut count = 0;
    let built_in = include_str!("../assets/rules.toml").replace("format = 2", "format = 3");
    // The editor reads the recipes, and its own tests play each of them.
    for (path, text) in pages().into_iter().filter(|(path, _)| !path.ends_with("recipes.md")) {
        for sample in text.split("```toml\n").skip(1).map(|it| it.split("```").next().unwrap()) {
            let result = match sample {
                _ if sample.starts_with("[dependencies]") => continue,
                _ if sample.contains("rows = ") => level_from_toml(sample).map(drop),
                _ if sample.contains("format = ") => rules_from_toml(sample).map(drop),
                _ => rules_from_toml(&[&built_in, sample].join("\n")).map(drop),
            };
            assert_eq!(result, Ok(()), "{path:?}");
            count += 1;
        }
    }
    assert!(count >= 3);
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for (path, text) in pages() {
        let links = text.split("](").skip(1).map(|it| it.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(path.parent().unwrap().join(link).exists(), "{path:?} links to {link}");
        }
    }
}
