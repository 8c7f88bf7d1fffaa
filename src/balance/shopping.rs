//! What the bot buys, and where it puts it.

use super::temper::Temper;
use super::ways;
use crate::hex::{Hex, HexSet};
use crate::nav::can_see;
use crate::rules::{Attack, Kind};
use crate::sim::{Command, Sim, Team, range_cells};

/// The cells that it thinks over for one purchase, at the height of its skill.
const MAX_SITES: u32 = 60;
const MAX_WAYS: usize = 8;
/// It stops buying at this many units, or it would fill the level with whatever is free.
const MAX_UNITS: usize = 300;

#[derive(Default)]
pub(super) struct Shopping {
    /// The kind that it is saving up for.
    wish: Option<String>,
    /// It has found no room, and does not look again before this tick.
    rests_until: u32,
}

impl Shopping {
    /// Returns `Some` if it bought something.
    pub fn spend(&mut self, sim: &mut Sim, team: Team, temper: &mut Temper) -> Option<()> {
        if sim.ticks() < self.rests_until || sim.members(team).len() >= MAX_UNITS {
            return None;
        }
        let is_useful = |kind: &&Kind| !kind.attacks.is_empty() || !kind.triggers.is_empty();
        let has_useful = sim.for_sale().any(|kind| is_useful(&kind));
        let offers = Vec::from_iter(sim.for_sale().filter(|kind| is_useful(kind) || !has_useful));
        // Of two that catch its eye it wants the better buy. If that is too dear, it may think again.
        let wished = self.wish.take().and_then(|name| sim.rules().kind_named(&name));
        let kind = match wished.filter(|_| !temper.chance(10)) {
            Some(kind) => kind,
            None => std::cmp::max_by_key(*temper.pick(&offers)?, *temper.pick(&offers)?, |it| {
                value_for_money(it)
            }),
        };
        let name = kind.name.clone();
        let range = range_cells(kind);
        if sim.may_afford(kind).is_err() {
            self.wish = Some(name);
            return None;
        }
        let build = |at: Hex| Command::Build { kind: name.clone(), at };
        let bought =
            sites(sim, team, range, temper).into_iter().any(|at| sim.try_apply(build(at)).is_ok());
        self.rests_until = if bought { 0 } else { sim.ticks() + 90 };
        bought.then_some(())
    }
}

fn value_for_money(kind: &Kind) -> u64 {
    let rate = |it: &Attack| {
        1_000_000 * u64::from(it.damage) / u64::from(it.total_ticks() + it.cooldown_ticks)
    };
    let price: u64 = kind.price.values().copied().map(u64::from).sum();
    kind.attacks.iter().map(rate).max().unwrap_or(0) * u64::from(range_cells(kind)) / price.max(1)
}

/// Some cells to build on, starting with the one that has the most of the foes' way in range.
fn sites(sim: &Sim, team: Team, range: u32, temper: &mut Temper) -> Vec<Hex> {
    let front = front(sim, team);
    let area = sim.level().story().build_area();
    let allowed = area.map(|it| Vec::from_iter(it.cells.iter().copied()));
    let sample = |_| match &allowed {
        Some(cells) => temper.pick(cells).copied(),
        None => {
            let around = Vec::from_iter(temper.pick(&front)?.within(range.clamp(2, 4)));
            temper.pick(&around).copied()
        }
    };
    let mut sites: Vec<Hex> =
        (0..MAX_SITES).filter_map(sample).filter(|&it| sim.unit_at(it).is_none()).collect();
    sites.truncate((MAX_SITES * temper.skill_percent / 100) as usize);
    sites.sort_by_cached_key(|&site| {
        let in_range = front.iter().filter(|cell| cell.distance(site) <= range);
        std::cmp::Reverse(in_range.filter(|&&cell| can_see(sim.passage(), site, cell)).count())
    });
    sites
}

/// The cells that foes will come along or, if no trigger says, where the two sides stand.
fn front(sim: &Sim, team: Team) -> Vec<Hex> {
    let ways = sim.spawn_ways().into_iter().take(MAX_WAYS);
    let planned =
        ways.filter_map(|(mover, from, to)| ways::plan(sim, mover, [from, to], &HexSet::default()));
    let front: Vec<Hex> = planned.flatten().collect();
    if !front.is_empty() {
        return front;
    }
    let seen = sim.units().filter(|it| it.team == team || sim.may_target(team, it.id()));
    seen.map(|it| it.cell()).chain(sim.level().goal()).take(200).collect()
}
