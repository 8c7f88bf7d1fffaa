//! Reads a sentence by trying each form in turn.

use super::forms::{Clause, Form, Piece, Slot};
use super::sentence::{Arg, Comparison, Place, Sentence, Value, Who};
use super::words::{self, Word};

const MAX_LETTERS: usize = 4000;

impl Sentence {
    /// The error names the nearest form that is valid.
    pub fn parse(clause: Clause, text: &str) -> Result<Self, String> {
        if text.chars().nth(MAX_LETTERS).is_some() {
            return Err("a sentence is past the limit of 4,000 letters".into());
        }
        let reader = Reader { text, words: words::split(text) };
        let Some(sentence) = reader.sentence(clause) else {
            return Err(format!("cannot read {:?}: {}", text.trim(), reader.advice(clause)));
        };
        let objection = sentence.args.iter().find_map(|arg| match arg {
            Arg::Number(number) => sentence.form.objection_to(*number),
            _ => None,
        });
        match objection {
            Some(objection) => Err(format!(
                "in {:?}, {objection}; the form is `{}`",
                text.trim(),
                sentence.form.pattern()
            )),
            None => Ok(sentence),
        }
    }

    /// What could come next after some whole words, in any of a clause's forms.
    pub fn continuations(clause: Clause, text: &str) -> Vec<Piece> {
        let reader = Reader { text, words: words::split(text) };
        let mut wanted = Vec::new();
        for form in clause.forms() {
            reader.fit(&form.pieces(), 0, &mut |piece| {
                if !wanted.contains(&piece) {
                    wanted.push(piece);
                }
            });
        }
        wanted
    }
}

struct Reader<'a> {
    text: &'a str,
    words: Vec<Word>,
}

impl Reader<'_> {
    fn sentence(&self, clause: Clause) -> Option<Sentence> {
        let read =
            |form: Form| Some(Sentence { form, args: self.fit(&form.pieces(), 0, &mut drop)? });
        clause.forms().find_map(read)
    }

    /// Matches pieces to all the words from `at`. `wanted` hears of a piece that the words ran out at.
    fn fit(&self, pieces: &[Piece], at: usize, wanted: &mut dyn FnMut(Piece)) -> Option<Vec<Arg>> {
        let Some((&piece, rest)) = pieces.split_first() else {
            return (at == self.words.len()).then(Vec::new);
        };
        let readings = match piece {
            Piece::Word(word) => {
                let has_word = self.has(at, word, wanted);
                return self.fit(rest, has_word.then_some(at + 1)?, wanted);
            }
            Piece::Slot(slot) => self.readings(slot, at, wanted),
            Piece::Optional(word, slot) => {
                let mut readings = match word {
                    Some(word) if self.has(at, word, wanted) => self.readings(slot, at + 1, wanted),
                    Some(_) => Vec::new(),
                    None => self.readings(slot, at, wanted),
                };
                readings.push((Arg::Absent, at));
                readings
            }
        };
        readings.into_iter().find_map(|(arg, next)| {
            Some(std::iter::once(arg).chain(self.fit(rest, next, wanted)?).collect())
        })
    }

    fn has(&self, at: usize, keyword: &'static str, wanted: &mut dyn FnMut(Piece)) -> bool {
        let Some(word) = self.words.get(at) else {
            wanted(Piece::Word(keyword));
            return false;
        };
        let singular =
            matches!(keyword, "seconds" | "turns").then(|| &keyword[..keyword.len() - 1]);
        word.is(keyword) || singular.is_some_and(|singular| word.is(singular))
    }

    /// Each way to fill a slot from `at`, with the place of the word after.
    fn readings(&self, slot: Slot, at: usize, wanted: &mut dyn FnMut(Piece)) -> Vec<(Arg, usize)> {
        let Some(word) = self.words.get(at) else {
            wanted(Piece::Slot(slot));
            return Vec::new();
        };
        let bare = Some(word.text.as_str()).filter(|_| !word.is_quoted);
        let arg = match slot {
            Slot::Value => return self.values(at, wanted),
            Slot::Text | Slot::Sound | Slot::File => {
                let rest = self.text[self.words[at - 1].end..].trim();
                let unquoted = rest.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
                let is_plain = |it: &&str| !it.is_empty() && !it.contains('"') && it.trim() == *it;
                let text = unquoted.filter(is_plain).filter(|_| slot != Slot::Text).unwrap_or(rest);
                return vec![(Arg::Text(text.to_owned()), self.words.len())];
            }
            Slot::Who => who(word).map(Arg::Who),
            Slot::Place => place(word).map(Arg::Place),
            Slot::Number if word.is_name() => None,
            Slot::Number => bare.and_then(|text| text.parse().ok()).map(Arg::Number),
            Slot::Comparison => {
                let sign = bare.map(|sign| if sign == "==" { "=" } else { sign });
                Comparison::ALL.into_iter().find(|it| Some(it.sign()) == sign).map(Arg::Comparison)
            }
            Slot::Counter | Slot::Kind | Slot::Team | Slot::Terrain => name(word).map(Arg::Name),
        };
        Vec::from_iter(arg.map(|arg| (arg, at + 1)))
    }

    /// The longest first. A counter may be called `count` or `health`, so there can be several.
    fn values(&self, at: usize, wanted: &mut dyn FnMut(Piece)) -> Vec<(Arg, usize)> {
        let (word, mut values) = (&self.words[at], Vec::new());
        let who_at = |at: usize, wanted: &mut dyn FnMut(Piece)| {
            if let Some((Arg::Who(who), _)) = self.readings(Slot::Who, at, wanted).pop() {
                Some(who)
            } else {
                None
            }
        };
        if word.is("count")
            && let Some(who) = who_at(at + 1, wanted)
        {
            if self.has(at + 2, "in", wanted)
                && let Some((Arg::Place(place), next)) =
                    self.readings(Slot::Place, at + 3, wanted).pop()
            {
                values.push((Value::Count(who.clone(), Some(place)), next));
            }
            values.push((Value::Count(who, None), at + 2));
        } else if word.is("health") && self.has(at + 1, "of", wanted) {
            values.extend(who_at(at + 2, wanted).map(|who| (Value::Health(who), at + 3)));
        }
        let number = || word.text.parse().ok().map(Value::Number);
        values.extend(name(word).map(Value::Counter).or_else(number).map(|it| (it, at + 1)));
        values.into_iter().map(|(value, next)| (Arg::Value(value), next)).collect()
    }

    fn advice(&self, clause: Clause) -> String {
        let nearest = clause.forms().min_by_key(|&form| std::cmp::Reverse(self.likeness(form)));
        let nearest = nearest.map_or("", Form::pattern);
        let mut advice = format!("the nearest form is `{nearest}`");
        if let Some(other) = Clause::ALL.into_iter().find(|&other| self.sentence(other).is_some()) {
            advice += &format!(", and this one belongs under `{}`", other.key());
        } else if clause != Clause::If && self.words.len() > nearest.split(' ').count() {
            advice += ", and a name with spaces goes in double quotes";
        }
        advice
    }

    /// How well a form's own words are matched by any of these, with most weight on its verb.
    fn likeness(&self, form: Form) -> i64 {
        let closest = |keyword: &str, words: usize| {
            let words = self.words.iter().take(words).map(|word| word.text.to_lowercase());
            words.map(|word| strsim::jaro(keyword, &word)).fold(0.0, f64::max)
        };
        let (mut total, mut weights) = (0.0, 0.0);
        for (index, piece) in form.pieces().into_iter().enumerate() {
            let (likeness, weight) = match piece {
                Piece::Word(verb) if index == 0 => (closest(verb, 1), 6.0),
                Piece::Word(word) => (closest(word, 12), word.len() as f64 / 2.0),
                // Any `if` that is not much like `chance` is taken for a comparison.
                Piece::Slot(Slot::Comparison) => (0.7, 1.0),
                _ => continue,
            };
            (total, weights) = (total + likeness * weight, weights + weight);
        }
        (1000.0 * total / weights) as i64
    }
}

fn name(word: &Word) -> Option<String> {
    word.is_name().then(|| word.text.clone())
}

fn who(word: &Word) -> Option<Who> {
    let pronouns = [("anyone", Who::Anyone), ("it", Who::It), ("this", Who::This)];
    let pronoun = pronouns.into_iter().find(|(text, _)| word.is(text));
    pronoun.map(|(_, who)| who).or_else(|| name(word).map(Who::Named))
}

fn place(word: &Word) -> Option<Place> {
    match name(word) {
        _ if word.is("it") => Some(Place::It),
        _ if word.is("this") => Some(Place::This),
        Some(area) => Some(Place::Area(area)),
        None => word.text.parse().ok().map(Place::Cell),
    }
}
