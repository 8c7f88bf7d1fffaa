//! The hero's way to a cell. The preview under the pointer and the walk itself both come from here.

use super::components::Body;
use super::{CELLS_PER_FRAME, Sim};
use crate::hex::{Hex, SQRT_3};
use crate::nav::{Path, PathError};

impl Sim {
    /// The path that [`super::Command::Go`] would take. In mid-step it starts at the cell ahead, or
    /// at the one behind if turning back is cheaper. It needs `&mut` only for the search's memory.
    pub fn route_to(&mut self, goal: Hex) -> Result<Path, PathError> {
        let from = self.hero_body().cell;
        let onward = self.finder.find(&self.ground.level, from, goal)?;
        Ok(self.or_turn_back(onward, goal))
    }

    /// The same for the pointer, which must not hold up a frame: `None` until it has been asked
    /// often enough to finish. A far goal's preview always starts at the cell ahead.
    pub(crate) fn preview_route(&mut self, goal: Hex) -> Option<Result<Path, PathError>> {
        let from = self.hero_body().cell;
        let onward = self.finder.find_a_little(&self.ground.level, from, goal, CELLS_PER_FRAME)?;
        let is_far = self.finder.visited() > CELLS_PER_FRAME;
        Some(onward.map(|path| if is_far { path } else { self.or_turn_back(path, goal) }))
    }

    fn or_turn_back(&mut self, onward: Path, goal: Hex) -> Path {
        let (body, level) = (self.hero_body(), &self.ground.level);
        // Past the border, the cell behind is no longer held, so someone else may have it.
        let behind = body.cell + Hex::at(body.offset.normalize_or_zero() * SQRT_3);
        let may_turn = Some(behind) == body.leaving || self.ground.is_open(behind, body.mover);
        if body.is_resting() || body.shove.is_some() || !may_turn {
            return onward;
        }
        let total = |path: &Path| {
            let steps = body.offset.distance((path.cells[0] - body.cell).center()) / SQRT_3;
            f64::from(path.cost)
                + steps * f64::from(level.cost(path.cells[0], body.mover).unwrap_or(1))
        };
        match self.finder.find(level, behind, goal) {
            Ok(back) if total(&back) < total(&onward) => back,
            _ => onward,
        }
    }

    pub(super) fn hero_body(&self) -> Body {
        self.body(self.hero).expect("the hero is never despawned")
    }

    pub(super) fn body(&self, unit: hecs::Entity) -> Option<Body> {
        self.world.get::<&Body>(unit).ok().map(|body| (*body).clone())
    }
}
