//! Cuts a sentence into words.

const SIGNS: &str = "=!<>";

#[derive(Debug)]
pub(super) struct Word {
    pub text: String,
    pub is_quoted: bool,
    /// Where the next word's search begins, in bytes.
    pub end: usize,
}

impl Word {
    pub fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    /// Whether it is a sign, a cell or a number, which a name cannot be without quotes.
    pub fn is_name(&self) -> bool {
        let is_number = self.text.bytes().any(|it| it.is_ascii_digit())
            && self.text.chars().all(|it| it.is_ascii_digit() || "+-.".contains(it));
        !self.text.is_empty() && (self.is_quoted || !(is_number || self.text.contains(is_mark)))
    }
}

fn is_mark(letter: char) -> bool {
    SIGNS.contains(letter) || "%,\"".contains(letter)
}

/// A cell is one word however it is spaced. In quotes, a doubled quote stands for one.
pub(super) fn split(sentence: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut rest = sentence.trim_start();
    while let Some(first) = rest.chars().next() {
        let run = |is_part: fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let (length, is_quoted) = match first {
            '"' => quoted_length(rest).map_or((1, false), |length| (length, true)),
            '%' | ',' => (1, false),
            _ if SIGNS.contains(first) => (run(|it| SIGNS.contains(it)), false),
            _ => (run(|it| !it.is_whitespace() && !is_mark(it)), false),
        };
        let (text, end) = (&rest[..length], sentence.len() - rest.len() + length);
        match words.last_mut().filter(|last| !last.is_quoted && !is_quoted) {
            Some(last) if text == "," || last.text.ends_with(',') => {
                last.text.push_str(text);
                last.end = end;
            }
            _ if is_quoted => {
                let text = super::names::tidy(&text[1..length - 1].replace("\"\"", "\""));
                words.push(Word { text, is_quoted, end });
            }
            _ => words.push(Word { text: text.to_owned(), is_quoted, end }),
        }
        rest = rest[length..].trim_start();
    }
    words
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
