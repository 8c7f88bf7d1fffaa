//! A game in progress, between two of its ticks.

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::effects::{Effect, Effects};
use super::figure::Figure;
use super::label::Lettering;
use super::painter::Painter;
use super::palette::{BLUE, Color, GOLD, GREEN, INK, PALE_RED, RED, WHITE, fade};
use super::pieces::{Prop, draw_in_order, shows_teams};
use super::sight::Sight;
use super::strikes::{draw_impact, draw_shot, draw_tell, draw_trail};
use crate::art::Sprite;
use crate::geom::{Pose, heading};
use crate::hex::Direction;
use crate::level::Pace;
use crate::logic::TeamId;
use crate::media::Act;
use crate::sim::{TICKS_PER_SECOND, UnitId, UnitView};

/// How long a unit flashes white when it is hit.
const FLASH_TICKS: f64 = 8.0;
const DEATH_TICKS: f64 = 45.0;

/// One instant of a game, as one team sees it.
#[derive(Clone, Copy)]
pub(crate) struct Instant<'a> {
    pub sight: Sight<'a>,
    pub effects: &'a Effects,
    /// How far the units are from their last tick to the next, from 0 to 1.
    pub between_ticks: f64,
    /// The effects' time, in ticks.
    pub now: f64,
}

impl Instant<'_> {
    /// Where a unit is drawn.
    pub fn position_of(&self, unit: &UnitView<'_>) -> DVec2 {
        unit.pose(self.between_ticks).position + self.effects.offset_of(unit.id(), self.now)
    }

    fn seconds(&self) -> f64 {
        self.now / f64::from(TICKS_PER_SECOND)
    }
}

pub(crate) fn draw_game(painter: &mut Painter, instant: Instant<'_>) {
    let sight = instant.sight;
    let camera = painter.camera;
    let flashes = flashes_of(instant);
    let has_rings = shows_teams(sight.sim.level()) || sight.sim.members(sight.team).len() > 1;
    let color_of = |team: TeamId| sight.sim.team(team).rgb();

    let mut figures = Vec::new();
    for unit in sight.units().filter(|unit| camera.sees(unit.cell().center(), 6.0)) {
        let mut figure = animate(&unit, instant);
        figure.team = has_rings.then(|| color_of(unit.team));
        figure.flash = flashes.get(&unit.id()).copied().unwrap_or(0.0);
        if figure.flash > 0.0 && !matches!(figure.act, Act::Attack { .. } | Act::Die { .. }) {
            figure.act = Act::Hurt { share: 1.0 - figure.flash };
        }
        if let Some((attack, ticks)) = figure.swing.filter(|_| sight.is_foe(&unit)) {
            draw_tell(painter, attack, figure.pose, ticks);
        }
        if figure.in_boat && !camera.is_far() {
            draw_wake(painter, &unit, &figure, instant.now);
        }
        figures.push(figure);
    }
    for (cell, kind, team) in sight.remembered_units() {
        let mut figure = Figure::placed(Some(kind), cell, Direction::S, sight.level());
        figure.team = has_rings.then(|| color_of(team));
        figures.push(figure);
    }
    draw_trails_and_deaths(painter, instant);

    let mut props = Vec::new();
    for thing in sight.things_in_sight().filter(|thing| camera.sees(thing.cell.center(), 3.0)) {
        let mut prop = Prop::new(thing.cell, Some(thing.data));
        prop.position += instant.effects.offset_of(thing.id, instant.now);
        prop.team = thing.team.map(color_of);
        props.push(prop);
    }
    props.extend(sight.remembered_things().map(|(cell, kind)| Prop::new(cell, Some(kind))));
    draw_in_order(painter, &figures, &props, instant.seconds());

    for shot in sight.sim.shots(instant.between_ticks) {
        if sight.shows_point(shot.pose.position) {
            draw_shot(painter, shot.shooter, shot.attack, shot.pose, instant.seconds());
        }
    }
}

/// How white each unit is that has just been hit, from 0 to 1.
fn flashes_of(instant: Instant<'_>) -> FxHashMap<UnitId, f64> {
    let mut flashes = FxHashMap::default();
    for (age, effect) in instant.effects.at(instant.now) {
        if let Effect::Hit { target, is_blocked: false, .. } = effect
            && age < FLASH_TICKS
        {
            flashes.insert(*target, 1.0 - age / FLASH_TICKS);
        }
    }
    flashes
}

fn draw_trails_and_deaths(painter: &mut Painter, instant: Instant<'_>) {
    let sight = instant.sight;
    for (age, effect) in instant.effects.at(instant.now) {
        match *effect {
            Effect::Trail { ref sweep, is_friendly } => {
                draw_trail(painter, sweep, is_friendly, age)
            }
            Effect::Fall { position, kind: Some(kind), .. } if age < DEATH_TICKS => {
                let kind = sight.sim.rules().kinds().get(kind);
                let reel = kind.and_then(|kind| painter.library.reel(kind.sprite.as_ref()?));
                if reel.is_some_and(|reel| reel.has("die")) {
                    let mut figure = Figure::new(kind, Pose::new(position, 0.0), sight.level());
                    figure.act = Act::Die { share: age / DEATH_TICKS };
                    figure.draw(painter);
                }
            }
            _ => {}
        }
    }
}

/// Health bars, sparks and numbers, which go on top of any fog.
pub(crate) fn draw_signs(painter: &mut Painter, instant: Instant<'_>) {
    let camera = painter.camera;
    if !camera.is_far() {
        for unit in instant.sight.units().filter(|unit| camera.sees(unit.cell().center(), 3.0)) {
            draw_signs_of(painter, &unit, instant);
        }
    }
    for (age, effect) in instant.effects.at(instant.now) {
        match effect {
            Effect::Alert(id) if age < 40.0 => {
                if let Some(unit) = instant.sight.unit(*id) {
                    let above = overhead(painter, &unit, instant.position_of(&unit));
                    painter.label(above - painter.down(0.3), "!", Lettering::Huge, GOLD);
                }
            }
            Effect::Refusal(cell, reason) => {
                let strength = 3.0 - age / 20.0;
                painter.hexagon(cell.center(), 1.0, 0.0, fade(fade(RED, strength), 0.45));
                let rise = 1.0 + age / 90.0 + painter.points(28.0);
                let above = cell.center() - painter.down(rise);
                painter.label(above, reason, Lettering::Notice, fade(WHITE, strength));
            }
            _ => draw_impact(painter, effect, age),
        }
    }
}

fn draw_signs_of(painter: &mut Painter, unit: &UnitView<'_>, instant: Instant<'_>) {
    let sight = instant.sight;
    if unit.health() == 0 {
        return;
    }
    let above = overhead(painter, unit, instant.position_of(unit));
    let is_hurt = unit.health() < unit.max_health();
    if is_hurt || (sight.sim.turn().is_some() && unit.max_health() > 1) {
        draw_health(painter, above, unit, unit.health(), health_color(sight, unit));
    }
    if unit.is_stunned {
        for star in [0.0, 1.0, 2.0] {
            let orbit = heading(instant.now * 0.15 + star * TAU / 3.0) * DVec2::new(0.5, 0.16);
            painter.sprite(Sprite::Star, above + orbit + painter.down(0.25), 0.14, GOLD);
        }
    }
    if sight.sim.has_statuses(unit.id()) {
        draw_status_marks(painter, above, sight, unit);
    }
}

/// A small arrow for each timed change that a unit is under: down for a loss, and up for a gain.
fn draw_status_marks(painter: &mut Painter, above: DVec2, sight: Sight<'_>, unit: &UnitView<'_>) {
    let down = painter.down(1.0);
    let right = -down.perp();
    let mut center = above + right * (unit.data.body_radius() + 0.32);
    for status in sight.sim.statuses_of(unit.id()).iter().take(3) {
        let (tip, color) = if status.is_loss { (down, PALE_RED) } else { (-down, BLUE) };
        painter.disc(center, 0.22, 0.0, fade(INK, 0.9));
        for side in [-1.0, 1.0] {
            let wing = center + right * side * 0.11 - tip * 0.05;
            painter.line(wing, center + tip * 0.08, 0.07, color);
        }
        center += down * 0.42;
    }
}

pub(crate) fn health_color(sight: Sight<'_>, unit: &UnitView<'_>) -> Color {
    if sight.is_foe(unit) { RED } else { GREEN }
}

fn animate<'a>(unit: &UnitView<'a>, instant: Instant<'_>) -> Figure<'a> {
    let sim = instant.sight.sim;
    let pose = Pose::new(instant.position_of(unit), unit.pose(instant.between_ticks).angle);
    let mut figure = Figure::new(Some(unit.data), pose, instant.sight.level());
    figure.swing = unit.swing.map(|(attack, [from, to])| {
        (attack, f64::from(from) + f64::from(to - from) * instant.between_ticks)
    });
    // Where units go one at a time, or one step at a time, most are waiting and none looks spent.
    let is_teams_turn = sim.pace() == Pace::Turns
        && sim.solo_unit().is_none()
        && sim.turn().is_some_and(|(_, team)| team == unit.team);
    figure.is_spent = is_teams_turn && !unit.has_turn && figure.swing.is_none();
    if unit.is_dodging || unit.health() == 0 {
        figure.opacity = 0.45;
    }

    // Each unit has a beat of its own, so that a crowd does not bob as one.
    let beat = instant.now + 7.0 * f64::from(unit.id().0);
    let is_sliding = instant.effects.offset_of(unit.id(), instant.now) != DVec2::ZERO;
    let is_walking = is_moving(unit) || is_sliding;
    if is_walking && !figure.in_boat {
        figure.hop = 0.12 * (beat * 0.26).sin().abs();
    } else if !figure.is_spent && unit.data.can_move() {
        figure.hop = 0.025 * (beat * 0.07).sin();
    }
    if unit.data.flies {
        figure.hop += 0.3;
    }
    let seconds = beat / f64::from(TICKS_PER_SECOND);
    figure.act = match figure.swing {
        _ if unit.health() == 0 => Act::Die { share: 1.0 },
        Some((attack, ticks)) => Act::Attack { share: ticks / f64::from(attack.total_ticks()) },
        None if is_walking => Act::Walk { seconds },
        None => Act::Idle { seconds },
    };
    figure
}

fn is_moving(unit: &UnitView<'_>) -> bool {
    unit.pose(0.0).position != unit.pose(1.0).position
}

/// Where the health bar goes of a unit that is drawn at `position`.
pub(crate) fn overhead(painter: &Painter, unit: &UnitView<'_>, position: DVec2) -> DVec2 {
    let height = if unit.data.look.is_creature() { 1.7 } else { 2.3 };
    position - painter.down(unit.data.body_radius() * height + 0.25)
}

fn draw_wake(painter: &mut Painter, unit: &UnitView<'_>, figure: &Figure<'_>, now: f64) {
    let astern = if is_moving(unit) { -heading(figure.pose.angle) * 2.2 } else { DVec2::ZERO };
    for ring in [0.0, 1.0, 2.0] {
        let share = (now / 60.0 + ring / 3.0).fract();
        let center = figure.pose.position + painter.down(0.2) + astern * share;
        painter.disc(center, 0.5 + 0.6 * share, 0.07, fade(WHITE, 0.45 * (1.0 - share)));
    }
}

/// What the unit has above `kept` is drawn pale, as about to be lost.
pub(crate) fn draw_health(
    painter: &mut Painter,
    at: DVec2,
    unit: &UnitView<'_>,
    kept: u32,
    color: Color,
) {
    let half = painter.down(unit.data.body_radius() + 0.1).perp();
    let left = at + half;
    let right = at - half;
    painter.line(left, right, 0.22, fade(INK, 0.85));
    for (health, color) in [(unit.health(), WHITE), (kept, color)] {
        if health > 0 {
            let share = f64::from(health) / f64::from(unit.max_health());
            painter.line(left, left.lerp(right, share), 0.13, color);
        }
    }
}
