use std::path::Path;

use super::*;
use crate::formats::bundle::Bundle;
use crate::formats::{BUILTIN_RULES, Error, level_to_toml};
use crate::sim::tests::Scene;

const PAGE: &str = include_str!("../../web/player.html");

fn game(files: &[(&str, String)]) -> WholeGame {
    let read = |path: &Path| {
        let found = files.iter().find(|it| Path::new(it.0) == crate::formats::file::tidy(path));
        found.map(|it| it.1.clone()).ok_or(Error::new("not found").in_file(path))
    };
    WholeGame::open(files[0].0.as_ref(), None, &read).unwrap()
}

fn level(next: &str, actions: &str) -> String {
    let mut scene =
        Scene::new().story(|it| it.next = next.into()).once("hero enters 1,1", "", actions);
    scene.level.settings.rules_file = next.contains("..").then(|| "../my rules.toml".into());
    level_to_toml(&scene.level)
}

#[test]
fn a_bundle_holds_every_level_that_can_be_reached_and_names_no_folder() {
    let files = [
        ("secret/a.toml", level("deep/a.toml", "go to b.toml")),
        ("secret/deep/a.toml", level("../a.toml", "win")),
        ("secret/b.toml", level("", "win")),
        ("secret/unused.toml", level("", "win")),
        ("secret/my rules.toml", BUILTIN_RULES.replace("health = 100", "health = 7")),
    ];
    let bundle = Bundle::of(&game(&files).stages, &mut |_, _| String::new());
    assert_eq!(
        Vec::from_iter(bundle.files.keys()),
        ["a.toml", "a2.toml", "b.toml", "rules.toml", "rules2.toml"]
    );
    let packed = WholeGame::open(bundle.first.as_ref(), None, &|path| bundle.read(path)).unwrap();
    assert_eq!(
        Vec::from_iter(packed.stages.iter().map(|it| it.rules.hero().unwrap().health)),
        [100, 7, 100]
    );
    assert!(packed.problems(vec![]).is_empty() && !format!("{bundle:?}").contains("deep"));
}

#[test]
fn a_game_with_a_problem_or_a_missing_level_is_not_exported() {
    for (text, words) in [
        (level("gone.toml", "win"), "gone.toml: not found"),
        (level("", "spawn dragon at 0,0;win"), "dragon"),
    ] {
        let message =
            export(&game(&[("a.toml", text)]), "a.html".as_ref()).unwrap_err().to_string();
        assert!(message.contains("not exported") && message.contains(words), "{message}");
    }
}

#[test]
fn a_title_or_a_message_stays_text() {
    let nasty = "</script></title><!--<script>alert(\"1\")</script>&amp; $& ё\u{2028}";
    let bundle = Bundle::of(
        &game(&[("a.toml", level("", &format!("say {}", nasty.replace(';', ""))))]).stages,
        &mut |_, _| String::new(),
    );
    let contents = page::Contents {
        title: nasty.into(),
        icon: None,
        bundle: &bundle,
        media: &Default::default(),
    };
    let page = page::fill(&page::fill(PAGE, &contents).unwrap(), &contents).unwrap();
    assert_eq!(page.matches('<').count(), PAGE.matches('<').count());
    let json = page.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    assert_eq!(Bundle::from_json(json), Ok(bundle));
}
