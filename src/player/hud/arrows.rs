//! Arrows at the edge of the view, toward what matters outside it.

use glam::{DVec2, Vec2};

use super::layout::{Hud, Widget};
use super::situation::Situation;
use crate::hex::Hex;
use crate::player::selection::{followed, is_ready, own_units};
use crate::sorting::Sorting;
use crate::view::{BLUE, Camera, Color, GOLD, INK, RED, Rect, fade, text};

const ARROW_SIDE: f32 = 30.0;
const LABEL_SIZE: f32 = 12.0;
/// Of foes, and again of one's own units, only the nearest few get an arrow.
const MOST_OF_A_SORT: usize = 4;
/// In real time with no fog, a foe matters only when it is this near to the hero.
const NEAR_CELLS: u32 = 12;

struct Subject {
    point: DVec2,
    label: String,
    color: Color,
}

pub(super) fn add(hud: &mut Hud, now: &Situation<'_>, camera: &Camera) {
    if now.sim().outcome().is_some() {
        return;
    }
    let rim = hud.free.shrunk(ARROW_SIDE / 2.0 + 2.0);
    let mut taken: Vec<Rect> = hud.zones.iter().map(|zone| zone.rect).collect();
    let selected = now.selection.first().and_then(|id| now.sim().unit(id));
    if let Some(unit) = selected {
        let at = camera.to_screen(now.play.instant().position_of(&unit));
        taken.push(Rect::around(at, Vec2::splat(2.0 * camera.zoom() as f32)));
    }
    for subject in subjects(now, camera, hud.free) {
        let from_middle = camera.to_screen(subject.point) - rim.center();
        let overshoot = (from_middle.abs() / (rim.size / 2.0).max(Vec2::ONE)).max_element();
        let at = rim.center() + from_middle / overshoot;
        let toward = from_middle.normalize_or_zero();
        let arrow = Rect::around(at, Vec2::splat(ARROW_SIDE));
        if taken.iter().any(|other| other.overlaps(arrow)) {
            continue;
        }
        hud.widgets.push(Widget::Arrow { at, toward, color: subject.color });
        let words = text::cut_to(&subject.label, LABEL_SIZE, 140.0);
        let size = Vec2::new(text::width_of(&words, LABEL_SIZE) + 12.0, 20.0);
        let middle = at - toward * (size / 2.0 + ARROW_SIDE / 2.0);
        let room = Rect::around(hud.free.center(), (hud.free.size - size).max(Vec2::ZERO));
        let label = Rect::around(room.nearest_to(middle), size);
        if !words.is_empty() && !taken.iter().any(|other| other.overlaps(label)) {
            hud.plate(label, 5.0, fade(INK, 0.82));
            hud.centered(label.center(), &words, LABEL_SIZE, subject.color);
            taken.push(label);
        }
        taken.push(arrow);
    }
}

/// Those that are out of view, with what matters most first.
fn subjects(now: &Situation<'_>, camera: &Camera, free: Rect) -> Vec<Subject> {
    let sight = now.play.sight();
    let sim = sight.sim;
    let middle = camera.cell_at(free.center());
    let is_out = |cell: &Hex| !free.contains(camera.to_screen(cell.center()));
    let nearest_few = |mut cells: Vec<Hex>| {
        cells.retain(is_out);
        cells.sort_on(|cell| cell.distance(middle));
        cells.truncate(MOST_OF_A_SORT);
        cells
    };
    let mut subjects = Vec::new();
    let mut add = |cell: Hex, label: &str, color: Color| {
        subjects.push(Subject { point: cell.center(), label: label.to_owned(), color });
    };

    let hero = followed(sim, sight.team).and_then(|id| sim.unit(id)).map(|unit| unit.cell());
    if let Some(cell) = hero.filter(is_out) {
        add(cell, "you", BLUE);
    }
    for (cells, label) in sim.pointers() {
        let nearest = cells.iter().copied().min_by_key(|cell| cell.distance(middle));
        if let Some(cell) = nearest.filter(is_out) {
            add(cell, label, GOLD);
        }
    }
    if let Some(goal) = sight.goal().filter(is_out) {
        add(goal, "goal", GOLD);
    }
    if sim.turn().is_some() && hero.is_none() {
        let ready = own_units(sim, sight.team).filter(is_ready).map(|unit| unit.cell());
        for cell in nearest_few(ready.collect()) {
            add(cell, "", BLUE);
        }
    }
    let is_near = |cell: &Hex| hero.is_none_or(|hero| hero.distance(*cell) <= NEAR_CELLS);
    let foes = sight.units().filter(|unit| sight.is_foe(unit) && unit.health() > 0);
    for cell in nearest_few(foes.map(|unit| unit.cell()).filter(is_near).collect()) {
        add(cell, "", RED);
    }
    subjects
}
