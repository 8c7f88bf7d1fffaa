//! What only a designer sees of a level: its areas, and its pieces' names and patrols.

use glam::DVec2;

use crate::hex::Hex;
use crate::level::Level;
use crate::view::{Color, GOLD, Lettering, Painter, WHITE, fade, overlays};

/// More labels than this in one view could not be read.
const MOST_IN_VIEW: usize = 60;

pub(super) fn area_color(index: usize) -> Color {
    const COLORS: [Color; 6] =
        [0xff7ad9ff, 0x6fe3ffff, 0xffa94dff, 0xc9a7ffff, 0xf6ff7aff, 0x7affb8ff];
    COLORS[index % COLORS.len()]
}

pub(super) fn draw_areas(painter: &mut Painter, level: &Level, chosen: Option<usize>) {
    let camera = painter.camera;
    let in_view = level.story().areas.iter().enumerate().filter_map(|(index, area)| {
        let seen: Vec<DVec2> = area
            .cells
            .iter()
            .map(|cell| cell.center())
            .filter(|&it| camera.sees(it, 1.0))
            .collect();
        (!seen.is_empty()).then_some((index, area, seen))
    });
    for (index, area, seen) in in_view.take(MOST_IN_VIEW) {
        let color = area_color(index);
        let strength = if chosen == Some(index) { 0.4 } else { 0.14 };
        for &center in &seen {
            painter.hexagon(center, 1.0, 0.0, fade(color, strength));
        }
        overlays::outline(painter, |cell| area.cells.contains(&cell), color);
        let top = seen
            .into_iter()
            .min_by(|a, b| camera.to_screen(*a).y.total_cmp(&camera.to_screen(*b).y));
        if let Some(top) = top.filter(|_| !camera.is_far()) {
            painter.label(top - painter.down(0.9), &area.name, Lettering::Caption, color);
        }
    }
}

pub(super) fn draw_names_and_patrols(painter: &mut Painter, level: &Level, picked: Option<Hex>) {
    let camera = painter.camera;
    let columns = camera.columns_in_view(2.0);
    let most = if camera.is_far() { 0 } else { usize::MAX };
    let is_legible = |cell: &Hex| camera.sees(cell.center(), 1.0);
    let units = || level.units.range(columns.clone()).take(most).filter(|it| is_legible(it.0));
    let things = level.things.range(columns.clone()).take(most).filter(|it| is_legible(it.0));
    let names = units().map(|(cell, it)| (cell, &it.name));
    let names = names.chain(things.map(|(cell, it)| (cell, &it.name)));
    for (cell, name) in names.filter(|(_, name)| !name.is_empty()).take(MOST_IN_VIEW) {
        painter.label(cell.center() + painter.down(0.85), name, Lettering::Caption, WHITE);
    }
    let chosen = picked.and_then(|cell| level.units.get_key_value(&cell));
    let patrols = chosen.into_iter().chain(units().filter(|it| Some(*it.0) != picked));
    let patrols = patrols.filter(|(_, unit)| !unit.patrol.is_empty());
    for (&cell, unit) in patrols.take(MOST_IN_VIEW) {
        let color = if picked == Some(cell) { GOLD } else { fade(WHITE, 0.5) };
        let mut from = cell;
        for (number, &stop) in (1..).zip(&unit.patrol).take(MOST_IN_VIEW) {
            painter.line(
                std::mem::replace(&mut from, stop).center(),
                stop.center(),
                painter.points(2.0),
                color,
            );
            painter.disc(stop.center(), 0.2, 0.0, color);
            if picked == Some(cell) {
                painter.label(stop.center() - painter.down(0.55), number, Lettering::Caption, GOLD);
            }
        }
    }
    if let Some(cell) = picked {
        overlays::cursor(painter, cell, GOLD);
    }
}
