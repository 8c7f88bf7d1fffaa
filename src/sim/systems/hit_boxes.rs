//! Carries each hit box along with its owner, and switches it on or off.

use crate::rules::Phase;
use crate::sim::state::{Activity, Body, Doing, GameState, HitBox, Unit};

pub(in crate::sim) fn follow_owners(game: &mut GameState) {
    let owners = game.units.world.view::<(&Unit, &Body, &Activity)>();
    let mut hit_boxes = game.units.world.view::<&mut HitBox>();
    for &(_, owner) in game.units.awake().iter() {
        let Some((unit, body, activity)) = owners.get(owner) else { continue };
        let kind = game.setup.kind(unit.kind);
        let is_committed = matches!(activity.phase(kind), Some(Phase::Active | Phase::Recovery));
        let can_be_hit = unit.health > 0 && !matches!(activity.doing, Doing::Dodging { .. });
        let motion = body.motion(body.cell);
        for &entity in &unit.hit_boxes {
            let Some(hit_box) = hit_boxes.get_mut(entity) else { continue };
            let data = &kind.hit_boxes[hit_box.index];
            hit_box.is_on = can_be_hit && !(is_committed && data.off_while_attacking);
            hit_box.origin = body.cell;
            hit_box.motion = motion.map(|pose| data.pose(pose));
        }
    }
}
