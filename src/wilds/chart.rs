//! A level with some of its islands filled in, for whatever looks at them and does not play them.

use std::sync::Arc;

use super::site::Site;
use crate::hex::{Direction, Hex, HexMap, HexSet};
use crate::level::{Level, LevelError, Palette, Terrain, Thing, Unit};
use crate::rules::{KindId, Rules};

/// The same level, with each built-in terrain that its islands need and it lacks.
pub(crate) fn with_terrains(level: &Level, rules: &Rules) -> Level {
    let mut level = level.clone();
    let usual = Palette::full();
    for name in rules
        .islands()
        .iter()
        .flat_map(|kind| &kind.ground)
        .filter(|_| level.settings.islands.is_some())
        .collect::<Vec<_>>()
    {
        let terrain = usual.iter().find(|(_, it)| crate::trigger::names::same(&it.name, name));
        if let Some((_, terrain)) = terrain.filter(|_| level.terrain_like(name).is_none()) {
            let _ = level.add_terrain(Terrain { key: String::new(), ..terrain.clone() });
        }
    }
    level
}

/// Makes a plot's island the level's own, pieces and all. Returns whether there was any of it left.
pub(crate) fn keep(level: &mut Level, rules: &Rules, plot: Hex) -> Result<bool, LevelError> {
    let mut kept = with_terrains(level, rules);
    let Some(site) = Site::of(plot, &kept, rules) else { return Ok(false) };
    add_pieces(&mut kept, &level.clone(), &site, rules)?;
    add_cells(&mut kept, &site)?;
    Ok(std::mem::replace(level, kept).cell_count() < level.cell_count())
}

fn add_cells(level: &mut Level, site: &Site) -> Result<(), LevelError> {
    let free = site.cells.iter().filter(|(cell, _)| level.cells.get(*cell).is_none());
    level.cells.set_all(Vec::from_iter(free.map(|&(cell, id)| (cell, Some(id)))))
}

/// None goes on a cell that `own` has painted, or that has a piece.
fn add_pieces(
    level: &mut Level,
    own: &Level,
    site: &Site,
    rules: &Rules,
) -> Result<(), LevelError> {
    let is_wild = |cell: &Hex| {
        own.cells.get(*cell).is_none()
            && !own.units.contains_key(cell)
            && !own.things.contains_key(cell)
    };
    site.pieces.iter().filter(|(cell, _)| is_wild(cell)).try_for_each(|&(cell, what)| match what {
        KindId::Unit(_) => {
            level.set_unit(cell, Some(Unit::new(rules.data().name_of(what), Direction::S)))
        }
        KindId::Thing(_) => level.set_thing(cell, Some(Thing::new(rules.data().name_of(what)))),
    })
}

#[derive(Default)]
pub(crate) struct Chart {
    /// The level's own cells, and the islands' where it has none.
    pub level: Level,
    /// Just the islands' units and things.
    pub pieces: Level,
    sites: HexMap<Option<Arc<Site>>>,
    /// What it was made from, and the same with the islands' terrains.
    source: Option<(Level, Rules, Level)>,
}

impl Chart {
    /// Has just these plots, but makes at most `most_new` that it did not have before.
    pub fn cover(&mut self, own: &Level, rules: &Rules, plots: &[Hex], most_new: usize) {
        let grows_alike = |(old, old_rules, _): &(Level, Rules, Level)| {
            old_rules.is_clone_of(rules)
                && old.palette.is_clone_of(&own.palette)
                && old.settings.islands == own.settings.islands
        };
        let (earlier, _, fitted) = self.source.take().filter(grows_alike).unwrap_or_else(|| {
            self.sites.clear();
            (Level::new(), rules.clone(), with_terrains(own, rules))
        });
        let wanted = HexSet::from_iter(plots.iter().copied());
        let mut changed = own.cells.changed_chunks(&earlier.cells);
        if self.sites.is_empty() {
            self.level = own.clone();
            changed = Vec::new();
        }
        changed
            .extend(self.sites.extract_if(|plot, _| !wanted.contains(plot)).map(|(plot, _)| plot));
        let new = Vec::from_iter(
            plots.iter().copied().filter(|plot| !self.sites.contains_key(plot)).take(most_new),
        );
        self.sites
            .extend(new.iter().map(|&plot| (plot, Site::of(plot, &fitted, rules).map(Arc::new))));
        changed.extend(new);
        self.level = Level {
            cells: std::mem::take(&mut self.level.cells),
            palette: fitted.palette.clone(),
            ..own.clone()
        };
        for &plot in &changed {
            self.level.cells.copy_chunk(&own.cells, plot);
            for site in self.sites.get(&plot).into_iter().flatten() {
                let _ = add_cells(&mut self.level, site);
            }
        }
        if !changed.is_empty() || !earlier.is_clone_of(own) {
            self.pieces = Level {
                cells: self.level.cells.clone(),
                palette: fitted.palette.clone(),
                ..Level::new()
            };
            // So many would be only specks.
            let sites = self.sites.values().flatten().filter(|_| self.sites.len() <= 100);
            for site in sites {
                let _ = add_pieces(&mut self.pieces, own, site, rules);
            }
        }
        self.source = Some((own.clone(), rules.clone(), fitted));
    }
}
