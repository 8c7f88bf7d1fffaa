//! `hexisle info`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::args::InfoArgs;
use super::failure::Failure;
use super::opening::{open_leniently, warn_of_unknown_kinds};
use crate::hex::Hex;
use crate::level::{Level, Terrain};
use crate::schema::Color;

#[derive(Serialize)]
struct Summary<'a> {
    cell_count: usize,
    sea_cost: u8,
    goal: Option<Hex>,
    terrains: Vec<Value>,
    units: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<CellList<'a>>,
}

/// Streams the cells, since there may be millions.
struct CellList<'a>(&'a Level);

impl Serialize for CellList<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_seq(self.0.cells().map(|(cell, terrain)| (cell.q, cell.r, &terrain.name)))
    }
}

pub(super) fn run(
    args: &InfoArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (level, rules) = open_leniently(&args.level, rules)?;
    warn_of_unknown_kinds(&args.level, &level, &rules);
    let mut counts = level.palette.table(|_| 0_usize);
    for (_, id) in level.cells.iter() {
        counts[id.slot()] += 1;
    }
    let terrains: Vec<(&Terrain, usize)> =
        level.terrains().map(|(id, terrain)| (terrain, counts[id.slot()])).collect();
    let print = if args.json { print_json } else { print_text };
    Ok(print(&level, &terrains, args.cells, out)?)
}

fn print_json(
    level: &Level,
    terrains: &[(&Terrain, usize)],
    cells: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let terrain = |&(it, count): &(&Terrain, usize)| {
        json!({
            "name": it.name, "color": Color(it.color), "decoration": it.decoration.name(),
            "walk": it.walk, "sail": it.sail, "blocks": it.blocks, "cell_count": count,
        })
    };
    let units = level
        .units()
        .map(|(cell, it)| json!({ "kind": it.kind, "at": cell, "facing": it.facing.name() }));
    let summary = Summary {
        cell_count: level.cell_count(),
        sea_cost: level.settings.sea_cost.get(),
        goal: level.goal(),
        terrains: terrains.iter().map(terrain).collect(),
        units: units.collect(),
        cells: cells.then_some(CellList(level)),
    };
    serde_json::to_writer(&mut *out, &summary)?;
    writeln!(out)
}

fn print_text(
    level: &Level,
    terrains: &[(&Terrain, usize)],
    cells: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = terrains
        .iter()
        .map(|(terrain, _)| terrain.name.chars().count())
        .fold(7, usize::max)
        .min(60);
    writeln!(out, "{} cells; open sea costs {}\n", level.cell_count(), level.settings.sea_cost)?;
    writeln!(out, "{:width$}     cells  walk  sail", "terrain")?;
    for (terrain, count) in terrains {
        let [walk, sail] = [terrain.walk, terrain.sail]
            .map(|cost| cost.map_or("-".into(), |cost| cost.to_string()));
        let blocks = if terrain.blocks { "  blocks" } else { "" };
        writeln!(out, "{:width$}  {count:8}  {walk:>4}  {sail:>4}{blocks}", terrain.name)?;
    }
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    for (_, unit) in level.units() {
        *kinds.entry(&unit.kind).or_default() += 1;
    }
    let kinds: Vec<String> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    writeln!(out, "\nunits: {}", if kinds.is_empty() { "none".into() } else { kinds.join(", ") })?;
    writeln!(out, "goal: {}", level.goal().map_or("none".into(), |goal| goal.to_string()))?;
    if cells {
        for (cell, terrain) in level.cells() {
            writeln!(out, "{cell} {}", terrain.name)?;
        }
    }
    Ok(())
}
