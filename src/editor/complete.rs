//! What a sentence could go on with, and what a new one starts as. Both offer only what exists.

use crate::hex::Hex;
use crate::logic::Vocabulary;
use crate::media::Tune;
use crate::trigger::{
    Amount, Arg, Clause, Comparison, CounterPhrase, Form, Part, Role, Selector, Sentence, Slot,
    Time, TimeUnit, ValuePhrase, continuations, spelt,
};

const MAX_COMPLETIONS: usize = 32;

/// The names that the sentences of one trigger or action may use.
#[derive(Clone, Copy)]
pub(crate) struct Choices<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The files of the game's other levels.
    pub levels: &'a [String],
    /// Whether it belongs to a kind, so that there is a `this`.
    pub has_this: bool,
    pub has_it: bool,
    pub has_target: bool,
    /// Whether it is under `before`, so that there is a `damage`.
    pub has_damage: bool,
}

impl Choices<'_> {
    /// The single words that can stand for a WHO, a PLACE or a TEAM: the pronouns, and then the names.
    pub fn selectors(self, role: Role, clause: Clause) -> Vec<Selector> {
        let mut all = Vec::new();
        all.extend(self.has_this.then_some(Selector::This));
        all.extend((self.has_it && clause != Clause::When).then_some(Selector::It));
        all.extend((role == Role::Who).then_some(Selector::Anyone));
        all.extend(self.names(role).iter().map(|name| Selector::named(name)));
        all
    }

    /// The designer's own, and then the built-in words that mean something here.
    pub fn names(self, role: Role) -> Vec<String> {
        let mut names: Vec<String> = self.vocabulary.names(role).map(String::from).collect();
        for word in Vocabulary::built_in_words(role) {
            let is_out_of_place =
                (word == "target" && !self.has_target) || (word == "damage" && !self.has_damage);
            if !is_out_of_place && self.vocabulary.meaning(role, word).is_none() {
                names.push(word.into());
            }
        }
        names
    }

    /// Whether a form can stand here at all.
    pub fn allows(self, form: Form) -> bool {
        form != Form::Cancel || self.has_damage
    }

    /// A sentence of some form, with what it can keep of an old one. `None` if it needs a name, and
    /// there is none of that sort.
    pub fn fresh(self, form: Form, old: Option<&Sentence>) -> Option<Sentence> {
        let mut spare: Vec<(Slot, Arg)> =
            old.iter().flat_map(|old| old.form.slots().zip(old.args.to_vec())).collect();
        spare.retain(|(slot, arg)| *slot != Slot::Amount && *arg != Arg::Absent);
        if let Some(old) = old.filter(|old| old.form.clause() == Clause::If) {
            spare.push((Slot::Condition, Arg::Condition(Box::new(old.clone()))));
        }
        let mut args = Vec::new();
        for part in form.parts() {
            match *part {
                Part::Word(_) => {}
                Part::Optional(..) => args.push(Arg::Absent),
                Part::Slot(slot) => {
                    let kept = spare
                        .iter()
                        .position(|(own, _)| *own == slot)
                        .map(|index| spare.remove(index).1);
                    args.push(kept.or_else(|| self.usual(form, slot))?);
                }
            }
        }
        Some(Sentence::new(form, args))
    }

    /// What a slot starts as.
    pub fn usual(self, form: Form, slot: Slot) -> Option<Arg> {
        let first_name = |role: Role| self.names(role).into_iter().next();
        Some(match slot {
            Slot::Who => Arg::Selector(self.usual_who(form)),
            Slot::Place => Arg::Selector(self.usual_place(form.clause())),
            Slot::FarPlace => Arg::Selector(Selector::named("start")),
            Slot::Team => Arg::Selector(Selector::named(&first_name(Role::Team)?)),
            Slot::Value => Arg::Value(ValuePhrase::Number(1)),
            Slot::Counter => {
                let own = self.vocabulary.names(Role::Counter).next().map(CounterPhrase::named);
                Arg::Counter(own.unwrap_or(CounterPhrase {
                    name: "health".into(),
                    of: Some(self.usual_who(form)),
                }))
            }
            Slot::Kind => Arg::Name(first_name(Role::Kind)?),
            Slot::Terrain => Arg::Name(first_name(Role::Terrain)?),
            Slot::Ability => Arg::Name(first_name(Role::Ability)?),
            Slot::Abilities => Arg::Names(vec![first_name(Role::Ability)?]),
            Slot::Amount => {
                Arg::Amount(Amount::Fixed(if form == Form::Chance { 50.0 } else { 3.0 }))
            }
            Slot::Time => Arg::Time(Time { amount: Amount::Fixed(2.0), unit: TimeUnit::Turns }),
            Slot::Comparison => Arg::Comparison(Comparison::AtLeast),
            Slot::Condition => Arg::Condition(Box::new(self.fresh(Form::Compare, None)?)),
            Slot::Text => Arg::Text("Hello!".into()),
            Slot::Sound => Arg::Text("pick-up".into()),
            Slot::File => {
                Arg::Text(self.levels.first().map_or("level2.toml", String::as_str).into())
            }
        })
    }

    pub fn usual_who(self, form: Form) -> Selector {
        match form {
            _ if self.has_target && form.clause() == Clause::Do => Selector::named("target"),
            Form::Enters | Form::Leaves => Selector::named("player"),
            _ if self.has_this => Selector::This,
            _ => Selector::named("player"),
        }
    }

    pub fn usual_place(self, clause: Clause) -> Selector {
        if self.has_target {
            return Selector::named("target");
        }
        self.selectors(Role::Place, clause).into_iter().next().unwrap_or(Selector::Cell(Hex::ZERO))
    }

    /// The words that could finish the last one typed, or follow it, and the text that they come after.
    pub fn completions(self, clause: Clause, typed: &str) -> (&str, Vec<String>) {
        self.completions_after(clause, "", typed)
    }

    /// The same for a phrase that stands alone, such as an action's target.
    pub fn completions_of_phrase(self, slot: Slot, typed: &str) -> (&str, Vec<String>) {
        let lead_in = match slot {
            Slot::Who => "remove ",
            Slot::Value => "heal anyone by ",
            _ => "reveal ",
        };
        self.completions_after(Clause::Do, lead_in, typed)
    }

    fn completions_after<'t>(
        self,
        clause: Clause,
        lead_in: &str,
        typed: &'t str,
    ) -> (&'t str, Vec<String>) {
        let open_quote = typed.rfind('"').filter(|_| typed.matches('"').count() % 2 == 1);
        let word_start =
            typed.trim_end_matches(|letter: char| !letter.is_whitespace() && letter != '(').len();
        let (head, begun) = typed.split_at(open_quote.unwrap_or(word_start));
        let folded = |word: &str| word.trim_start_matches('"').to_lowercase();
        let mut words: Vec<String> = Vec::new();
        for part in continuations(clause, &format!("{lead_in}{head}")) {
            for word in self.words_for(clause, part) {
                if words.len() < MAX_COMPLETIONS
                    && folded(&word).starts_with(&folded(begun))
                    && !words.contains(&word)
                {
                    words.push(word);
                }
            }
        }
        (head, words)
    }

    fn words_for(self, clause: Clause, part: Part) -> Vec<String> {
        let names = |role: Role| self.names(role).iter().map(|name| spelt(name)).collect();
        let selectors =
            |role: Role| self.selectors(role, clause).iter().map(Selector::to_string).collect();
        let slot = match part {
            Part::Word(word) => return vec![word.into()],
            Part::Slot(slot) | Part::Optional(_, slot) => slot,
        };
        match slot {
            Slot::Who => selectors(Role::Who),
            Slot::Place => selectors(Role::Place),
            Slot::Team => selectors(Role::Team),
            Slot::Value | Slot::Counter => names(Role::Counter),
            Slot::Kind => names(Role::Kind),
            Slot::Terrain => names(Role::Terrain),
            Slot::Ability | Slot::Abilities => names(Role::Ability),
            Slot::Comparison => Comparison::ALL.map(|comparison| comparison.sign().into()).into(),
            Slot::Sound => Tune::NAMED.map(|(name, _)| name.into()).into(),
            Slot::FarPlace | Slot::Amount | Slot::Time | Slot::Condition | Slot::Text => Vec::new(),
            Slot::File => self.levels.to_vec(),
        }
    }
}
