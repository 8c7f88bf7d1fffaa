//! Finds what would make rules unplayable, and says where it is.

use std::fmt::Display;

use super::attack::{Attack, AttackShape, MAX_ATTACKS};
use super::data::RulesData;
use super::island::IslandKind;
use super::kind::{BoxShape, HitBox, Kind};
use super::sprite::OwnSprite;
use super::thing::ThingKind;
use crate::schema::Table;
use crate::trigger::{Ability, Counter, MAX_ABILITIES, MAX_COUNTERS, MAX_TRIGGERS, Per, names};

/// Each layer is one bit of a `u32`.
const MAX_LAYERS: usize = 32;
/// Of units, and again of things.
const MAX_KINDS: usize = 1024;
const MAX_HIT_BOXES: usize = 16;
const MAX_COUNTERS_OF_A_KIND: usize = 32;
const MAX_ISLANDS: usize = 256;
/// Of an island's terrains, and again of its kinds.
const MAX_ISLAND_LIST: usize = 64;

/// One step on the way from the top of a rules file to a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PathStep {
    Key(&'static str),
    Index(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub path: Vec<PathStep>,
    pub message: String,
}

/// The table that is being checked: its path, and how a message names it.
#[derive(Clone)]
struct Scope<'a> {
    rules: &'a RulesData,
    path: Vec<PathStep>,
    label: String,
}

impl Scope<'_> {
    fn inside(&self, key: &'static str) -> Self {
        let mut inner = self.clone();
        inner.path.push(PathStep::Key(key));
        inner.label += &format!("{key}: ");
        inner
    }

    fn fault(&self, key: &'static str, message: impl Display) -> Result<(), Fault> {
        Err(Fault { path: self.inside(key).path, message: format!("{}{message}", self.label) })
    }

    /// Holds each number to the range that its key declares. A key that is left out has none.
    fn ranges<T: Table>(&self, table: &T) -> Result<(), Fault> {
        let changed = table.changed();
        for (index, value) in table.values().into_iter().enumerate() {
            let key = &T::KEYS[index];
            let Some((least, most)) = key.range.filter(|_| changed[index]) else { continue };
            for number in value.numbers() {
                if !(least..=most).contains(&number) {
                    let message =
                        format!("{} must be from {least} to {most}, not {number}", key.name);
                    return self.fault(key.name, message);
                }
            }
        }
        Ok(())
    }

    /// A size that the shape needs, or that it must not be given.
    fn size(&self, key: &'static str, value: f64, is_needed: bool) -> Result<(), Fault> {
        if is_needed && value == 0.0 {
            self.fault(key, format!("this shape needs a {key} above 0"))
        } else if !is_needed && value != 0.0 {
            self.fault(key, format!("this shape has no {key}"))
        } else {
            Ok(())
        }
    }

    fn layer(&self, key: &'static str, name: &str) -> Result<(), Fault> {
        if self.rules.layer_index(name).is_some() {
            return Ok(());
        }
        let layers = self.rules.layers.join(", ");
        self.fault(key, format!("unknown layer {name:?}; the layers are {layers}"))
    }

    /// Checks a list of named tables: their number, their names, their ranges, and each with `check`.
    fn each<T: Table>(
        &self,
        key: &'static str,
        tables: &[T],
        most: usize,
        name_of: fn(&T) -> &str,
        check: impl Fn(&Self, &T) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if tables.len() > most {
            return self.fault(key, format!("past the limit of {most} {key} tables"));
        }
        for (index, table) in tables.iter().enumerate() {
            let name = name_of(table);
            let mut scope = self.clone();
            scope.path.extend([PathStep::Key(key), PathStep::Index(index)]);
            scope.label += &format!("{key} {name:?}: ");
            if name.trim().is_empty() {
                return scope.fault("name", "the name is empty");
            }
            if tables[..index].iter().any(|other| self.is_same_name(name_of(other), name)) {
                return scope.fault("name", "duplicate name");
            }
            scope.ranges(table)?;
            check(&scope, table)?;
        }
        Ok(())
    }

    /// Format 1 told more names apart.
    fn is_same_name(&self, a: &str, b: &str) -> bool {
        if self.rules.format == 1 { a.eq_ignore_ascii_case(b) } else { names::same(a, b) }
    }
}

pub(super) fn check(rules: &RulesData) -> Result<(), Fault> {
    let top = Scope { rules, path: Vec::new(), label: String::new() };
    if rules.layers.len() > MAX_LAYERS {
        return top.fault("layers", "past the limit of 32 layers");
    }
    for (index, layer) in rules.layers.iter().enumerate() {
        if rules.layer_index(layer) != Some(index) {
            return top.fault("layers", format!("duplicate layer {layer:?}"));
        }
    }
    top.each("kind", &rules.kinds, MAX_KINDS, |kind| &kind.name, check_kind)?;
    top.each("counters", &rules.counters, MAX_COUNTERS, |counter| &counter.name, check_counter)?;
    top.each("thing", &rules.things, MAX_KINDS, |thing| &thing.name, check_thing)?;
    top.each("action", &rules.abilities, MAX_ABILITIES, |ability| &ability.name, check_ability)?;
    top.each("island", &rules.islands, MAX_ISLANDS, |island| &island.name, check_island)?;
    if rules.triggers().len() > MAX_TRIGGERS {
        return top.fault("kind", "past the limit of 4,096 triggers");
    }
    Ok(())
}

fn check_kind(at: &Scope<'_>, kind: &Kind) -> Result<(), Fault> {
    check_sprite(at, &kind.sprite)?;
    if let Some(dodge) = &kind.dodge {
        at.inside("dodge").ranges(dodge)?;
    }
    at.each("hit_box", &kind.hit_boxes, MAX_HIT_BOXES, |hit_box| &hit_box.name, check_hit_box)?;
    at.each("attack", &kind.attacks, MAX_ATTACKS, |attack| &attack.name, check_attack)?;
    for ability in &kind.abilities {
        if kind.attacks.iter().any(|attack| names::same(&attack.name, &ability.name)) {
            let name = &ability.name;
            return at.fault("action", format!("an attack and an action are both called {name:?}"));
        }
    }
    check_own_tables(at, &kind.counters, &kind.abilities)
}

fn check_thing(at: &Scope<'_>, thing: &ThingKind) -> Result<(), Fault> {
    check_sprite(at, &thing.sprite)?;
    if at.rules.kinds.iter().any(|kind| names::same(&kind.name, &thing.name)) {
        return at.fault("name", "a kind of unit has that name");
    }
    check_own_tables(at, &thing.counters, &thing.abilities)
}

/// The counters and actions of a kind of unit or thing.
fn check_own_tables(
    at: &Scope<'_>,
    counters: &[Counter],
    abilities: &[Ability],
) -> Result<(), Fault> {
    let check_own_counter = |at: &Scope<'_>, counter: &Counter| {
        if counter.per == Per::Team {
            return at.fault("per", "each one of a kind has its own, so it cannot be per team");
        }
        if names::same(&counter.name, "health") {
            return at.fault("name", "`health` is built in, and needs no counter");
        }
        check_counter(at, counter)
    };
    let check_own_ability = |at: &Scope<'_>, ability: &Ability| {
        if !ability.teams.is_empty() {
            return at.fault("teams", "only an action at the top of the file has `teams`");
        }
        check_ability(at, ability)
    };
    at.each("counters", counters, MAX_COUNTERS_OF_A_KIND, |it| &it.name, check_own_counter)?;
    at.each("action", abilities, MAX_ABILITIES, |it| &it.name, check_own_ability)
}

fn check_counter(at: &Scope<'_>, counter: &Counter) -> Result<(), Fault> {
    match counter.objection() {
        Some(objection) => at.fault("least", objection),
        None => Ok(()),
    }
}

fn check_ability(at: &Scope<'_>, ability: &Ability) -> Result<(), Fault> {
    if ability.is_on_click && ability.target.is_none() {
        return at.fault("on_click", "on_click needs a target, whose cells are the ones to click");
    }
    Ok(())
}

fn check_island(at: &Scope<'_>, island: &IslandKind) -> Result<(), Fault> {
    let [least, most] = island.radius;
    if least > most {
        let limit = IslandKind::MAX_RADIUS;
        return at.fault("radius", format!("radius must be from {least} to {limit}, not {most}"));
    }
    let kind_count = island.foes.len() + island.things.len();
    if !(1..=MAX_ISLAND_LIST).contains(&island.ground.len()) || kind_count > MAX_ISLAND_LIST {
        let message = "it needs from 1 to 64 terrains, and at most 64 kinds of foe and thing";
        return at.fault("ground", message);
    }
    Ok(())
}

fn check_sprite(at: &Scope<'_>, sprite: &Option<OwnSprite>) -> Result<(), Fault> {
    let Some(sprite) = sprite else { return Ok(()) };
    let at = at.inside("sprite");
    if sprite.file.trim().is_empty() {
        return at.fault("file", "it needs a file");
    }
    at.ranges(sprite)
}

fn check_hit_box(at: &Scope<'_>, hit_box: &HitBox) -> Result<(), Fault> {
    if let Some(layer) = &hit_box.layer {
        at.layer("layer", layer)?;
    }
    at.size("radius", hit_box.radius, hit_box.shape != BoxShape::Box)?;
    at.size("length", hit_box.length, hit_box.shape != BoxShape::Circle)?;
    at.size("width", hit_box.width, hit_box.shape == BoxShape::Box)
}

fn check_attack(at: &Scope<'_>, attack: &Attack) -> Result<(), Fault> {
    for layer in attack.hits.iter().flatten() {
        at.layer("hits", layer)?;
    }
    check_sprite(at, &attack.sprite)?;
    at.size("radius", attack.radius, attack.shape == AttackShape::Circle)?;
    at.size("length", attack.length, attack.shape != AttackShape::Circle)?;
    // A blade may have a width, or be a bare edge.
    if attack.shape != AttackShape::Blade {
        at.size("width", attack.width, attack.shape == AttackShape::Box)?;
        if attack.rays_per_unit != 0.0 {
            return at.fault("rays_per_unit", "only a blade can have rays_per_unit");
        }
    }
    match &attack.shot {
        Some(shot) => at.inside("shot").ranges(shot),
        None => Ok(()),
    }
}
