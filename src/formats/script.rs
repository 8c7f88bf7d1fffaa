//! The orders that `hexisle run` gives, one on each line.

use std::fmt;

use super::error::Error;
use super::file::numbered_lines;
use crate::hex::Hex;
use crate::trigger::names;

const FORMS: [&str; 9] = [
    "select Q,R",
    "go Q,R",
    "attack Q,R",
    "use NAME [Q,R]",
    "choose NAME [Q,R]",
    "build KIND Q,R",
    "wait N",
    "end",
    "undo",
];

/// One line of a script.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// The unit that later orders go to.
    Select(Hex),
    /// Until it arrives.
    Go(Hex),
    /// Whoever is on the cell now.
    Attack(Hex),
    /// An action or an attack of the selected unit's, or else its team's action, and its target.
    Use(String, Option<Hex>),
    /// The answer to an offer, and its target.
    Choose(String, Option<Hex>),
    /// A kind, and where.
    Build(String, Hex),
    /// In seconds.
    Wait(f64),
    /// The turn.
    End,
    /// The last order.
    Undo,
}

/// Each order with its line, from 1.
pub fn parse(text: &str) -> Result<Vec<(usize, Order)>, Error> {
    let mut orders = Vec::new();
    for (number, line) in numbered_lines(text) {
        let line = without_comment(line);
        if !line.trim().is_empty() {
            orders.push((number, order(line).map_err(|error| error.on_line(number))?));
        }
    }
    Ok(orders)
}

/// A `#` in quotes is part of a name.
fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    for (index, letter) in line.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            '#' if !is_quoted => return &line[..index],
            _ => {}
        }
    }
    line
}

fn order(line: &str) -> Result<Order, Error> {
    let line = names::tidy(line);
    let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
    let (name, cell) = name_and_cell(rest);
    let only_a_cell = cell.filter(|_| name.is_empty());
    let has_name = !name.is_empty();
    let order = match verb.to_lowercase().as_str() {
        "select" => only_a_cell.map(Order::Select),
        "go" => only_a_cell.map(Order::Go),
        "attack" => only_a_cell.map(Order::Attack),
        "use" => has_name.then_some(Order::Use(name, cell)),
        "choose" => has_name.then_some(Order::Choose(name, cell)),
        "build" => cell.filter(|_| has_name).map(|cell| Order::Build(name, cell)),
        "wait" => seconds(rest).map(Order::Wait),
        "end" => (rest.is_empty() || rest.eq_ignore_ascii_case("turn")).then_some(Order::End),
        "undo" => rest.is_empty().then_some(Order::Undo),
        _ => None,
    };
    order.ok_or_else(|| {
        let verbs = FORMS.map(|form| form.split(' ').next().unwrap_or(form));
        let nearest = names::nearest(verb, verbs).unwrap_or_default();
        let form = FORMS.into_iter().find(|form| form.starts_with(nearest)).unwrap_or_default();
        Error::new(format!("cannot read \"{line:.80}\": the nearest order is `{form}`"))
    })
}

/// Splits off the cell at the end, if there is one. The name may be in quotes.
fn name_and_cell(text: &str) -> (String, Option<Hex>) {
    let unquoted = |name: &str| name.trim().trim_matches('"').to_owned();
    let Some((before, r)) = text.rsplit_once(',') else { return (unquoted(text), None) };
    let (name, q) = before.trim_end().rsplit_once(' ').unwrap_or(("", before.trim_end()));
    match format!("{q},{}", r.trim()).parse() {
        Ok(cell) => (unquoted(name), Some(cell)),
        Err(_) => (unquoted(text), None),
    }
}

fn seconds(text: &str) -> Option<f64> {
    let with_unit =
        text.split_once(' ').filter(|(_, unit)| unit.to_lowercase().starts_with("second"));
    let number: f64 = with_unit.map_or(text, |(number, _)| number).parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number)
}

/// As a line that reads back as the same order.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut named = |verb: &str, name: &str, cell: Option<Hex>| {
            let quote = if name.contains(['#', ',']) { "\"" } else { "" };
            write!(
                f,
                "{verb} {quote}{name}{quote}{}",
                cell.map_or(String::new(), |cell| format!(" {cell}"))
            )
        };
        match self {
            Self::Use(name, cell) => named("use", name, *cell),
            Self::Choose(name, cell) => named("choose", name, *cell),
            Self::Build(kind, cell) => named("build", kind, Some(*cell)),
            Self::Select(cell) => write!(f, "select {cell}"),
            Self::Go(cell) => write!(f, "go {cell}"),
            Self::Attack(cell) => write!(f, "attack {cell}"),
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::End => f.write_str("end"),
            Self::Undo => f.write_str("undo"),
        }
    }
}
