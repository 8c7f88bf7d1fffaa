//! `hexisle run`: a game with no window, played by a script.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::args::RunArgs;
use super::failure::{Failure, report};
use super::opening::{chosen_rules, open_strictly};
use super::replay::{hash_of, outcome_word};
use crate::formats::{self, file, script};
use crate::logic::TeamId;
use crate::rehearsal::{RefusedOrder, Rehearsal};
use crate::sim::{Sim, UnitId};
use crate::trigger::Per;

pub(super) fn run(
    args: &RunArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut orders = None;
    if let Some(path) = &args.script {
        let text = file::read_text(path)?;
        orders = Some(script::parse(&text).map_err(|error| error.in_file(path))?);
    }
    let rules = chosen_rules(rules)?;
    let open = |path: &Path| open_strictly(path, rules.as_ref());
    let mut game = Rehearsal::new(open(&args.level)?, args.seed, args.ticks);
    game.play(orders.as_deref(), &open);

    if let Some(path) = &args.record {
        formats::save_replay(game.sim.recording(), path)?;
    }
    if let Some(error) = &game.broken_link {
        report("warning", &format!("the game cannot go on: {error}"));
    }
    if args.json {
        writeln!(out, "{}", to_json(&game))?;
    } else {
        print_text(&game, out)?;
    }
    Ok(())
}

fn to_json(game: &Rehearsal) -> Value {
    let sim = &game.sim;
    let levels: Vec<String> = game.levels.iter().map(|path| file::name_of(path)).collect();
    let mut refused_lines = Vec::new();
    let mut refusals = Vec::new();
    for RefusedOrder { line, why } in &game.refused {
        refused_lines.push(line);
        refusals.push(json!({ "line": line, "why": why.to_string() }));
    }
    let mut team_counters = Map::new();
    for team in sim.teams() {
        let counters = shared_counters(sim, team, Per::Team);
        if !counters.is_empty() {
            team_counters.insert(sim.team(team).name.clone(), counters.into());
        }
    }
    json!({
        "outcome": outcome_word(sim.outcome()),
        "ticks": sim.ticks(),
        "turn": sim.round().unwrap_or(0),
        "hash": hash_of(sim),
        "levels": levels,
        "counters": shared_counters(sim, TeamId::PLAYER, Per::Game),
        "team_counters": team_counters,
        "said": game.said,
        "units": units_of(sim),
        "things": things_of(sim),
        "seen": sim.fog_of(TeamId::PLAYER).map(|fog| fog.count_seen(sim.level())),
        "refused": refused_lines,
        "refusals": refusals,
    })
}

fn shared_counters(sim: &Sim, team: TeamId, per: Per) -> Map<String, Value> {
    let mut counters = Map::new();
    for (counter, value) in sim.counters(team) {
        if counter.per == per {
            counters.insert(counter.name.clone(), value.into());
        }
    }
    counters
}

fn own_counters(sim: &Sim, id: UnitId) -> Map<String, Value> {
    let mut counters = Map::new();
    for counter in sim.counters_of(id) {
        counters.insert(counter.declared.name.clone(), counter.value.into());
    }
    counters
}

fn units_of(sim: &Sim) -> Vec<Value> {
    let mut units = Vec::new();
    for unit in sim.units().filter(|unit| unit.health() > 0) {
        units.push(json!({
            "kind": unit.kind(),
            "name": unit.name(),
            "team": sim.team(unit.team).name,
            "at": unit.cell(),
            "health": unit.health(),
            "counters": own_counters(sim, unit.id()),
        }));
    }
    units
}

fn things_of(sim: &Sim) -> Vec<Value> {
    let mut things = Vec::new();
    for thing in sim.things() {
        let mut entry = json!({
            "kind": thing.kind(),
            "name": thing.name.as_deref(),
            "at": thing.cell,
            "counters": own_counters(sim, thing.id),
        });
        if let Some(team) = thing.team {
            entry["team"] = sim.team(team).name.clone().into();
        }
        things.push(entry);
    }
    things
}

fn print_text(game: &Rehearsal, out: &mut dyn Write) -> io::Result<()> {
    let sim = &game.sim;
    for text in &game.said {
        writeln!(out, "said: {text}")?;
    }
    for RefusedOrder { line, why } in &game.refused {
        writeln!(out, "line {line} was refused: {why}")?;
    }
    for (counter, value) in sim.counters(TeamId::PLAYER) {
        if counter.per == Per::Game {
            writeln!(out, "{} = {value}", counter.name)?;
        }
    }
    for team in sim.teams() {
        for (name, value) in shared_counters(sim, team, Per::Team) {
            writeln!(out, "{name} of {} = {value}", sim.team(team).name)?;
        }
    }
    let outcome = outcome_word(sim.outcome());
    let level = game.levels.last().map(|path| file::name_of(path)).unwrap_or_default();
    let round = sim.round().map(|round| format!(", round {round}")).unwrap_or_default();
    writeln!(out, "{outcome} in {level} after {} ticks{round}, hash {}", sim.ticks(), hash_of(sim))
}
