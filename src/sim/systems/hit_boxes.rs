use crate::rules::Phase;
use crate::sim::Sim;
use crate::sim::components::{Action, Body, HitBox, State, Unit};

/// Carries each hit box along with its owner, and switches it on or off.
pub(in crate::sim) fn follow_owners(sim: &mut Sim) {
    let owners = sim.roster.world.view::<(&Unit, &Body, &Action)>();
    for hit_box in &mut sim.roster.world.query::<&mut HitBox>() {
        let Some((unit, body, action)) = owners.get(hit_box.owner) else { continue };
        let kind = &sim.rules.kinds()[unit.kind];
        let data = &kind.hit_boxes[hit_box.index];
        let committed = matches!(action.phase(kind), Some(Phase::Active | Phase::Recovery));
        let dodging = matches!(action.state, State::Dodging { .. });
        hit_box.enabled = unit.health > 0 && !dodging && !(committed && data.off_while_attacking);
        hit_box.origin = body.cell;
        hit_box.motion = body.motion(body.cell).map(|owner| data.pose(owner));
    }
}
