//! Turns the solver's commands into a script, by playing them as a script would.

use super::Rehearsal;
use crate::formats::Error;
use crate::formats::game::Stage;
use crate::formats::script::Order;
use crate::sim::{Command, Outcome, Recording, UnitId};

/// The orders that play the same game as the commands. `None` if they would not win it.
pub(crate) fn transcribe(stage: &Stage, seed: u64, commands: &[Command]) -> Option<Vec<Order>> {
    let open_nothing = |_: &std::path::Path| Err(Error::new("a solution is for one level"));
    let mut rehearsal = Rehearsal::new(stage.clone(), seed, u32::MAX);
    rehearsal.wait(1, &open_nothing);
    let mut orders = Vec::new();
    for command in commands {
        rehearsal.wait_for_a_human(&open_nothing);
        let (unit, order) = order_for(command)?;
        let mut own_orders = vec![order];
        if let Some(unit) = unit.filter(|&unit| Some(unit) != rehearsal.unit_to_order()) {
            own_orders.insert(0, Order::Select(rehearsal.sim.unit(unit)?.cell()));
        }
        for order in own_orders {
            // An order that is given up half way has still been given, so only the outcome counts.
            let _ = rehearsal.obey(&order, &open_nothing);
            orders.push(order);
        }
    }
    rehearsal.wait_for_a_human(&open_nothing);
    (rehearsal.sim.outcome() == Some(Outcome::Victory)).then_some(orders)
}

/// A game in which a solution is played, with a pause before each command so that it can be followed.
pub(crate) fn record_solution(stage: &Stage, seed: u64, commands: &[Command]) -> Recording {
    const PAUSE_TICKS: u32 = 12;
    let open_nothing = |_: &std::path::Path| Err(Error::new("a solution is for one level"));
    let play = |pause_ticks: u32| {
        let mut rehearsal = Rehearsal::new(stage.clone(), seed, u32::MAX);
        rehearsal.wait(1, &open_nothing);
        for command in commands {
            rehearsal.wait_for_a_human(&open_nothing);
            rehearsal.wait(pause_ticks, &open_nothing);
            rehearsal.sim.apply(command.clone());
        }
        rehearsal.wait_for_a_human(&open_nothing);
        rehearsal.sim
    };
    // Rules that count seconds may play out otherwise with the pauses.
    let with_pauses = play(PAUSE_TICKS);
    let sim = if with_pauses.outcome() == Some(Outcome::Victory) { with_pauses } else { play(0) };
    sim.recording().clone()
}

/// With the unit that has to be selected for it. `None` for a command that the solver never gives.
fn order_for(command: &Command) -> Option<(Option<UnitId>, Order)> {
    Some(match command.clone() {
        Command::Send { units, to } => (units.first().copied(), Order::Go(to)),
        Command::Use { unit, name, target, from: None } => (unit, Order::Use(name, target)),
        Command::Choose { name, target } => (None, Order::Choose(name, target)),
        Command::Build { kind, at } => (None, Order::Build(kind, at)),
        Command::EndTurn => (None, Order::End),
        _ => return None,
    })
}
