use super::*;
use crate::hex::Hex;

/// A trigger from its sentences, with `;` between those of a list.
pub(crate) fn trigger(when: &str, conditions: &str, actions: &str) -> Trigger {
    let list = |clause, text: &str| -> Vec<Sentence> {
        text.split_terminator(';').map(|it| parse_sentence(clause, it).unwrap()).collect()
    };
    Trigger {
        when: list(Clause::When, when).pop(),
        conditions: IfList(list(Clause::If, conditions)),
        actions: DoList(list(Clause::Do, actions)),
        ..Trigger::default()
    }
}

/// Makes sentences of any shape that the grammar has, out of the names that it is given.
pub(crate) struct RandomSentences<'a> {
    pub rng: fastrand::Rng,
    pub name: &'a dyn Fn(&mut fastrand::Rng, Role) -> String,
}

impl RandomSentences<'_> {
    fn name(&mut self, role: Role) -> String {
        (self.name)(&mut self.rng, role)
    }

    fn inner(&mut self, role: Role, depth: u32) -> Box<Selector> {
        Box::new(self.selector(role, depth - 1))
    }

    pub fn selector(&mut self, role: Role, depth: u32) -> Selector {
        use Role::{Place, Who};
        let shapes = if depth == 0 {
            8
        } else if role == Place {
            20
        } else {
            12
        };
        match self.rng.u8(0..shapes) {
            0 => Selector::Anyone,
            1 => Selector::It,
            2 => Selector::This,
            3 if role == Place => {
                Selector::Cell(Hex::new(self.rng.i32(-3..4), self.rng.i32(-3..4)))
            }
            3..8 => Selector::Named(self.name(role)),
            8 => Selector::In(self.inner(role, depth), self.inner(Place, depth)),
            9 => Selector::JoinedTo(self.inner(role, depth), self.inner(Place, depth)),
            10 => Selector::Nearest(self.inner(role, depth)),
            11 => Selector::Random(self.inner(role, depth)),
            12 | 13 => Selector::Within(Box::new(self.value(depth - 1)), self.inner(Place, depth)),
            14 => Selector::Beside(self.inner(Place, depth)),
            15 => Selector::AheadOf(self.inner(Who, depth)),
            16 => Selector::Behind(self.inner(Who, depth)),
            17 => Selector::Beyond(self.inner(Place, depth), self.inner(Place, depth)),
            18 => Selector::InLineWith(self.inner(Place, depth)),
            _ => Selector::Line(self.inner(Place, depth), self.inner(Place, depth)),
        }
    }

    fn counter(&mut self, depth: u32) -> CounterPhrase {
        let of = self.rng.bool().then(|| self.selector(Role::Who, depth));
        CounterPhrase { name: self.name(Role::Counter), of }
    }

    pub fn value(&mut self, depth: u32) -> ValuePhrase {
        let Some(less) = depth.checked_sub(1) else {
            return ValuePhrase::Number(self.rng.i64(0..4));
        };
        match self.rng.u8(0..9) {
            0 | 1 => ValuePhrase::Number(self.rng.i64(-2..6)),
            2 => ValuePhrase::Counter(self.counter(less)),
            3 => ValuePhrase::Count(self.selector(Role::Who, less)),
            4 => ValuePhrase::SizeOf(self.selector(Role::Place, less)),
            5 => ValuePhrase::Distance(
                self.selector(Role::Place, less),
                self.selector(Role::Place, less),
            ),
            6 => ValuePhrase::Random(self.value(less).into(), self.value(less).into()),
            7 => ValuePhrase::Negated(ValuePhrase::Counter(self.counter(less)).into()),
            _ => {
                let operator = Operator::ALL[usize::from(self.rng.u8(0..4))];
                ValuePhrase::Arithmetic(self.value(less).into(), operator, self.value(less).into())
            }
        }
    }

    fn amount(&mut self, depth: u32) -> Amount {
        match self.value(depth) {
            ValuePhrase::Number(_) => Amount::Fixed(self.rng.u8(1..4).into()),
            value => Amount::Computed(value),
        }
    }

    fn arg(&mut self, slot: Slot, depth: u32) -> Arg {
        match slot {
            Slot::Who => Arg::Selector(self.selector(Role::Who, depth)),
            Slot::Team => Arg::Selector(Selector::Named(self.name(Role::Team))),
            Slot::Place | Slot::FarPlace => Arg::Selector(self.selector(Role::Place, depth)),
            Slot::Value => Arg::Value(self.value(depth)),
            Slot::Counter => Arg::Counter(self.counter(depth)),
            Slot::Kind => Arg::Name(self.name(Role::Kind)),
            Slot::Terrain => Arg::Name(self.name(Role::Terrain)),
            Slot::Ability => Arg::Name(self.name(Role::Ability)),
            Slot::Abilities => Arg::Names(vec![self.name(Role::Ability), self.name(Role::Ability)]),
            Slot::Amount => Arg::Amount(self.amount(depth)),
            Slot::Time => {
                let unit = TimeUnit::ALL[usize::from(self.rng.bool())];
                Arg::Time(Time { amount: self.amount(depth), unit })
            }
            Slot::Comparison => Arg::Comparison(Comparison::ALL[usize::from(self.rng.u8(0..6))]),
            Slot::Condition => {
                Arg::Condition(Box::new(self.any(Clause::If, depth.saturating_sub(1))))
            }
            Slot::Text | Slot::Sound | Slot::File => {
                Arg::Text(format!("{},  </b> {{x}}", self.name(Role::Who)))
            }
        }
    }

    pub fn of_form(&mut self, form: Form, depth: u32) -> Sentence {
        let mut args = Vec::new();
        for part in form.parts() {
            match *part {
                Part::Word(_) => {}
                Part::Optional(..) if self.rng.bool() => args.push(Arg::Absent),
                Part::Slot(slot) | Part::Optional(_, slot) => args.push(self.arg(slot, depth)),
            }
        }
        Sentence::new(form, args)
    }

    pub fn any(&mut self, clause: Clause, depth: u32) -> Sentence {
        let nests = |form: &Form| form.slots().any(|slot| slot == Slot::Condition);
        let forms: Vec<Form> = clause.forms().filter(|form| depth > 0 || !nests(form)).collect();
        let form = forms[self.rng.u32(..forms.len() as u32) as usize];
        self.of_form(form, depth)
    }
}

#[test]
fn any_sentence_prints_as_a_text_that_reads_back_as_itself() {
    let names: Vec<&str> = "imp|Old Tom|it|count|health|of|in|to|at|for|is|after|chance|3|3,4|-|a=b|50%|\"|a \"b\"|Ёж|it's\
|random|nearest|within|beside|beyond|from|not|or|and|free|says|size|distance|turn|(|a+b|line|joined|seconds"
.split('|')
.collect();
    let name =
        |rng: &mut fastrand::Rng, _| names[rng.u32(..names.len() as u32) as usize].to_owned();
    let mut random = RandomSentences { rng: fastrand::Rng::with_seed(1), name: &name };
    let mut misread = Vec::new();
    for (round, &form) in (0..).zip(Form::ALL.iter().cycle().take(12_000)) {
        let sentence = random.of_form(form, round % 4);
        let text = sentence.to_string();
        if parse_sentence(form.clause(), &text) != Ok(sentence) {
            misread.push(text);
        }
    }
    misread.sort_by_key(String::len);
    assert!(misread.is_empty(), "{}: {misread:#?}", misread.len());
}

#[test]
fn what_is_past_a_limit_is_refused_with_the_limit() {
    let deep = format!("set n to {}1{}", "( ".repeat(500), " )".repeat(500));
    let long = format!("set n to 1{}", " + 1".repeat(100_000));
    for (typed, words) in
        [("reveal within 1000000 of anywhere", "1,000"), (&deep, "limit"), (&long, "limit")]
    {
        let message = parse_sentence(Clause::Do, typed).unwrap_err();
        assert!(message.contains(words), "{message}");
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
        assert_eq!(parse_sentence(clause, typed).unwrap().to_string(), tidy);
    }
}

#[test]
fn what_cannot_be_read_names_the_nearest_form() {
    for (clause, typed, words) in [
        (Clause::When, "hero entres pantry", "`WHO enters PLACE`"),
        (Clause::When, "hero enters the pantry", "double quotes"),
        (Clause::When, "imp die", "`WHO dies`"),
        (Clause::When, "after 10 secs", "`after N seconds`"),
        (Clause::When, "every 0 seconds", "above 0"),
        (Clause::When, "win", "belongs under `do`"),
        (Clause::If, "keys is 3", "`VALUE = VALUE`"),
        (Clause::When, "before imp hit", "`before WHO is hit`"),
        (Clause::Do, "push imp", "`push WHO from PLACE`"),
        (Clause::If, "chance 50", "`chance N%`"),
        (Clause::If, "chance 150%", "0% to 100%"),
        (Clause::Do, "spwan imp at stairs", "`spawn [N] KIND at PLACE [for TEAM]`"),
        (Clause::Do, "add 1 rats", "`add VALUE to COUNTER [for TIME]`"),
        (Clause::Do, "say", "`say TEXT`"),
        (Clause::Do, "move hero to 99999999,0", "`move WHO to PLACE`"),
    ] {
        let message = parse_sentence(clause, typed).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn half_a_sentence_says_what_may_follow() {
    let after = |text| continuations(Clause::Do, text);
    assert!(after("spawn imp at").contains(&Part::Slot(Slot::Place)));
    assert!(after("spawn imp at nearest").contains(&Part::Slot(Slot::Place)));
    assert!(after("spawn imp at 0,0").contains(&Part::Word("for")));
    assert!(after("set keys to count").contains(&Part::Slot(Slot::Who)));
    assert!(!after("spawn imp").contains(&Part::Word("for")));
}

#[test]
fn each_name_is_visited_in_its_role_in_texts_too() {
    let mut trigger = trigger("keys enters keys", "keys > count keys", "say {keys} keys {x + 1}");
    trigger.visit_names(&mut |role, name| {
        if role == Role::Counter && name == "keys" {
            *name = "old keys".into();
        }
    });
    assert_eq!(
        Vec::from_iter(trigger.sentences().into_iter().map(Sentence::to_string)),
        ["keys enters keys", "\"old keys\" > count keys", "say {old keys} keys {x + 1}"]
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
