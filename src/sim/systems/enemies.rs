//! Enemies notice the hero, chase along a cost field that they share, and strike.

use crate::geom::{angle_of, turn_between};
use crate::hex::{Hex, SQRT_3};
use crate::level::{Level, Mover};
use crate::nav::{CostField, can_see, is_clear_between};
use crate::rules::Kind;
use crate::sim::components::{Action, Body, Unit};
use crate::sim::ground::Ground;
use crate::sim::{Event, Sim, TICKS_PER_SECOND};

/// An idle enemy looks about once in this many ticks, each in its own turn.
const LOOK_EVERY_TICKS: u32 = 8;
/// An enemy gives up once the hero is this much farther away than it can see.
const PATIENCE_CELLS: u32 = 10;

/// The cost from the hero to the cells around, for each mover, filled only when someone asks.
pub(in crate::sim) struct Chase {
    fields: [(CostField, Option<Hex>); 3],
}

impl Default for Chase {
    fn default() -> Self {
        Self { fields: Mover::ALL.map(|mover| (CostField::new(mover), None)) }
    }
}

impl Chase {
    pub fn forget(&mut self) {
        self.fields.iter_mut().for_each(|(_, filled_from)| *filled_from = None);
    }

    fn field(&mut self, level: &Level, mover: Mover, hero: Hex, crowd: usize) -> &CostField {
        let (field, filled_from) = &mut self.fields[mover as usize];
        if filled_from.replace(hero) != Some(hero) {
            // Room for the whole crowd to spread out in, so the cost of a fill follows its size.
            field.set_budget(4096 + 8 * crowd as u32);
            field.fill(level, hero, u32::MAX);
        }
        field
    }
}

pub(in crate::sim) fn drive_enemies(sim: &mut Sim) {
    if sim.outcome.is_some() {
        return;
    }
    let (hero, hero_radius) = (sim.hero_body(), sim.rules.hero().body_radius());
    let level = &sim.ground.level;
    let mut units = sim.world.view_mut::<(&mut Unit, &mut Body, &mut Action)>();
    for &entity in &sim.roster[1..] {
        let Some((unit, body, action)) = units.get_mut(entity) else { continue };
        let kind = &sim.rules.kinds()[unit.kind];
        let distance = body.cell.distance(hero.cell);
        if !unit.alert && (sim.ticks + unit.id.0).is_multiple_of(LOOK_EVERY_TICKS) {
            unit.alert =
                distance <= kind.sight_cells && can_see(level, body.cell, hero.standing_on());
            sim.events.extend(unit.alert.then_some(Event::Alerted(unit.id)));
        }
        unit.alert &= distance <= kind.sight_cells + PATIENCE_CELLS;
        if !unit.alert || !action.is_free() || !arrives_soon(body, kind) {
            continue;
        }
        let apart = body.vector_to(&hero);
        let in_reach =
            |slot: &usize| apart.length() <= kind.attacks[*slot].reach() + hero_radius / 2.0;
        let slots: Vec<usize> = (0..kind.attacks.len()).filter(in_reach).collect();
        let can_strike = !slots.is_empty()
            && is_clear_between(level, body.cell, body.offset, body.offset + apart);
        if body.is_resting() {
            body.aim = angle_of(apart);
        }
        if !can_strike {
            let field = sim.chase.field(level, body.mover, hero.cell, sim.roster.len());
            let restless = (sim.ticks + 7 * unit.id.0).is_multiple_of(20);
            body.next = next_step(&sim.ground, field, body, hero.cell, restless);
        } else if body.is_resting() {
            let slot = slots[sim.rng.u32(0..slots.len() as u32) as usize];
            if action.can_start(slot) && is_lined_up(body, kind, slot) {
                action.start(slot, &kind.attacks[slot]);
            }
        }
    }
}

/// Whether a body could reach its cell in this tick. Until then it has nothing to decide.
fn arrives_soon(body: &Body, kind: &Kind) -> bool {
    let fastest_stride = kind.speed * SQRT_3 / f64::from(TICKS_PER_SECOND);
    body.offset.length_squared() <= fastest_stride * fastest_stride
}

/// An enemy commits to a blow only once it faces its target, so its tell shows where it will land.
fn is_lined_up(body: &Body, kind: &Kind, slot: usize) -> bool {
    kind.attacks[slot].is_all_round() || turn_between(body.facing, body.aim).abs() < 0.1
}

/// The open neighbour that is nearest the hero. Now and then, a unit that is stuck in a crowd steps
/// sideways, which is how a queue spreads into a ring.
fn next_step(
    ground: &Ground,
    field: &CostField,
    body: &Body,
    hero: Hex,
    restless: bool,
) -> Option<Hex> {
    // Outside the field, say with the hero out at sea, all that is left is to get closer.
    let remoteness = |cell: Hex| (field.cost(cell).unwrap_or(u32::MAX), cell.distance(hero));
    let here = remoteness(body.cell);
    let may_go_sideways = restless && here.0 != u32::MAX;
    let around = body.cell.neighbors().into_iter().map(|cell| (remoteness(cell), cell));
    let worthwhile =
        around.filter(|&(there, _)| there < here || (may_go_sideways && there == here));
    worthwhile.filter(|&(_, cell)| ground.is_open(cell, body.mover)).min().map(|(_, cell)| cell)
}
