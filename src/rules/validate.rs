//! Finds what would make rules unplayable, and says where it is.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::attack::{Attack, AttackShape};
use super::data::RulesData;
use super::island::IslandKind;
use super::kind::{BoxShape, HitBox, Kind};
use super::sprite::OwnSprite;
use crate::trigger::{MAX_COUNTERS, MAX_TRIGGERS, names};

/// With these bounds, one contact test stays within its step limit.
pub(crate) const SIZE: RangeInclusive<f64> = 0.01..=16.0;
pub(crate) const OFFSET: RangeInclusive<f64> = -16.0..=16.0;
pub(crate) const DEGREES: RangeInclusive<f64> = -720.0..=720.0;
pub(crate) const TICKS: RangeInclusive<u32> = 1..=3600;
pub(crate) const TICKS_OR_NONE: RangeInclusive<u32> = 0..=3600;

/// One step on the way from the top of a rules file to a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Key(&'static str),
    Index(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub path: Vec<Step>,
    pub message: String,
}

/// The table being checked: its path, and how a message names it.
#[derive(Default)]
struct Scope {
    path: Vec<Step>,
    label: String,
    /// Format 1 told more names apart.
    is_format_1: bool,
}

impl Scope {
    fn inside(&self, key: &'static str) -> Self {
        let path = [&self.path[..], &[Step::Key(key)]].concat();
        Self { path, label: format!("{}{key}: ", self.label), ..*self }
    }

    fn is_same(&self, a: &str, b: &str) -> bool {
        if self.is_format_1 { a.eq_ignore_ascii_case(b) } else { names::same(a, b) }
    }

    fn fault(&self, key: &'static str, message: impl Display) -> Result<(), Fault> {
        let path = [&self.path[..], &[Step::Key(key)]].concat();
        Err(Fault { path, message: format!("{}{message}", self.label) })
    }

    fn range<T: PartialOrd + Display>(
        &self,
        key: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Fault> {
        if range.contains(&value) {
            return Ok(());
        }
        self.fault(
            key,
            format!("{key} must be from {} to {}, not {value}", range.start(), range.end()),
        )
    }

    /// A size that the shape needs, or that it must not be given.
    fn size(&self, key: &'static str, value: f64, needed: bool) -> Result<(), Fault> {
        match (needed, value == 0.0) {
            (true, true) => self.fault(key, format!("this shape needs a {key} above 0")),
            (true, false) => self.range(key, value, SIZE),
            (false, true) => Ok(()),
            (false, false) => self.fault(key, format!("this shape has no {key}")),
        }
    }

    fn layer(&self, key: &'static str, name: &str, rules: &RulesData) -> Result<(), Fault> {
        if rules.layer_index(name).is_some() {
            return Ok(());
        }
        self.fault(
            key,
            format!("unknown layer {name:?}; the layers are {}", rules.layers.join(", ")),
        )
    }

    /// Checks a list of named tables: their number, their names, and each with `check`.
    fn each<T>(
        &self,
        key: &'static str,
        items: &[T],
        most: usize,
        name_of: impl Fn(&T) -> &str,
        check: impl Fn(&Self, &T) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if items.len() > most {
            return self.fault(key, format!("past the limit of {most} {key} tables"));
        }
        items.iter().enumerate().try_for_each(|(index, item)| {
            let name = name_of(item);
            let scope = Self {
                path: [&self.path[..], &[Step::Key(key), Step::Index(index)]].concat(),
                label: format!("{}{key} {name:?}: ", self.label),
                ..*self
            };
            if name.trim().is_empty() {
                scope.fault("name", "the name is empty")
            } else if items[..index].iter().any(|other| self.is_same(name_of(other), name)) {
                scope.fault("name", "duplicate name")
            } else {
                check(&scope, item)
            }
        })
    }
}

pub(super) fn check(rules: &RulesData) -> Result<(), Fault> {
    let top = Scope { is_format_1: rules.format == 1, ..Scope::default() };
    if rules.layers.len() > 32 {
        return top.fault("layers", "past the limit of 32 layers");
    }
    let mut layers = rules.layers.iter().enumerate();
    if let Some((_, layer)) = layers.find(|&(index, layer)| rules.layer_index(layer) != Some(index))
    {
        return top.fault("layers", format!("duplicate layer {layer:?}"));
    }
    top.each(
        "kind",
        &rules.kinds,
        1024,
        |kind| &kind.name,
        |at, kind| check_kind(at, kind, rules),
    )?;
    top.each("counters", &rules.counters, MAX_COUNTERS, |it| &it.name, |_, _| Ok(()))?;
    top.each(
        "thing",
        &rules.things,
        1024,
        |thing| &thing.name,
        |at, thing| {
            let is_taken = rules.kinds.iter().any(|kind| names::same(&kind.name, &thing.name));
            check_sprite(at, &thing.sprite)?;
            if is_taken { at.fault("name", "a kind of unit has that name") } else { Ok(()) }
        },
    )?;
    top.each("island", &rules.islands, 256, |it| &it.name, check_island)?;
    if rules.triggers().count() > MAX_TRIGGERS {
        return top.fault("kind", "past the limit of 4,096 triggers");
    }
    Ok(())
}

fn check_kind(at: &Scope, kind: &Kind, rules: &RulesData) -> Result<(), Fault> {
    at.range("health", kind.health, 1..=1_000_000)?;
    at.range("speed", kind.speed, 0.0..=1000.0)?;
    at.range("turn_degrees_per_tick", kind.turn_degrees_per_tick, 0.1..=180.0)?;
    at.range("sight_cells", kind.sight_cells, 0..=256)?;
    check_sprite(at, &kind.sprite)?;
    at.range("move_points", kind.move_points, 0..=10_000)?;
    if let Some(dodge) = &kind.dodge {
        let at = at.inside("dodge");
        at.range("ticks", dodge.ticks, TICKS)?;
        at.range("cells", dodge.cells, 0..=16)?;
        at.range("cooldown_ticks", dodge.cooldown_ticks, TICKS_OR_NONE)?;
    }
    at.each("hit_box", &kind.hit_boxes, 16, |it| &it.name, |at, it| check_hit_box(at, it, rules))?;
    at.each("attack", &kind.attacks, 9, |it| &it.name, |at, it| check_attack(at, it, rules))
}

fn check_island(at: &Scope, island: &IslandKind) -> Result<(), Fault> {
    at.range("weight", island.weight, 0..=1_000_000)?;
    at.range("radius", island.radius[0], 1..=IslandKind::MAX_RADIUS)?;
    at.range("radius", island.radius[1], island.radius[0]..=IslandKind::MAX_RADIUS)?;
    at.range("doubles_at", island.doubles_at, 1..=u32::MAX)?;
    if !(1..=64).contains(&island.ground.len()) || island.foes.len() + island.things.len() > 64 {
        return at.fault(
            "ground",
            "it needs from 1 to 64 terrains, and at most 64 kinds of foe and thing",
        );
    }
    for &count in island.foes.values() {
        at.range("foes", count, 0.0..=64.0)?;
    }
    island.things.values().try_for_each(|&count| at.range("things", count, 0.0..=64.0))
}

fn check_sprite(at: &Scope, sprite: &Option<OwnSprite>) -> Result<(), Fault> {
    let (at, Some(sprite)) = (at.inside("sprite"), sprite) else { return Ok(()) };
    if sprite.file.trim().is_empty() {
        return at.fault("file", "it needs a file");
    }
    at.range("fps", sprite.fps.unwrap_or(1.0), 0.1..=240.0)?;
    at.range("size", sprite.size.unwrap_or(1.0), SIZE)
}

fn check_hit_box(at: &Scope, hit_box: &HitBox, rules: &RulesData) -> Result<(), Fault> {
    if let Some(layer) = &hit_box.layer {
        at.layer("layer", layer, rules)?;
    }
    at.range("offset", hit_box.offset.x, OFFSET)?;
    at.range("offset", hit_box.offset.y, OFFSET)?;
    at.size("radius", hit_box.radius, hit_box.shape != BoxShape::Box)?;
    at.size("length", hit_box.length, hit_box.shape != BoxShape::Circle)?;
    at.size("width", hit_box.width, hit_box.shape == BoxShape::Box)?;
    at.range("angle_degrees", hit_box.angle_degrees, DEGREES)?;
    at.range("damage_percent", hit_box.damage_percent, 0..=1000)
}

fn check_attack(at: &Scope, attack: &Attack, rules: &RulesData) -> Result<(), Fault> {
    let blade = attack.shape == AttackShape::Blade;
    let circle = attack.shape == AttackShape::Circle;
    for layer in attack.hits.iter().flatten() {
        at.layer("hits", layer, rules)?;
    }
    check_sprite(at, &attack.sprite)?;
    at.range("damage", attack.damage, 0..=1_000_000)?;
    at.range("startup_ticks", attack.startup_ticks, TICKS)?;
    at.range("active_ticks", attack.active_ticks, TICKS)?;
    at.range("recovery_ticks", attack.recovery_ticks, TICKS)?;
    at.range("cooldown_ticks", attack.cooldown_ticks, TICKS_OR_NONE)?;
    at.range("origin", attack.origin.x, OFFSET)?;
    at.range("origin", attack.origin.y, OFFSET)?;
    at.size("radius", attack.radius, circle)?;
    at.size("length", attack.length, !circle)?;
    // A blade may be a bare edge.
    at.size("width", attack.width, if blade { attack.width != 0.0 } else { !circle })?;
    at.range("from_degrees", attack.from_degrees, DEGREES)?;
    at.range("to_degrees", attack.to_degrees, DEGREES)?;
    at.range("thrust", attack.thrust, 0.0..=16.0)?;
    if !blade && attack.rays_per_unit != 0.0 {
        return at.fault("rays_per_unit", "only a blade can have rays_per_unit");
    }
    at.range("rays_per_unit", attack.rays_per_unit, 0.0..=64.0)?;
    if let Some(shot) = attack.shot {
        let at = at.inside("shot");
        at.range("speed", shot.speed, 0.1..=10_000.0)?;
        at.range("range_cells", shot.range_cells, 1..=256)?;
        at.range("pierce", shot.pierce, 0..=1000)?;
    }
    at.range("hit_stop_ticks", attack.hit_stop_ticks, 0..=60)?;
    at.range("stun_ticks", attack.stun_ticks, TICKS_OR_NONE)?;
    at.range("knockback_cells", attack.knockback_cells, 0..=16)
}
