//! The design answers, as tints over the map.

use crate::balance::Report;
use crate::studio::answers::{Answers, Lens};
use crate::studio::workspace::Workspace;
use crate::view::{
    Color, GOLD, GREEN, INK, Lettering, Painter, RED, WHITE, fade, opaque, overlays,
};

pub(super) fn draw(painter: &mut Painter, answers: &Answers, workspace: &Workspace) {
    let level = workspace.project.level();
    let question = answers.question;
    let field = &answers.field;
    match question.lens {
        Lens::Off => {}
        Lens::TravelTime => overlays::tint(painter, |cell| {
            let share = f64::from(field.cost(cell)?) / f64::from(answers.farthest);
            let is_painted = level.cells.get(cell).is_some();
            (share <= 1.0).then(|| fade(heat(share), if is_painted { 0.75 } else { 0.25 }))
        }),
        Lens::Range => {
            overlays::tint(painter, |cell| field.cost(cell).map(|_| fade(GREEN, 0.35)));
            overlays::outline(painter, |cell| field.cost(cell).is_some(), WHITE);
        }
        Lens::Sight => {
            overlays::tint(painter, |cell| {
                (!answers.seen.contains(&cell)).then_some(fade(INK, 0.55))
            });
            overlays::outline(painter, |cell| answers.seen.contains(&cell), GOLD);
        }
        Lens::Balance => draw_harm(painter, &answers.bot_games.report),
        Lens::Unreachable => draw_cut_off(painter, workspace),
    }
    if question.lens.has_origin() {
        overlays::cursor(painter, question.origin, GOLD);
    }
    if matches!(question.lens, Lens::TravelTime | Lens::Range) && painter.camera.zoom() >= 19.0 {
        let painted =
            painter.camera.cells_in_view().filter(|&cell| level.cells.get(cell).is_some());
        for (cell, cost) in painted.filter_map(|cell| Some((cell, field.cost(cell)?))) {
            painter.label(cell.center(), cost, Lettering::Small, WHITE);
        }
    }
}

/// The cells that the hero could be on, but cannot get to.
fn draw_cut_off(painter: &mut Painter, workspace: &Workspace) {
    let hero = workspace.project.rules().hero_in(workspace.project.level());
    let Some((hero, regions)) = hero.zip(workspace.check.regions()) else { return };
    overlays::tint(painter, |cell| {
        let is_cut_off = regions.region(cell).is_some() && !regions.connects(hero, cell);
        is_cut_off.then_some(fade(RED, 0.6))
    });
}

fn draw_harm(painter: &mut Painter, report: &Report) {
    let worst = report.harm.values().copied().max().unwrap_or(1) as f64;
    overlays::tint(painter, |cell| {
        // The root, or one bad cell would leave all the others pale.
        let share = (*report.harm.get(&cell)? as f64 / worst).sqrt();
        Some(fade(heat(share), 0.35 + 0.5 * share))
    });
    for (cell, falls) in report.falls.iter().take(2000) {
        painter.label(cell.center(), falls, Lettering::Small, WHITE);
    }
}

/// From pale yellow through red to deep violet, which also reads in shades of grey.
pub(in crate::studio) fn heat(share: f64) -> Color {
    let stops =
        [[255.0, 245.0, 170.0], [250.0, 150.0, 50.0], [200.0, 50.0, 100.0], [60.0, 20.0, 120.0]];
    let stops = stops.map(glam::DVec3::from);
    let along = share.clamp(0.0, 0.999) * 3.0;
    let color = stops[along as usize].lerp(stops[along as usize + 1], along.fract());
    opaque(color.to_array().map(|it| it as u8))
}
