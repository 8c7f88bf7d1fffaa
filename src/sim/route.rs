//! The hero's way to a cell. The preview under the pointer and the walk itself both come from here.

use super::Sim;
use super::components::Body;
use crate::hex::{Hex, SQRT_3};
use crate::nav::{Path, PathError};

impl Sim {
    /// The path that [`super::Command::Go`] would take. In mid-step it starts at the cell ahead, or
    /// at the one behind if turning back is cheaper. It needs `&mut` only for the search's memory.
    pub fn route_to(&mut self, goal: Hex) -> Result<Path, PathError> {
        let body = self.hero_body();
        let level = &self.ground.level;
        let onward = self.finder.find(level, body.cell, goal)?;
        // Past the border, the cell behind is no longer held, so someone else may have it.
        let behind = body.cell + Hex::at(body.offset.normalize_or_zero() * SQRT_3);
        let may_turn = Some(behind) == body.leaving || self.ground.is_open(behind, body.mover);
        if body.is_resting() || body.shove.is_some() || !may_turn {
            return Ok(onward);
        }
        let total = |path: &Path| {
            let steps = body.offset.distance((path.cells[0] - body.cell).center()) / SQRT_3;
            f64::from(path.cost)
                + steps * f64::from(level.cost(path.cells[0], body.mover).unwrap_or(1))
        };
        Ok(match self.finder.find(level, behind, goal) {
            Ok(back) if total(&back) < total(&onward) => back,
            _ => onward,
        })
    }

    pub(super) fn hero_body(&self) -> Body {
        self.body(self.hero).expect("the hero is never despawned")
    }

    pub(super) fn body(&self, unit: hecs::Entity) -> Option<Body> {
        self.world.get::<&Body>(unit).ok().map(|body| (*body).clone())
    }
}
