use super::*;
use crate::hex::Hex;

/// A trigger from its sentences, with `;` between those of a list.
pub(crate) fn trigger(when: &str, conditions: &str, actions: &str) -> Trigger {
    let list = |clause, text: &str| -> Vec<Sentence> {
        text.split_terminator(';').map(|it| Sentence::parse(clause, it).unwrap()).collect()
    };
    Trigger {
        when: list(Clause::When, when).pop(),
        conditions: list(Clause::If, conditions),
        actions: list(Clause::Do, actions),
        repeat: false,
    }
}

fn random_name(rng: &mut fastrand::Rng) -> String {
    let names = "imp|Old Tom|it|count|health|of|in|to|at|for|is|after|chance|3|3,4|-|a=b|50%|\"|a \"b\"|Ёж|it's";
    names.split('|').nth(rng.u8(0..22).into()).unwrap().into()
}

fn random_arg(rng: &mut fastrand::Rng, slot: Slot) -> Arg {
    let who = |rng: &mut fastrand::Rng| match rng.u8(0..8) {
        0 => Who::Anyone,
        1 => Who::It,
        2 => Who::This,
        _ => Who::Named(random_name(rng)),
    };
    let place = |rng: &mut fastrand::Rng| match rng.u8(0..6) {
        0 => Place::It,
        1 => Place::This,
        2 => Place::Cell(Hex::new(rng.i32(-99..99), rng.i32(-99..99))),
        _ => Place::Area(random_name(rng)),
    };
    match slot {
        Slot::Who => Arg::Who(who(rng)),
        Slot::Place => Arg::Place(place(rng)),
        Slot::Value => Arg::Value(match rng.u8(0..5) {
            0 => Value::Number(rng.i64(..)),
            1 => Value::Counter(random_name(rng)),
            2 => Value::Count(who(rng), None),
            3 => Value::Count(who(rng), Some(place(rng))),
            _ => Value::Health(who(rng)),
        }),
        Slot::Number => Arg::Number(rng.u8(1..4).into()),
        Slot::Comparison => Arg::Comparison(Comparison::ALL[usize::from(rng.u8(0..6))]),
        Slot::Text | Slot::Sound | Slot::File => {
            Arg::Text(format!("{},  </b> {{x}}", random_name(rng)))
        }
        _ => Arg::Name(random_name(rng)),
    }
}

#[test]
fn any_sentence_prints_as_a_text_that_reads_back_as_itself() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &form in Form::ALL.iter().cycle().take(9000) {
        let args = form.pieces().into_iter().filter_map(|piece| match piece {
            Piece::Word(_) => None,
            Piece::Optional(..) if rng.bool() => Some(Arg::Absent),
            Piece::Slot(slot) | Piece::Optional(_, slot) => Some(random_arg(&mut rng, slot)),
        });
        let sentence = Sentence { form, args: args.collect() };
        assert_eq!(Sentence::parse(form.clause(), &sentence.to_string()), Ok(sentence));
    }
}

#[test]
fn letter_case_spacing_and_plurals_do_not_count() {
    for (clause, typed, tidy) in [
        (Clause::When, "  hero   ENTERS 3 , -2 ", "hero enters 3,-2"),
        (Clause::When, "After 1 Seconds", "after 1 second"),
        (Clause::When, "every 2 turn", "every 2 turns"),
        (Clause::When, "every 0.5 seconds", "every 0.5 seconds"),
        (Clause::If, "keys>=1", "keys >= 1"),
        (Clause::If, "COUNT \" old  tom \" IN this==-1", "count \"old tom\" in this = -1"),
        (Clause::If, "chance 12.5 %", "chance 12.5%"),
        (Clause::Do, "SAY  It's \"9, or  10 ", "say It's \"9, or  10"),
        (Clause::Do, "go  to \"the crypt.toml\"", "go to the crypt.toml"),
    ] {
        assert_eq!(Sentence::parse(clause, typed).unwrap().to_string(), tidy);
    }
}

#[test]
fn what_cannot_be_read_names_the_nearest_form() {
    for (clause, typed, words) in [
        (Clause::When, "hero entres pantry", "`WHO enters PLACE`"),
        (Clause::When, "hero enters the pantry", "double quotes"),
        (Clause::When, "imp die", "`WHO dies`"),
        (Clause::When, "after ten seconds", "`after N seconds`"),
        (Clause::When, "every 0 seconds", "above 0"),
        (Clause::When, "win", "belongs under `do`"),
        (Clause::If, "keys is 3", "`VALUE = VALUE`"),
        (Clause::If, "chance 50", "`chance N%`"),
        (Clause::If, "chance 150%", "0% to 100%"),
        (Clause::Do, "spwan imp at stairs", "`spawn [N] KIND at PLACE [for TEAM]`"),
        (Clause::Do, "add 1 rats", "`add VALUE to COUNTER`"),
        (Clause::Do, "say", "`say TEXT`"),
        (Clause::Do, "move hero to 99999999,0", "`move WHO to PLACE`"),
    ] {
        let message = Sentence::parse(clause, typed).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn half_a_sentence_says_what_may_follow() {
    let after = |text| Sentence::continuations(Clause::Do, text);
    assert_eq!(after("spawn imp at"), [Piece::Slot(Slot::Place)]);
    assert_eq!(after("spawn imp at 0,0"), [Piece::Word("for")]);
    assert_eq!(after("set keys to count"), [Piece::Slot(Slot::Who)]);
    assert_eq!(after("").len(), Clause::Do.forms().count());
}

#[test]
fn a_rename_reaches_only_names_in_its_role() {
    let mut trigger = trigger("keys enters keys", "keys > count keys", "say {Keys} keys {x}");
    trigger.sentences_mut().for_each(|it| it.rename(&[Role::Counter], "KEYS", "old keys"));
    assert_eq!(
        Vec::from_iter(trigger.sentences().map(Sentence::to_string)),
        ["keys enters keys", "\"old keys\" > count keys", "say {old keys} keys {x}"]
    );
}

#[test]
fn the_manual_lists_every_form_and_no_other() {
    let manual = include_str!("../../docs/triggers.md");
    let rows = manual.lines().filter_map(|line| {
        let mut cells = line.strip_prefix("| ")?.split(" | ");
        Some((cells.next()?, cells.next()?.strip_prefix('`')?.strip_suffix('`')?))
    });
    let listed = rows.filter(|(clause, _)| Clause::ALL.iter().any(|it| it.key() == *clause));
    let forms = Form::ALL.iter().map(|form| (form.clause().key(), form.pattern()));
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(forms));
}
