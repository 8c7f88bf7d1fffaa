//! Makes the endless islands near each human's units, and drops those that they have left behind.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::components::UnitId;
use super::hash::{cell_bits, fingerprint};
use super::{Sim, effects, spawn};
use crate::hex::{Direction, Hex, HexMap};
use crate::level::{CHUNK_SIDE, ENEMY, Level, TerrainId, locate};
use crate::rules::Owner;
use crate::wilds::{Site, plots_around};

const LOOK_EVERY_TICKS: u32 = 4;
/// Units that are spread over more plots than this get islands only round the first of them.
const MAX_ANCHORS: usize = 16;

/// What a plot has put into the game.
#[derive(Clone, Default)]
struct Grown {
    cells: Arc<[(Hex, TerrainId)]>,
    /// Each with its place in the site's list.
    pieces: Vec<(usize, UnitId)>,
}

#[derive(Clone)]
pub(super) struct Islands {
    /// The level as its designer left it. Nothing grows on its cells.
    own: Level,
    anchors: Vec<Hex>,
    grown: BTreeMap<Hex, Grown>,
    /// For each plot that has been dropped, a bit for each piece that is gone for good.
    taken: Arc<HexMap<u64>>,
    checksum: u64,
}

impl Islands {
    pub fn of(level: &Level) -> Option<Self> {
        let new = |_| Self {
            own: level.clone(),
            anchors: Vec::new(),
            grown: BTreeMap::new(),
            taken: Arc::default(),
            checksum: 0,
        };
        level.settings.islands.map(new)
    }

    pub fn word(&self) -> u64 {
        fingerprint(&[self.checksum, self.grown.len() as u64])
    }

    /// Whether the game has the ground there. Elsewhere it sees only sea.
    pub fn knows(&self, cell: Hex) -> bool {
        self.grown.contains_key(&locate(cell).0) || self.own.cells.get(cell).is_some()
    }

    fn grow(&mut self, sim: &mut Sim, plot: Hex) {
        let Some(site) = Site::of(plot, sim.level(), &sim.rules) else {
            return drop(self.grown.insert(plot, Grown::default()));
        };
        let is_free = |&(cell, id): &(Hex, TerrainId)| {
            sim.level().cells.get(cell).is_none() && sim.may_paint(cell, Some(id))
        };
        let mut grown =
            Grown { cells: site.cells.into_iter().filter(is_free).collect(), pieces: Vec::new() };
        sim.ground.reshape(grown.cells.iter().map(|&(cell, id)| (cell, Some(id))));
        let (taken, team) = (self.taken.get(&plot).copied().unwrap_or(0), sim.teams.named(ENEMY));
        for (index, (cell, what)) in
            site.pieces.into_iter().enumerate().filter(|(index, _)| taken >> index & 1 == 0)
        {
            let has_room = match what {
                Owner::Kind(kind) => sim.ground.is_open(cell, sim.rules.kinds()[kind].moves),
                Owner::Thing(_) => sim.ground.holder(cell).is_none(),
            };
            if has_room && sim.ground.thing_at(cell).is_none() && self.own.cells.get(cell).is_none()
            {
                grown.pieces.extend(
                    spawn::add(sim, what, cell, team, Direction::S.angle(), None)
                        .map(|id| (index, id)),
                );
            }
        }
        self.grown.insert(plot, grown);
    }

    /// It stays while anyone who is not its own stands there.
    fn wither(&mut self, sim: &mut Sim, plot: Hex) -> Option<()> {
        let (grown, enemy) = (self.grown.get(&plot)?, sim.teams.named(ENEMY));
        let is_own = |id: UnitId| {
            sim.roster.piece(id).is_some_and(|it| it.team.is_none_or(|team| team == enemy))
        };
        let is_visitor =
            |id: UnitId| !is_own(id) || !grown.pieces.iter().any(|&(_, own)| own == id);
        if grown.cells.iter().filter_map(|&(cell, _)| sim.ground.holder(cell)).any(is_visitor) {
            return None;
        }
        let (kept, gone): (Vec<_>, Vec<_>) = grown.pieces.iter().partition(|&&(_, id)| is_own(id));
        let gone = gone.into_iter().fold(0, |bits, (index, _): (usize, UnitId)| bits | 1 << index);
        if gone != 0 {
            *Arc::make_mut(&mut self.taken).entry(plot).or_default() |= gone;
            self.checksum = self.checksum.wrapping_add(fingerprint(&[cell_bits(Some(plot)), gone]));
        }
        kept.into_iter().for_each(|(_, id)| _ = effects::remove(sim, id));
        // What has been painted over since stays.
        let cells = self.grown.remove(&plot)?.cells;
        let untouched = cells.iter().filter(|&&(cell, id)| sim.level().cells.get(cell) == Some(id));
        sim.ground.reshape(Vec::from_iter(untouched.map(|&(cell, _)| (cell, None))).into_iter());
        Some(())
    }
}

pub(super) fn tend(sim: &mut Sim) {
    let Some(mut islands) =
        sim.islands.take_if(|_| sim.ticks.is_multiple_of(LOOK_EVERY_TICKS) && !sim.is_trial)
    else {
        return;
    };
    let mut anchors = Vec::new();
    for unit in sim
        .human_teams()
        .flat_map(|team| sim.members(team))
        .take(256)
        .filter_map(|id| sim.roster.actor(id))
    {
        let plot = locate(unit.body.cell).0;
        anchors.extend((anchors.len() < MAX_ANCHORS && !anchors.contains(&plot)).then_some(plot));
    }
    if anchors != islands.anchors && !anchors.is_empty() {
        // A plot is dropped further out than it is made, so that sailing to and fro remakes none.
        let is_far = |plot: &Hex| {
            anchors.iter().all(|it| (it.q - plot.q).abs().max((it.r - plot.r).abs()) > 2)
        };
        for plot in Vec::from_iter(islands.grown.keys().copied().filter(is_far)) {
            islands.wither(sim, plot);
        }
        for plot in anchors.iter().flat_map(|&plot| plots_around(plot * CHUNK_SIDE, 1)) {
            if !islands.grown.contains_key(&plot) {
                islands.grow(sim, plot);
            }
        }
        islands.anchors = anchors;
    }
    sim.islands = Some(islands);
}
