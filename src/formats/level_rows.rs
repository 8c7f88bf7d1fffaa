//! The rows of a level file, such as `-2,1: g g . s | 40,-20: x`.
//!
//! A row is a level line across the map. Keeping all its runs on one line means that painting a
//! cell changes one line, even when that joins or splits a run.

use rustc_hash::FxHashMap;

use crate::hex::Hex;
use crate::level::{CHUNK_SIDE, Cells, Level, OUT_OF_RANGE, TerrainId, cell_in_chunk};
use crate::sorting::Sorting;

/// A wider stretch of sea than this starts a new run.
const MAX_DOTS: i32 = 8;

/// Terrains by key, with each key packed into a number in lower case.
pub(super) struct Keys(FxHashMap<u32, TerrainId>);

fn pack(key: &str) -> Option<u32> {
    let packed = || {
        key.bytes().fold(1, |packed: u32, byte| packed << 7 | u32::from(byte.to_ascii_lowercase()))
    };
    (key.len() <= 4 && key.is_ascii()).then(packed)
}

impl Keys {
    pub fn of(level: &Level) -> Self {
        Self(level.terrains().filter_map(|(id, terrain)| Some((pack(&terrain.key)?, id))).collect())
    }

    /// A layer's keys are the numbers of its tiles, from 1.
    pub fn numbers(count: usize) -> Self {
        let keyed =
            |slot: usize| Some((pack(&(slot + 1).to_string())?, TerrainId::from_slot(slot)));
        Self((0..count).filter_map(keyed).collect())
    }

    pub fn read_row(&self, painted: &mut Cells, row: &str) -> Result<(), String> {
        row.split('|')
            .filter(|run| !run.trim().is_empty())
            .try_for_each(|run| self.read_run(painted, run))
    }

    fn read_run(&self, painted: &mut Cells, run: &str) -> Result<(), String> {
        let (start, keys) =
            run.split_once(':').ok_or("a run needs its start, as in \"0,-2: g g s\"")?;
        let start = start.parse::<Hex>().map_err(|error| error.to_string())?;
        let (first_column, row) = start.to_offset();
        let mut fault = None;
        let mut count = 0;
        let before = painted.len();
        let keyed = (first_column..).zip(keys.split_whitespace()).filter(|&(_, key)| key != ".");
        let cells = keyed.map_while(|(column, key)| {
            let cell = Hex::from_offset(column, row);
            let id = pack(key).and_then(|key| self.0.get(&key));
            if id.is_none() {
                let key: String = key.chars().take(20).collect();
                fault = Some(format!(
                    "unknown terrain key {key:?} at {cell} (keys need spaces between them)"
                ));
            } else if !cell.in_range() {
                fault = Some(OUT_OF_RANGE.to_string());
            }
            count += 1;
            fault.is_none().then_some((cell, id.copied()))
        });
        painted.set_all(cells).map_err(|error| error.to_string())?;
        match fault {
            Some(fault) => Err(fault),
            None if painted.len() == before + count => Ok(()),
            None => {
                Err(format!("the run from {start} covers a cell that an earlier run has painted"))
            }
        }
    }
}

/// From north to south. `keys` are indexed by `TerrainId::number`.
pub(super) fn write_rows(cells: &Cells, keys: &[&str]) -> impl Iterator<Item = String> + use<> {
    let mut rows: FxHashMap<i32, (String, i32)> = FxHashMap::default();
    // Eastward along a row q rises and r falls, so this order meets its cells from west to east.
    let mut chunks = cells.keys();
    chunks.sort_on(|key| (key.q, -key.r));
    let side = CHUNK_SIDE as usize;
    for key in chunks {
        let chunk = cells.chunk(key);
        for index in (0..side * side).map(|step| step % side * side + step / side) {
            let Some(id) = chunk.cells[index] else { continue };
            let cell = cell_in_chunk(key, index);
            let (column, row) = cell.to_offset();
            let (text, next_column) =
                rows.entry(row).or_insert_with(|| (format!("{cell}:"), column));
            match column - *next_column {
                gap @ 0..=MAX_DOTS => text.extend((0..gap).map(|_| " .")),
                _ => *text += &format!(" | {cell}:"),
            }
            text.extend([" ", keys[TerrainId::number(Some(id))]]);
            *next_column = column + 1;
        }
    }
    let mut rows: Vec<(i32, (String, i32))> = rows.into_iter().collect();
    rows.sort_on(|&(row, _)| row);
    rows.into_iter().map(|(_, (text, _))| text)
}
