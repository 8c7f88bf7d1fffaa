//! Cuts a sentence into words.
//!
//! Format 2 had no sums, so a name there may hold any of `( ) + - * /`. Format 3 needs those as
//! signs. [`Signs`] says which way a sentence is cut.

use super::names;

const COMPARISON_SIGNS: &str = "=!<>";
const ARITHMETIC_SIGNS: &str = "()+-*/";

#[derive(Debug)]
pub(super) struct Word {
    pub text: String,
    pub is_quoted: bool,
    /// Whether it is one of `( ) + - * /`, and was cut out as a sign.
    pub is_sign: bool,
    /// Where the next word's search begins, in bytes.
    pub end: usize,
}

/// What `( ) + - * /` mean inside a word.
#[derive(Clone, Copy)]
pub(super) enum Signs<'a> {
    /// They are letters, as in format 2.
    AsLetters,
    /// They are signs, but for a hyphen inside a name.
    Apart,
    /// They are signs in each word that is not a name, as this function judges.
    UnlessInName(&'a dyn Fn(&str) -> bool),
}

impl Word {
    pub fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    /// A sign, a cell or a number is not a name unless it is in quotes.
    pub fn is_name(&self) -> bool {
        if self.text.is_empty() || self.is_sign {
            return false;
        }
        self.is_quoted || !(looks_like_number(&self.text) || self.text.contains(is_mark))
    }
}

fn looks_like_number(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || "+-.".contains(letter))
}

/// Whether a letter ends a word in every format.
fn is_mark(letter: char) -> bool {
    COMPARISON_SIGNS.contains(letter) || "%,\"".contains(letter)
}

fn is_arithmetic_sign(letter: char) -> bool {
    ARITHMETIC_SIGNS.contains(letter)
}

/// A cell is one word however it is spaced. In quotes, a doubled quote stands for one.
pub(super) fn split(sentence: &str, signs: Signs<'_>) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut rest = sentence.trim_start();
    while !rest.is_empty() {
        let length = word_length(rest, signs);
        let end = sentence.len() - rest.len() + length;
        let written = &rest[..length];
        if length > 1 && written.starts_with('"') {
            let text = names::tidy(&written[1..length - 1].replace("\"\"", "\""));
            match signs {
                Signs::UnlessInName(is_name) if !is_name(&text) => {
                    push_sum(&mut words, &text, end, is_name);
                }
                _ => words.push(Word { text, is_quoted: true, is_sign: false, end }),
            }
        } else {
            let text: String = written.split_whitespace().collect();
            let is_sign = !matches!(signs, Signs::AsLetters)
                && text.len() == 1
                && text.starts_with(is_arithmetic_sign);
            match signs {
                Signs::UnlessInName(is_name) if !is_name(&text) && !text.contains(',') => {
                    push_sum(&mut words, &text, end, is_name);
                }
                _ => words.push(Word { text, is_quoted: false, is_sign, end }),
            }
        }
        rest = rest[length..].trim_start();
    }
    words
}

/// The bytes of the word that a text begins with.
fn word_length(text: &str, signs: Signs<'_>) -> usize {
    let run_length =
        |is_part: fn(char) -> bool| text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    if text.starts_with('"') {
        return quoted_length(text).unwrap_or(1);
    }
    if text.starts_with(['%', ',']) {
        return 1;
    }
    if text.starts_with(|letter| COMPARISON_SIGNS.contains(letter)) {
        return run_length(|letter| COMPARISON_SIGNS.contains(letter));
    }
    if let Some(length) = cell_length(text) {
        return length;
    }
    let whole = &text[..run_length(|letter| !letter.is_whitespace() && !is_mark(letter))];
    match signs {
        Signs::AsLetters => whole.len(),
        Signs::UnlessInName(is_name) if is_name(whole) => whole.len(),
        Signs::Apart | Signs::UnlessInName(_) => length_before_sign(whole),
    }
}

/// A hyphen stays in a name such as `old-key`, but ends a number.
fn length_before_sign(word: &str) -> usize {
    if word.starts_with(is_arithmetic_sign) {
        return 1;
    }
    for (index, letter) in word.char_indices() {
        let is_hyphen = letter == '-'
            && !looks_like_number(&word[..index])
            && word[index + 1..].starts_with(|next| !is_arithmetic_sign(next));
        if is_arithmetic_sign(letter) && !is_hyphen {
            return index;
        }
    }
    word.len()
}

/// Cuts a word such as `old-key-1` into the longest names that it has, and signs.
fn push_sum(words: &mut Vec<Word>, text: &str, end: usize, is_name: &dyn Fn(&str) -> bool) {
    let mut rest = text;
    while !rest.is_empty() {
        let mut stops: Vec<usize> = rest.match_indices(is_arithmetic_sign).map(|it| it.0).collect();
        stops.push(rest.len());
        let longest_name = stops.iter().copied().rfind(|&stop| is_name(&rest[..stop]));
        let length = longest_name.unwrap_or(stops[0]).max(1);
        let is_sign = longest_name.is_none() && stops[0] == 0;
        let is_quoted = rest[..length].contains(' ');
        words.push(Word { text: rest[..length].to_owned(), is_quoted, is_sign, end });
        rest = &rest[length..];
    }
}

/// The bytes of a cell such as `3 , -1` at the start of a text, if there is one.
fn cell_length(text: &str) -> Option<usize> {
    let after_q = after_integer(text)?;
    let after_comma = after_q.trim_start().strip_prefix(',')?;
    let after_r = after_integer(after_comma.trim_start())?;
    Some(text.len() - after_r.len())
}

fn after_integer(text: &str) -> Option<&str> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (rest.len() < digits.len()).then_some(rest)
}

/// With both quotes, or `None` if it is never closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 1;
    loop {
        length += text[length..].find('"')? + 1;
        if !text[length..].starts_with('"') {
            return Some(length);
        }
        length += 1;
    }
}
