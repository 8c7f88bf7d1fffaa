//! Puts units, things, terrains and plans into a player's words. The first line of each is a heading.

use std::fmt::Display;

use super::aim::Aim;
use super::plan::Plan;
use crate::hex::Hex;
use crate::level::{Mover, Pace};
use crate::rules::{Attack, Kind};
use crate::sim::{Command, StatusView, UnitId, UnitView};
use crate::trigger::names::capitalized;
use crate::view::{Light, Sight};

/// The cost of a step on ordinary ground.
const USUAL_COST: u8 = 3;

/// With a capital and a full stop.
pub(super) fn sentence(words: &impl Display) -> String {
    format!("{}.", capitalized(&words.to_string()))
}

pub(super) fn name_of(unit: &UnitView<'_>) -> String {
    capitalized(unit.name().unwrap_or(unit.kind()))
}

pub(super) fn status_in_words(status: &StatusView) -> String {
    let percent =
        if status.is_stat && matches!(&*status.name, "speed" | "power") { "%" } else { "" };
    let amount =
        if status.is_set { status.amount.to_string() } else { format!("{:+}", status.amount) };
    format!("{} {amount}{percent} for {}", status.name, status.time_left)
}

pub(super) fn about_attack(attack: &Attack) -> String {
    let mut parts = Vec::new();
    if attack.damage > 0 {
        parts.push(format!("{} damage", attack.damage));
    }
    if let Some(shot) = attack.shot {
        parts.push(format!("up to {} cells away", shot.range_cells));
    } else if attack.is_all_round() {
        parts.push("all round".to_owned());
    }
    if attack.knockback_cells > 0 {
        parts.push("knocks back".to_owned());
    }
    if attack.hits_allies {
        parts.push("for allies".to_owned());
    } else if attack.friendly_fire {
        parts.push("hurts allies too".to_owned());
    }
    if parts.is_empty() { String::new() } else { sentence(&parts.join(", ")) }
}

/// A line for its health, and one for each attack and action.
pub(super) fn about_kind(kind: &Kind) -> Vec<String> {
    let mut lines = vec![format!("Health {}.", kind.health)];
    lines.extend(about_abilities(kind));
    lines
}

fn about_abilities(kind: &Kind) -> Vec<String> {
    let mut lines = Vec::new();
    if kind.flies {
        lines.push("It flies.".to_owned());
    }
    // A text with a value in it can be filled in only on its own button.
    let plain = |text: &'_ str| if text.contains('{') { String::new() } else { text.to_owned() };
    for attack in &kind.attacks {
        let words = format!("{} {}", about_attack(attack), plain(&attack.text));
        lines.push(titled(&attack.name, &words));
    }
    for ability in kind.abilities.iter().filter(|ability| !ability.is_hidden) {
        lines.push(titled(&ability.name, &plain(&ability.text)));
    }
    lines
}

fn titled(name: &str, words: &str) -> String {
    match words.trim() {
        "" => sentence(&name),
        words => format!("{}: {words}", capitalized(name)),
    }
}

fn about_counters(sight: Sight<'_>, id: UnitId) -> Vec<String> {
    let mut lines = Vec::new();
    for counter in sight.sim.counters_of(id).iter().filter(|counter| counter.declared.show) {
        lines.push(sentence(&format!("{} {}", counter.declared.name, counter.value)));
    }
    for status in sight.sim.statuses_of(id) {
        lines.push(sentence(&status_in_words(&status)));
    }
    lines
}

pub(super) fn about_unit(sight: Sight<'_>, unit: &UnitView<'_>) -> String {
    let sim = sight.sim;
    let side = if unit.team == sight.team {
        "yours"
    } else if sight.is_foe(unit) {
        "a foe"
    } else {
        "a friend"
    };
    let mut facts = format!("Health {} of {}.", unit.health(), unit.max_health());
    if sim.pace() == Pace::Turns && unit.data.can_move() {
        facts += &format!(" {} move points a turn.", sim.full_move_points(unit.id()));
    }
    let mut lines = vec![format!("{}, {side}", name_of(unit)), facts];
    lines.extend(about_counters(sight, unit.id()));
    lines.extend(about_abilities(unit.data));
    lines.join("\n")
}

/// Whatever is on a cell, and its ground. `walker` is the unit that costs are told for.
pub(super) fn about_cell(sight: Sight<'_>, cell: Hex, walker: Option<UnitId>) -> String {
    if sight.light(cell) == Light::Unseen {
        return "Unexplored\nNone of your units has seen this place.".into();
    }
    let sim = sight.sim;
    let mut lines = Vec::new();
    if let Some(unit) = sim.unit_at(cell).filter(|_| sight.shows(cell)) {
        lines.push(about_unit(sight, &unit));
    }
    if let Some(kind) = sight.thing_at(cell) {
        let thing = sim.thing_at(cell).filter(|_| sight.shows(cell));
        lines.push(capitalized(&kind.name));
        if let Some(team) = thing.as_ref().and_then(|thing| thing.team) {
            lines.push(match team == sight.team {
                true => "It is yours.".to_owned(),
                false => format!("It belongs to {}.", sim.team(team).name),
            });
        }
        lines.extend(thing.map_or(Vec::new(), |thing| about_counters(sight, thing.id)));
        if kind.solid {
            lines.push("It is in the way.".into());
        }
    }
    let (name, facts) = about_ground(sight, cell, walker);
    lines.push(if lines.is_empty() { format!("{name}\n{facts}") } else { titled(&name, &facts) });
    lines.join("\n")
}

/// Its name, and some sentences.
fn about_ground(sight: Sight<'_>, cell: Hex, walker: Option<UnitId>) -> (String, String) {
    let level = sight.level();
    let terrain = level.terrain_at(cell);
    let outside = if level.settings.is_void { "nothing" } else { "open sea" };
    let name = capitalized(terrain.map_or(outside, |terrain| &terrain.name));

    let walker = walker.and_then(|id| sight.sim.unit(id));
    let mover = walker.as_ref().map_or(Mover::Walk, |unit| unit.data.moves);
    let is_plain_to_see = sight.shows(cell) && sight.thing_at(cell).is_none();
    let own_costs =
        walker.and_then(|unit| sight.sim.step_costs(unit.id())).filter(|_| is_plain_to_see);
    let cost = own_costs.map_or(level.cost(cell, mover), |cost_of| cost_of(cell));
    let mut facts = vec![match (cost, sight.sim.pace()) {
        (None, _) => "It cannot be entered.".to_owned(),
        (Some(cost), Pace::Turns) => format!("A step here costs {cost} move points."),
        (Some(cost), Pace::RealTime) if cost > USUAL_COST => "It is slow to cross.".to_owned(),
        (Some(cost), Pace::RealTime) if cost < USUAL_COST => "It is quick to cross.".to_owned(),
        (Some(_), _) => "It can be crossed.".to_owned(),
    }];
    if let Some(terrain) = terrain.filter(|terrain| terrain.cover_percent > 0) {
        facts.push(format!("Its cover takes {}% off a blow.", terrain.cover_percent));
    }
    if level.blocks(cell) {
        facts.push("It stops sight and shots.".into());
    }
    (name, facts.join(" "))
}

/// The plain warning that a plan needs, if it would hurt the player's own side.
pub(super) fn friendly_fire(sight: Sight<'_>, plan: &Plan) -> Option<String> {
    let victim = sight.sim.unit(*plan.friends_hurt.first()?)?;
    let whose = if victim.team == sight.team { "your own" } else { "the friendly" };
    let name = victim.name().unwrap_or(victim.kind());
    Some(match plan.friends_hurt.len() - 1 {
        0 => format!("This hurts {whose} {name}!"),
        more => format!("This hurts {whose} {name} and {more} more!"),
    })
}

/// The few words under the pointer that say what a click would do.
pub(super) fn caption(sight: Sight<'_>, plan: &Plan, actor: Option<UnitId>) -> String {
    let sim = sight.sim;
    let cell = plan.aim.cell();
    let unit = sim.unit_at(cell).filter(|_| sight.shows(cell));
    let subject = match &unit {
        Some(unit) => Some(format!("{} {}/{}", name_of(unit), unit.health(), unit.max_health())),
        None => sight.thing_at(cell).map(|thing| capitalized(&thing.name)),
    };
    let mut parts = Vec::new();
    match (plan.aim, &plan.refusal) {
        (Aim::Attack(..), Some(_)) => {
            parts.extend(subject.into_iter().chain(["out of reach".into()]))
        }
        (_, Some(refusal)) => parts.push(refusal.to_string()),
        (Aim::Select(id, _), None) if Some(id) == actor => {}
        (Aim::Attack(..), None) if sim.turn().is_none() => {
            parts.extend(subject.map(|subject| format!("attack {subject}")));
        }
        (Aim::Go(_), None) if unit.is_some() => parts.extend(unit.as_ref().map(name_of)),
        (Aim::Armed(_), None) if matches!(plan.command, Some(Command::Build { .. })) => {}
        (_, None) => parts.extend(subject),
    }
    if plan.refusal.is_some() {
        return parts.join(" · ");
    }
    let points = actor.and_then(|id| sim.unit(id)).map_or(0, |unit| unit.move_points);
    if let Some(cost) = plan.cost.filter(|_| sim.pace() == Pace::Turns && plan.aim == Aim::Go(cell))
    {
        parts.push(format!("{cost} of {points} moves"));
    }
    let terrain = sight.level().terrain_at(cell).filter(|_| sim.turn().is_some());
    if let Some(terrain) =
        terrain.filter(|it| it.cover_percent > 0 && sight.light(cell) != Light::Unseen)
    {
        parts.push(format!("{}% cover", terrain.cover_percent));
    }
    if plan.is_halted {
        parts.push("stopped short".into());
    }
    if plan.preview.is_uncertain {
        parts.push("up to chance".into());
    }
    parts.join(" · ")
}
