//! Guesses which form was meant by a sentence that cannot be read.

use super::forms::{Clause, Form, Part, Slot};
use super::words::Word;

/// Only this many words at the start are compared with a form's own.
const WORDS_COMPARED: usize = 12;
/// A form's first word counts for as much as a later word of twelve letters.
const VERB_WEIGHT: f64 = 6.0;
/// How like a comparison any `if` is taken to be, so that it is the guess when no other is good.
const COMPARISON_LIKENESS: f64 = 0.7;

/// Of forms that are equally near, the first.
pub(super) fn nearest_form(clause: Clause, words: &[Word]) -> Form {
    let has_comparison = words.iter().any(|word| word.text.starts_with(['=', '<', '>']));
    if clause == Clause::If && has_comparison {
        return Form::Compare;
    }
    let mut nearest = (Form::Start, f64::MIN);
    for form in clause.forms() {
        let likeness = likeness(form, words);
        if likeness > nearest.1 + 0.001 {
            nearest = (form, likeness);
        }
    }
    nearest.0
}

/// From 0 to 1: how well the form's own words are matched by any of the written ones.
fn likeness(form: Form, words: &[Word]) -> f64 {
    // A number after `is` shows that a comparison was meant, as in `keys is 3`.
    let ends_in_number = words.last().is_some_and(|word| word.text.parse::<i64>().is_ok());
    if ends_in_number && form.clause() == Clause::If && form.since_format() > 2 {
        return 0.0;
    }
    let mut total = 0.0;
    let mut total_weight = 0.0;
    for (index, part) in form.parts().iter().enumerate() {
        let (likeness, weight) = match *part {
            Part::Word(verb) if index == 0 => (closest(verb, words, 1), VERB_WEIGHT),
            Part::Word(word) => (closest(word, words, WORDS_COMPARED), word.len() as f64 / 2.0),
            Part::Slot(Slot::Comparison) => (COMPARISON_LIKENESS, 1.0),
            Part::Slot(_) | Part::Optional(..) => continue,
        };
        total += likeness * weight;
        total_weight += weight;
    }
    total / total_weight
}

fn closest(keyword: &str, words: &[Word], word_count: usize) -> f64 {
    let mut closest: f64 = 0.0;
    for word in words.iter().take(word_count) {
        closest = closest.max(strsim::jaro(keyword, &word.text.to_lowercase()));
    }
    closest
}
