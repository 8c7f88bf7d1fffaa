//! What a sentence could go on with, and what a new one starts as. Both offer only what exists.

use crate::hex::Hex;
use crate::rules::Vocabulary;
use crate::trigger::{
    Arg, Clause, Comparison, Form, Piece, Place, Role, Sentence, Slot, Value, Who, spelt,
};

/// The names that one trigger's sentences may use.
#[derive(Clone, Copy)]
pub(crate) struct Choices<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Whether the trigger belongs to a kind, so that there is a `this`.
    pub is_owned: bool,
}

impl Choices<'_> {
    pub fn whos(self, clause: Clause) -> impl Iterator<Item = Who> {
        let pronouns = [
            self.is_owned.then_some(Who::This),
            (clause != Clause::When).then_some(Who::It),
            Some(Who::Anyone),
        ];
        pronouns
            .into_iter()
            .flatten()
            .chain(self.vocabulary.names(Role::Who).map(|name| Who::Named(name.into())))
    }

    pub fn places(self, clause: Clause) -> impl Iterator<Item = Place> {
        let pronouns =
            [self.is_owned.then_some(Place::This), (clause != Clause::When).then_some(Place::It)];
        self.vocabulary
            .names(Role::Area)
            .map(|name| Place::Area(name.into()))
            .chain(pronouns.into_iter().flatten())
    }

    /// A sentence of some form, with what it can keep of an old one. `None` if it needs a counter
    /// or a kind, and there is none.
    pub fn fresh(self, form: Form, old: Option<&Sentence>) -> Option<Sentence> {
        let mut spare: Vec<(Slot, Arg)> =
            old.iter().flat_map(|old| old.form.slots().zip(old.args.clone())).collect();
        spare.retain(|(slot, arg)| *slot != Slot::Number && *arg != Arg::Absent);
        let args = form.pieces().into_iter().filter_map(|piece| match piece {
            Piece::Word(_) => None,
            Piece::Optional(..) => Some(Some(Arg::Absent)),
            Piece::Slot(slot) => Some(
                spare
                    .extract_if(.., |it| it.0 == slot)
                    .next()
                    .map(|it| it.1)
                    .or_else(|| self.usual(form, slot)),
            ),
        });
        Some(Sentence { form, args: args.collect::<Option<_>>()? })
    }

    fn usual(self, form: Form, slot: Slot) -> Option<Arg> {
        Some(match slot {
            Slot::Who if self.is_owned && !matches!(form, Form::Enters | Form::Leaves) => {
                Arg::Who(Who::This)
            }
            Slot::Who => Arg::Who(Who::Named("player".into())),
            Slot::Place => {
                Arg::Place(self.places(form.clause()).next().unwrap_or(Place::Cell(Hex::ZERO)))
            }
            Slot::Value => Arg::Value(Value::Number(1)),
            Slot::Number => Arg::Number(if form == Form::Chance { 50.0 } else { 3.0 }),
            Slot::Comparison => Arg::Comparison(Comparison::AtLeast),
            Slot::Text => Arg::Text("Hello!".into()),
            Slot::Sound => Arg::Text("pick-up".into()),
            Slot::File => Arg::Text("level2.toml".into()),
            Slot::Counter | Slot::Kind | Slot::Team | Slot::Terrain => {
                Arg::Name(self.vocabulary.names(Role::of(slot)?).next()?.into())
            }
        })
    }

    /// The words that could finish the last one typed, or follow it, and the text that they come after.
    pub fn completions(self, clause: Clause, typed: &str) -> (&str, Vec<String>) {
        let open_quote = typed.rfind('"').filter(|_| typed.matches('"').count() % 2 == 1);
        let (head, begun) = typed.split_at(
            open_quote.unwrap_or(typed.trim_end_matches(|it: char| !it.is_whitespace()).len()),
        );
        let fold = |word: &str| word.trim_start_matches('"').to_lowercase();
        let mut words: Vec<String> = Vec::new();
        for word in Sentence::continuations(clause, head)
            .into_iter()
            .flat_map(|piece| self.words_for(clause, piece))
        {
            if words.len() < 24 && fold(&word).starts_with(&fold(begun)) && !words.contains(&word) {
                words.push(word);
            }
        }
        (head, words)
    }

    fn words_for(self, clause: Clause, piece: Piece) -> Vec<String> {
        let names = |role: Role| self.vocabulary.names(role).map(spelt);
        match piece {
            Piece::Word(word) => vec![word.into()],
            Piece::Slot(slot) | Piece::Optional(_, slot) => match slot {
                Slot::Who => self.whos(clause).map(|who| who.to_string()).collect(),
                Slot::Place => self.places(clause).map(|place| place.to_string()).collect(),
                Slot::Value => {
                    names(Role::Counter).chain(["count".into(), "health of".into()]).collect()
                }
                Slot::Comparison => Comparison::ALL.map(|it| it.sign().into()).into(),
                Slot::Sound => crate::media::Tune::NAMED.map(|(name, _)| name.into()).into(),
                _ => Role::of(slot).into_iter().flat_map(names).collect(),
            },
        }
    }
}
