use super::*;
use crate::formats::rules_edit::rules_to_toml;

#[test]
fn ordinary_variations_give_the_same_rules() {
    let shouted =
        BUILTIN_RULES.replace("\"blade\"", "\"Blade\"").replace("speed = 13.0", "speed = 13");
    for text in variations(BUILTIN_RULES).into_iter().chain([shouted]) {
        assert_eq!(rules_from_toml(&text), Ok(builtin_rules()));
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let faults = [
        ("name = \"stomp\"", "name = \"Sweep\"", "duplicate name"),
        ("layer = \"shield\"", "layer = \"sheild\"", "unknown layer \"sheild\""),
        ("health = 36", "helth = 36", "unknown key `helth`"),
        ("length = 2.4", "length = -1.0", "length must be from 0.01 to 16"),
        ("speed = 6.5", "speed = nan", "not NaN"),
        (
            "active_ticks = 9",
            "active_ticks = 0",
            "attack \"haymaker\": active_ticks must be from 1",
        ),
        ("damage = 26", "damage = -26", "damage must be a whole number, 0 or more, not -26"),
        ("look = \"brute\"", "look = \"ogre\"", "\"ogre\" is not one of"),
    ];
    for (good, bad, words) in faults {
        let line = BUILTIN_RULES.lines().position(|line| line == good).unwrap() + 1;
        let result = rules_from_toml(&BUILTIN_RULES.replace(good, bad));
        assert_eq!(result.as_ref().unwrap_err().line(), Some(line), "{bad}");
        assert_refused(result, words);
    }
}

#[test]
fn changing_one_number_changes_one_line_and_keeps_its_comment() {
    let mut data = builtin_rules().data().clone();
    data.kinds[0].speed = 14.5;
    let text = rules_to_toml(&Rules::new(data).unwrap(), BUILTIN_RULES);
    assert_eq!(text, BUILTIN_RULES.replace("speed = 13.0", "speed = 14.5"));
}

#[test]
fn random_changes_in_the_inspector_read_back_and_keep_the_heading() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut data = builtin_rules().data().clone();
        let mut text = BUILTIN_RULES.to_owned();
        for round in 0..5 {
            let index = rng.u32(0..data.kinds.len() as u32) as usize;
            let name = format!("\"ŋ\" <{round}>");
            let brute = builtin_rules().kinds()[3].clone();
            let kind = &mut data.kinds[index];
            match rng.u8(0..7) {
                0 => kind.attacks.push(crate::rules::Attack { name, ..brute.attacks[0].clone() }),
                1 => {
                    kind.hit_boxes.push(crate::rules::HitBox { name, ..brute.hit_boxes[0].clone() })
                }
                2 => {
                    kind.attacks.pop();
                }
                3 => kind.hit_boxes.clear(),
                4 if index > 0 => kind.name = name,
                5 if index > 0 => {
                    data.kinds.remove(index);
                }
                _ => data.kinds.push(crate::rules::Kind { name, ..brute }),
            }
            let rules = Rules::new(data.clone()).unwrap();
            text = rules_to_toml(&rules, &text);
            assert!(rules_from_toml(&text) == Ok(rules), "seed {seed}:\n{text}");
            assert!(text.starts_with("# The built-in rules"));
        }
    }
}
