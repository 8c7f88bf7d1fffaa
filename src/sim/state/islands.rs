//! Which of the endless islands are in the game now, and what has been taken from the others.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::hex::{Hex, HexMap};
use crate::level::TerrainId;
use crate::sim::ids::UnitId;

/// What a plot has put into the game.
#[derive(Clone, Default)]
pub(in crate::sim) struct GrownPlot {
    pub cells: Arc<[(Hex, TerrainId)]>,
    /// Each with its place in the site's list.
    pub pieces: Vec<(usize, UnitId)>,
}

#[derive(Clone, Default)]
pub(in crate::sim) struct Islands {
    /// The plots that the humans' units were in at the last look.
    pub anchors: Vec<Hex>,
    pub grown: BTreeMap<Hex, GrownPlot>,
    /// For each plot that has been dropped, a bit for each piece that is gone for good.
    pub taken: Arc<HexMap<u64>>,
    /// A sum over those, which stands in for them in the game's hash.
    pub checksum: u64,
}
