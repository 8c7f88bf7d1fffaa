//! What format 2 adds.

use super::*;
use crate::formats::script::{self, Order};
use crate::formats::templates::Template;

const SAMPLE: &str = include_str!("../../../tests/samples/level-2.toml");

#[test]
fn each_templates_levels_save_to_the_same_bytes_and_take_ordinary_variations() {
    let files = Template::all()
        .flat_map(Template::files)
        .map(|it| it.1)
        .filter(|text| text.contains("\nrows = "));
    for text in files.chain([SAMPLE]).map(|text| text.replace("\r\n", "\n")) {
        let level = level_from_toml(&text).unwrap();
        assert_eq!(comments_in(&text) + &level_to_toml(&level), text);
        for it in &variations(&text) {
            assert_eq!(level_from_toml(it).as_ref(), Ok(&level));
        }
    }
}

#[test]
fn painting_one_cell_of_an_area_changes_one_line() {
    let mut level = level_from_toml(SAMPLE).unwrap();
    std::sync::Arc::make_mut(&mut level.story_mut().areas[0].cells).extend(Hex::ZERO.within(9));
    let before = level_to_toml(&level);
    std::sync::Arc::make_mut(&mut level.story_mut().areas[0].cells).remove(&Hex::new(-2, 3));
    assert_eq!(
        level_to_toml(&level).lines().filter(|line| !before.lines().any(|it| it == *line)).count(),
        1
    );
}

#[test]
fn each_fault_is_named_with_its_line_in_a_designers_words() {
    for (good, bad, words) in [
        ("hero enters pantry", "hero entres pantry", "the nearest form is `WHO enters PLACE`"),
        ("add 1 to rats", "add 1 rats", "`add VALUE to COUNTER [for TIME]`"),
        ("format = 2", "format = \"2\"", "with no quotes"),
        ("\"turns\"", "\"turn\"", "not one of"),
        ("cover_percent = 30", "cover_percent = 130", "100"),
        ("fog = true", "fog = 1", "true or false"),
    ] {
        let line = SAMPLE.lines().position(|line| line.contains(good)).unwrap() + 1;
        let result = level_from_toml(&SAMPLE.replace(good, bad));
        assert_eq!(result.as_ref().unwrap_err().line(), Some(line), "{bad}");
        assert_refused(result, words);
    }
    assert_refused(level_from_toml(&SAMPLE.replace("format = 2", "format = 1")), "format = 2");
    assert_refused(level_from_toml(BUILTIN_RULES), "this is a rules file, not a level");
}

#[test]
fn a_rule_that_goes_back_to_its_default_keeps_its_comment() {
    let text = BUILTIN_RULES.replace(
        "steadfast = true\nlook = \"brute\"",
        "# Heavy.\nsteadfast = true # Very.\nlook = \"brute\"",
    );
    let mut data = builtin_rules().data().clone();
    data.kinds[3].steadfast = false;
    let saved = rules_edit::rules_to_toml(&Rules::new(data).unwrap(), &text);
    assert!(
        saved.contains("# Heavy.")
            && saved.contains("# Very.")
            && !rules_from_toml(&saved).unwrap().kinds()[3].steadfast
    );
}

#[test]
fn a_script_takes_ordinary_variations_and_names_the_nearest_order() {
    let text = "GO 1 , -2 # there\n\tbuild \"big tower\" 0,0\nwait 1.5\nEnd\n";
    let orders = [
        Order::Go(Hex::new(1, -2)),
        Order::Build("big tower".into(), Hex::ZERO),
        Order::Wait(1.5),
        Order::End,
    ];
    for text in variations(text) {
        assert_eq!(
            Vec::from_iter(script::parse(&text).unwrap().into_iter().map(|it| it.1)),
            orders
        );
    }
    assert_refused(
        script::parse("end\n\natack 1,1"),
        "line 3: cannot read \"atack 1,1\": the nearest order is `attack Q,R`",
    );
}

#[test]
fn queries_read_as_a_spreadsheet_saves_them() {
    for text in [
        "0\t0\t-3\t2",
        "from q;from r;to q;to r\n0;0;-3;2",
        "\"from\",\"to\"\r\n\"0,0\",\"-3,2\"",
        "q,r,q,r\n0,0,-3,2\n,,,",
    ] {
        assert_eq!(queries::parse(text), Ok(vec![(Hex::ZERO, Hex::new(-3, 2))]), "{text}");
    }
    assert_eq!(queries::parse("0,0 1,1\r0,0 2,2").unwrap().len(), 2);
    assert_eq!(script::parse("# Old Mac\rend").unwrap(), [(2, Order::End)]);
    assert_refused(queries::parse("r2,q2,r1,q1\n1,2,0,0"), "in the order");
    assert_refused(queries::parse("0,0,2,(1)"), "may be a negative number");
    assert_refused(
        queries::parse("0,0,1,1\n#N/A,#N/A,1,1"),
        "line 2: #N/A is a spreadsheet's error",
    );
}

#[test]
fn a_map_of_countless_empty_chunks_is_refused() {
    let chunks = [r#"{"x":0,"y":0,"width":4096,"height":4096,"data":""}"#; 9].join(",");
    let map = format!(
        r#"{{"orientation":"hexagonal","staggeraxis":"x","staggerindex":"odd","tilewidth":64,"tileheight":56,"hexsidelength":32,
        "width":1,"height":1,"infinite":true,"tilesets":[],"layers":[{{"type":"tilelayer","name":"a","encoding":"base64","chunks":[{chunks}]}}]}}"#
    );
    assert_refused(level_from_text("a.tmj".as_ref(), &map, None), "empty or not");
}
