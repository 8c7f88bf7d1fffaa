//! Texts that show values, as in `You have {gold} gold`.

use super::forms::Slot;
use super::parse::parse_arg;
use super::phrase::{Role, VisitName};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextPart<'a> {
    Plain(&'a str),
    /// What stands between a pair of braces.
    Braced(&'a str),
}

/// A brace that has no partner is plain text.
pub(crate) fn parts_of_text(text: &str) -> Vec<TextPart<'_>> {
    let mut parts = Vec::new();
    for (index, piece) in text.split('{').enumerate() {
        match piece.split_once('}') {
            _ if index == 0 => parts.push(TextPart::Plain(piece)),
            Some((braced, rest)) => parts.extend([TextPart::Braced(braced), TextPart::Plain(rest)]),
            None => parts.extend([TextPart::Plain("{"), TextPart::Plain(piece)]),
        }
    }
    parts
}

/// Visits the names in a text's braces. Braces in which no name changes keep their spelling.
pub(crate) fn visit_names_in_text(text: &mut String, visit: VisitName<'_>) {
    let mut visited = String::new();
    for part in parts_of_text(text) {
        match part {
            TextPart::Plain(plain) => visited += plain,
            TextPart::Braced(braced) => visited += &format!("{{{}}}", visit_braced(braced, visit)),
        }
    }
    *text = visited;
}

fn visit_braced(braced: &str, visit: VisitName<'_>) -> String {
    // A counter's name needs no quotes here, whatever it has in it.
    let mut name = braced.to_owned();
    visit(Role::Counter, &mut name);
    if name != braced {
        return name;
    }
    let Ok(value) = parse_arg(Slot::Value, braced) else { return name };
    let mut visited = value.clone();
    visited.visit_names(Slot::Value, visit);
    if visited == value { name } else { visited.to_string() }
}
