use fastrand::Rng;

use super::noise::Noise;
use crate::hex::Hex;
use crate::level::{CHUNK_SIDE, Level, Mover, TerrainId, locate};
use crate::rules::{IslandKind, KindId, Rules};

/// Each has a bit in what a game remembers of its plot.
const MAX_PIECES: usize = 64;
/// Of a hundred plots.
const OPEN_WATER: u32 = 18;
/// No place has its middle nearer 0,0 than this, which leaves room for a level's own island.
const HOME_CELLS: u32 = 26;
/// However far out, there are at most this many times the pieces.
const MOST_CROWDED: f64 = 4.0;

/// What grows in one plot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Site {
    pub cells: Vec<(Hex, TerrainId)>,
    pub pieces: Vec<(Hex, KindId)>,
}

/// The plots within some number of the one that holds a cell.
pub(crate) fn plots_around(cell: Hex, reach: i32) -> impl Iterator<Item = Hex> {
    let key = locate(cell).0;
    (-reach..=reach).flat_map(move |r| (-reach..=reach).map(move |q| key + Hex::new(q, r)))
}

impl Site {
    /// `level` gives the seed and the terrains. Its cells play no part.
    pub fn of(plot: Hex, level: &Level, rules: &Rules) -> Option<Self> {
        let seed = level.settings.islands?;
        let mut rng =
            Rng::with_seed(u64::from(plot.scatter(seed)) << 32 | u64::from(plot.scatter(!seed)));
        let middle = plot * CHUNK_SIDE + Hex::new(CHUNK_SIDE / 2, CHUNK_SIDE / 2);
        let away = middle.distance(Hex::ZERO);
        let is_open = rng.u32(0..100) < OPEN_WATER;
        let kind =
            choose(rules.islands(), away, &mut rng).filter(|_| !is_open && middle.in_range())?;
        let radius = rng.u32(kind.radius[0]..=kind.radius[1]);
        let slack = (IslandKind::MAX_RADIUS - radius) as i32;
        let center = middle + Hex::new(rng.i32(-slack..=slack), rng.i32(-slack..=slack));
        if center.distance(Hex::ZERO) < HOME_CELLS {
            return None;
        }
        let cells = raise(kind, center, radius, level, &mut rng);
        let crowding = (1.0 + f64::from(away) / f64::from(kind.doubles_at)).min(MOST_CROWDED);
        let things = kind
            .things
            .iter()
            .map(|(name, count)| (rules.thing_index(name).map(KindId::Thing), count));
        let foes =
            kind.foes.iter().map(|(name, count)| (rules.kind_index(name).map(KindId::Unit), count));
        let mut site = Self { cells, pieces: Vec::new() };
        for (what, count) in things.chain(foes) {
            for _ in 0..(count * crowding + rng.f64()) as u32 {
                if let Some(what) = what {
                    site.settle(what, level, rules, &mut rng);
                }
            }
        }
        Some(site)
    }

    fn settle(&mut self, what: KindId, level: &Level, rules: &Rules, rng: &mut Rng) {
        let mover =
            if let KindId::Unit(kind) = what { rules.kinds()[kind].moves } else { Mover::Walk };
        let is_free = |cell: Hex| self.pieces.iter().all(|&(taken, _)| taken != cell);
        // The higher of two, so that pieces keep away from the water's edge.
        let count = self.cells.len() as u32;
        let mut pick = || {
            if mover == Mover::Sail {
                rng.u32(0..count)
            } else {
                rng.u32(0..count).max(rng.u32(0..count))
            }
        };
        let tries = (0..12).take_while(|_| count > 0 && self.pieces.len() < MAX_PIECES);
        let mut spots = tries.map(|_| self.cells[pick() as usize]);
        let spot =
            spots.find(|&(cell, id)| level.cost_of(Some(id), mover).is_some() && is_free(cell));
        self.pieces.extend(spot.map(|(cell, _)| (cell, what)));
    }
}

fn choose<'a>(kinds: &'a [IslandKind], away: u32, rng: &mut Rng) -> Option<&'a IslandKind> {
    let mut possible = kinds.iter().filter(|kind| kind.from <= away);
    let total: u32 = possible.clone().map(|kind| kind.weight).sum();
    let mut left = rng.u32(0..total.max(1));
    possible.find(|kind| {
        let is_it = left < kind.weight;
        left = left.saturating_sub(kind.weight);
        is_it
    })
}

/// From the lowest cell to the highest.
fn raise(
    kind: &IslandKind,
    center: Hex,
    radius: u32,
    level: &Level,
    rng: &mut Rng,
) -> Vec<(Hex, TerrainId)> {
    let reach = 1.5 * f64::from(radius) + 1.0;
    let [hills, patches] =
        [0.75, 0.4].map(|share| Noise { seed: rng.u64(..), wavelength: reach * share + 1.5 });
    let heights = center.within(radius).filter(|cell| cell.in_range()).filter_map(|cell| {
        let point = (cell - center).center();
        // Hills scale the dome and do not add to it, so the land never reaches the rim.
        let height = (1.0 - point.length() / reach).max(0.0)
            * (1.0 + 0.85 * hills.at(point + 0.37).clamp(-1.1, 1.1));
        (height > 0.13).then(|| (((height + 0.5 * height * patches.at(point)) * 1e6) as i64, cell))
    });
    let mut heights = Vec::from_iter(heights);
    heights.sort_unstable();
    let terrains = Vec::from_iter(kind.ground.iter().map(|name| level.terrain_like(name)));
    let count = heights.len();
    let banded = heights.into_iter().enumerate();
    banded
        .filter_map(|(rank, (_, cell))| Some((cell, terrains[rank * terrains.len() / count]?)))
        .collect()
}
