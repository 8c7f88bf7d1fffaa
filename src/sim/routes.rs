//! A unit's way to a cell. The preview under the pointer and the walk itself both come from here.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::components::{Body, Goal, Team, UnitId};
use super::roster::{Actor, Tag};
use super::{CELLS_PER_FRAME, SEARCH_BUDGET, Sim};
use crate::hex::{Hex, HexSet, SQRT_3};
use crate::level::{Level, Mover};
use crate::nav::{CostField, Explored, Path, PathError, Pathfinder};
use crate::rules::Owner;

/// The cells that brains may search in a tick. It is a count and not a time, so that replays hold.
const CREDIT_PER_TICK: i64 = 12_000;
/// How many of `Pathfinder`'s cells one of `Explored`'s takes the time of.
const LOCAL_CELL_PRICE: i64 = 8;
/// The most cells that a search among units or through fog visits.
pub(super) const LOCAL_BUDGET: u32 = 40_000;

/// The memory of searches. No result depends on it, so clones of a game share it.
pub(super) struct Scratch {
    finders: [Pathfinder; 3],
    pub voyage: super::voyage::Progress,
    /// The first edition's cost field for each mover.
    pub fields: [(CostField, Option<FilledFor>); 3],
}

/// A level, a cell and a budget.
type FilledFor = (Level, (Hex, u32));

#[derive(Clone)]
pub(super) struct Searches {
    scratch: Arc<Mutex<Scratch>>,
    pub credit: i64,
    /// For each mover, the cell and budget that the first edition's chasers last asked for.
    pub chase: [Option<(Hex, u32)>; 3],
}

impl Default for Searches {
    fn default() -> Self {
        let finders = Mover::ALL.map(|mover| Pathfinder::new(mover).with_budget(SEARCH_BUDGET));
        let fields = Mover::ALL.map(|mover| (CostField::new(mover), None));
        let scratch = Arc::new(Mutex::new(Scratch { finders, voyage: Default::default(), fields }));
        Self { scratch, credit: 0, chase: [None; 3] }
    }
}

impl Searches {
    pub fn scratch(&self) -> MutexGuard<'_, Scratch> {
        self.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn with_finder<T>(&self, mover: Mover, task: impl FnOnce(&mut Pathfinder) -> T) -> T {
        task(&mut self.scratch().finders[mover as usize])
    }

    /// Brains stop searching first, so that a human's orders seldom wait.
    pub fn is_spent(&self, is_own_idea: bool) -> bool {
        self.credit <= if is_own_idea { 0 } else { -2 * CREDIT_PER_TICK }
    }

    /// A brain's way round a crowd mostly fails, so such ways get only the first of a tick's credit.
    pub fn has_little_to_spare(&self) -> bool {
        self.credit <= CREDIT_PER_TICK * 3 / 4
    }

    /// A long search is paid off over the next ticks, but holds the others up for only so many.
    pub fn renew_credit(&mut self) {
        self.credit = (self.credit + CREDIT_PER_TICK).clamp(-10 * CREDIT_PER_TICK, CREDIT_PER_TICK);
    }
}

/// The work that searches have done, to be taken off the credit.
#[derive(Default)]
pub(super) struct Bill {
    pub cells: i64,
    /// The most cells that any one search may visit, if there is such a limit.
    pub cap: Option<u32>,
    pub has_hit_cap: bool,
}

impl Bill {
    pub fn add_local(&mut self, cells: u32) {
        self.cells += LOCAL_CELL_PRICE * i64::from(cells);
    }
}

impl Sim {
    /// The path that [`super::Command::Go`] would take. In mid-step it starts at the cell ahead, or
    /// at the one behind if turning back is cheaper.
    pub fn route_to(&mut self, goal: Hex) -> Result<Path, PathError> {
        let me = self.lead().and_then(|id| self.roster.actor(id)).ok_or(PathError::NoPath)?;
        best_way(self, &me, goal, &mut Bill::default())
    }

    /// The same for the pointer, which must not hold up a frame: `None` until it has been asked
    /// often enough to finish. A far goal's preview always starts at the cell ahead.
    pub(crate) fn preview_route(&self, id: UnitId, goal: Hex) -> Option<Result<Path, PathError>> {
        let Some(me) = self.roster.actor(id) else { return Some(Err(PathError::NoPath)) };
        let goal = waypoint(self, &me, goal);
        if self.fog_of(me.team).is_none() {
            let (answer, visited) = self.searches.with_finder(me.body.mover, |finder| {
                let level = &self.ground.passage;
                (finder.find_a_little(level, me.body.cell, goal, CELLS_PER_FRAME), finder.visited())
            });
            if answer.is_none() || visited > CELLS_PER_FRAME {
                return answer;
            }
        }
        Some(best_way(self, &me, goal, &mut Bill::default()))
    }

    /// Lends out a mover's pathfinder, to show its last search.
    pub(crate) fn with_finder<T>(&self, mover: Mover, task: impl FnOnce(&Pathfinder) -> T) -> T {
        self.searches.with_finder(mover, |finder| task(finder))
    }

    /// What a team believes that it costs to enter a cell.
    pub(super) fn known_cost(&self, team: Team, cell: Hex, mover: Mover) -> Option<u32> {
        let cost = match self.fog_of(team) {
            Some(fog) => fog.cost(cell, mover),
            None => self.ground.passage.cost(cell, mover),
        };
        cost.filter(|_| cell.in_range()).map(u32::from)
    }

    /// Whoever else holds a cell, unless fog hides them from this unit's team.
    pub(super) fn known_holder(&self, me: &Actor, cell: Hex) -> Option<Actor> {
        let other = self.roster.actor(self.ground.holder(cell).filter(|&id| id != me.id)?)?;
        self.is_seen_by(me.team, &other).then_some(other)
    }

    /// The same as asking for [`Sim::known_holder`], but quicker where there is no fog.
    pub(super) fn seems_vacant(&self, me: &Actor, cell: Hex) -> bool {
        match self.fog_of(me.team) {
            Some(_) => self.known_holder(me, cell).is_none(),
            None => self.ground.holder(cell).is_none_or(|id| id == me.id),
        }
    }

    fn is_walled_by_unit(&self, me: &Actor, cell: Hex) -> bool {
        self.known_holder(me, cell).is_some_and(|it| !self.rules.kinds()[it.kind].can_move())
    }

    fn has_fixed_units(&self) -> bool {
        let mut fixed = self.rules.kinds().iter().enumerate().filter(|(_, kind)| !kind.can_move());
        fixed.any(|(kind, _)| !self.roster.tagged(Tag::Kind(Owner::Kind(kind))).is_empty())
    }

    /// Whether a team believes that a solid thing is on a cell.
    pub(super) fn knows_solid(&self, team: Team, cell: Hex) -> bool {
        match self.fog_of(team).filter(|fog| !fog.shows(cell)) {
            Some(fog) => fog.remembers_solid(cell),
            None => self.ground.thing_at(cell).is_some_and(|thing| thing.solid),
        }
    }

    pub(super) fn connects(&self, me: &Actor, cell: Hex) -> bool {
        let (level, body) = (&self.ground.passage, &me.body);
        self.searches.with_finder(body.mover, |finder| finder.connects(level, body.cell, cell))
    }
}

/// Among endless islands, a far goal's ground is not there yet, so a unit makes for a cell on the way.
pub(super) fn waypoint(sim: &Sim, me: &Actor, goal: Hex) -> Hex {
    const LEG_CELLS: usize = 24;
    let Some(islands) = sim.islands.as_ref().filter(|it| !it.knows(goal)) else { return goal };
    let ahead = me.body.cell.line_to(goal).skip(LEG_CELLS).take(4 * LEG_CELLS);
    let is_open = |&cell: &Hex| {
        sim.ground.holder(cell).is_none()
            && sim.connects(me, cell)
            && (sim.level().cells.get(cell).is_none() || !islands.knows(cell))
    };
    ahead.into_iter().find(is_open).unwrap_or(goal)
}

/// Whether a unit could get to a cell, or beside the solid thing there, as far as its team knows.
pub(super) fn may_get_to(sim: &Sim, me: &Actor, goal: Hex) -> bool {
    match sim.fog_of(me.team) {
        Some(_) => {
            sim.known_cost(me.team, goal, me.body.mover).is_some() || sim.knows_solid(me.team, goal)
        }
        None => ends_for(sim, me, goal).into_iter().any(|cell| sim.connects(me, cell)),
    }
}

pub(super) fn ends_for(sim: &Sim, me: &Actor, goal: Hex) -> Vec<Hex> {
    if sim.knows_solid(me.team, goal) { goal.neighbors().into() } else { vec![goal] }
}

/// From the cell ahead, or from the one behind if turning back in mid-step is cheaper.
pub(super) fn best_way(
    sim: &Sim,
    me: &Actor,
    goal: Hex,
    bill: &mut Bill,
) -> Result<Path, PathError> {
    let (onward, body): (Path, &Body) = (way(sim, me, me.body.cell, goal, bill)?, &me.body);
    // Past the border, the cell behind is no longer held, so someone else may have it.
    let behind = body.cell + Hex::at(body.offset.normalize_or_zero() * SQRT_3);
    let may_turn = Some(behind) == body.leaving || sim.ground.is_open(behind, body.mover);
    if body.is_resting() || body.shove.is_some() || !may_turn {
        return Ok(onward);
    }
    let total = |path: &Path| {
        let steps = body.offset.distance((path.cells[0] - body.cell).center()) / SQRT_3;
        f64::from(path.cost)
            + steps * f64::from(sim.ground.cost(path.cells[0], body.mover).unwrap_or(1))
    };
    Ok(way(sim, me, behind, goal, bill)
        .ok()
        .filter(|back| total(back) < total(&onward))
        .unwrap_or(onward))
}

/// The cheapest way to a cell or to the side of a solid thing, round units that never move if it can be.
pub(super) fn way(
    sim: &Sim,
    me: &Actor,
    from: Hex,
    goal: Hex,
    bill: &mut Bill,
) -> Result<Path, PathError> {
    let ends =
        if goal.in_range() { ends_for(sim, me, goal) } else { return Err(PathError::TooFar) };
    let local = |shuns_units: bool, bill: &mut Bill| {
        let cost = |cell: Hex, _| {
            let is_shunned = shuns_units && cell != goal && sim.is_walled_by_unit(me, cell);
            sim.known_cost(me.team, cell, me.body.mover).filter(|_| !is_shunned)
        };
        let (least, short) =
            (sim.ground.passage.least_cost(me.body.mover), u32::from(ends.len() > 1));
        let estimate = |cell: Hex| {
            cell.distance(goal).saturating_sub(short).saturating_mul(least).min(1 << 30)
        };
        let found = Explored::from(from, LOCAL_BUDGET, cost, estimate, |cell| ends.contains(&cell));
        bill.add_local(found.visited);
        found.path_from(from, LOCAL_BUDGET)
    };
    let path = match sim.fog_of(me.team) {
        Some(_) if !may_get_to(sim, me, goal) => Err(PathError::NoPath),
        Some(_) => local(false, bill),
        None => sim.searches.with_finder(me.body.mover, |finder| {
            let paths = ends.iter().map(|&end| {
                let path = finder.find_afresh(
                    &sim.ground.passage,
                    from,
                    end,
                    if bill.has_hit_cap { 0 } else { bill.cap.unwrap_or(u32::MAX) },
                );
                bill.has_hit_cap |= path.is_none();
                let path = path.unwrap_or(Err(PathError::TooFar));
                bill.cells += i64::from(finder.visited()) + 30;
                path
            });
            let cheapest =
                paths.min_by_key(|path| path.as_ref().map_or(u32::MAX, |path| path.cost));
            cheapest.unwrap_or(Err(PathError::NoPath))
        }),
    }?;
    let is_walled = |&cell: &Hex| cell != goal && sim.is_walled_by_unit(me, cell);
    let must_go_round = sim.edition.walks_round_units()
        && sim.has_fixed_units()
        && path.cells.iter().any(is_walled);
    Ok(if must_go_round { local(true, bill).unwrap_or(path) } else { path })
}

/// The cell to make for: in an area, the nearest that is free, or else the nearest of all.
pub(super) fn destination(sim: &Sim, me: &Actor, goal: Goal, bill: &mut Bill) -> Option<Hex> {
    let cells = match goal {
        Goal::Cell(cell) => return Some(cell),
        Goal::Area(index) => &sim.level().story().areas[index].cells,
    };
    bill.cells += 4 * cells.len() as i64;
    let reachable = cells.iter().copied().filter(|&cell| sim.connects(me, cell));
    reachable
        .min_by_key(|&cell| (sim.known_holder(me, cell).is_some(), cell.distance(me.body.cell)))
}

/// A cell near `goal` for each of a group. The goal itself goes to whoever is nearest.
pub(super) fn spread(sim: &Sim, group: &mut [Actor], goal: Hex) -> Vec<(UnitId, Hex)> {
    group.sort_by_key(|me| (me.body.cell.distance(goal), me.id));
    let members: HexSet =
        group.iter().flat_map(|it| [it.body.cell, it.body.standing_on()]).collect();
    let mut places = Vec::from_iter(group.first().map(|first| (first.id, goal)));
    let mut taken = HexSet::from_iter([goal]);
    for mover in Mover::ALL {
        let mut waiting = group.iter().skip(1).filter(|me| me.body.mover == mover).peekable();
        let Some(&&scout) = waiting.peek() else { continue };
        let step = |cell: Hex, _| sim.known_cost(scout.team, cell, mover).map(|_| 1);
        let around = Explored::from(goal, 4 * group.len() as u32 + 64, step, |_| 0, |_| false);
        let mut cells = around.cells().into_iter().map(|(_, cell)| cell).filter(|&cell| {
            (members.contains(&cell) || sim.known_holder(&scout, cell).is_none())
                && taken.insert(cell)
        });
        places.extend(waiting.map(|me| (me.id, cells.next().unwrap_or(goal))));
    }
    places
}
