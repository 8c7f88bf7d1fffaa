//! The orders that `hexisle run` gives, one on each line.

use super::error::Error;
use super::file::numbered_lines;
use crate::hex::Hex;
use crate::trigger::names;

const FORMS: [&str; 6] = ["select Q,R", "go Q,R", "attack Q,R", "build KIND Q,R", "wait N", "end"];

/// One line of a script.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// The unit that later orders go to.
    Select(Hex),
    /// Until it arrives.
    Go(Hex),
    /// Whoever is on the cell now.
    Attack(Hex),
    /// A kind, and where.
    Build(String, Hex),
    /// In seconds.
    Wait(f64),
    /// The turn.
    End,
}

/// Each order with its line, from 1.
pub fn parse(text: &str) -> Result<Vec<(usize, Order)>, Error> {
    let lines = numbered_lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default()));
    let numbered = lines.filter(|(_, line)| !line.trim().is_empty());
    numbered
        .map(|(number, line)| Ok((number, order(line).map_err(|it| it.on_line(number))?)))
        .collect()
}

fn order(line: &str) -> Result<Order, Error> {
    let tight = names::tidy(&line.split(',').map(str::trim).collect::<Vec<_>>().join(","));
    let (verb, rest) = tight.split_once(' ').unwrap_or((&tight, ""));
    let order = match verb.to_lowercase().as_str() {
        "select" => rest.parse().ok().map(Order::Select),
        "go" => rest.parse().ok().map(Order::Go),
        "attack" => rest.parse().ok().map(Order::Attack),
        "build" => rest.rsplit_once(' ').and_then(|(kind, cell)| {
            Some(Order::Build(kind.trim_matches('"').to_owned(), cell.parse().ok()?))
        }),
        "wait" => {
            let number =
                rest.split_once(' ').filter(|it| it.1.to_lowercase().starts_with("second"));
            let seconds = number.map_or(rest, |it| it.0).parse().ok();
            seconds.filter(|it: &f64| it.is_finite() && *it >= 0.0).map(Order::Wait)
        }
        "end" => rest.is_empty().then_some(Order::End),
        _ => None,
    };
    order.ok_or_else(|| {
        let verbs = FORMS.map(|form| form.split(' ').next().unwrap_or(form));
        let nearest = names::nearest(verb, verbs).unwrap_or_default();
        let form = FORMS.into_iter().find(|form| form.starts_with(nearest)).unwrap_or_default();
        Error::new(format!("cannot read \"{:.80}\": the nearest order is `{form}`", line.trim()))
    })
}
