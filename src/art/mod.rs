//! All of the game's pictures, as vector drawings. The window bakes them into an atlas, and
//! `hexisle convert` draws them straight into a PNG.

mod canvas;
mod figures;
mod gear;
mod lines;
mod objects;
mod scenery;
mod small;

use glam::Vec2;

pub(crate) use canvas::Canvas;
pub(crate) use lines::{Line, Lines, Stroke};
pub(crate) use objects::usual_color;
pub(crate) use small::{color_from_afar, small};

use crate::geom::heading;
use crate::hex::Hex;
use crate::level::{Decoration, Level};
use crate::rules::{Kind, Look, ThingKind, Weapon};

pub(crate) const SEA: [u8; 3] = crate::level::SEA_COLOR;
/// Also the colour of what fog hides.
pub(crate) const VOID: [u8; 3] = [0x10, 0x12, 0x1e];
/// The colour of a unit whose kind the rules do not have.
pub(crate) const UNKNOWN_KIND: [u8; 3] = [0xb8, 0xb8, 0xc0];
/// Every sprite fits within this many units of its centre.
pub(crate) const EXTENT: f32 = 1.4;
/// A figure's body is drawn with this radius, and scaled to the unit's.
pub(crate) const BODY_RADIUS: f32 = 0.7;
const VARIANTS: u8 = 4;
/// The outline of everything that stands up from the ground.
const INK: u32 = 0x232236ff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sprite {
    Scenery(Decoration, u8),
    /// White unless the canvas has a tint.
    Body(Look),
    Headgear(Look),
    Eyes(Look),
    /// From the hand at x = -1 to the tip at x = 1.
    Weapon(Weapon),
    /// Its bow points along x.
    Boat,
    Goal,
    Star,
    /// Its point is along x.
    Arrow,
}

/// A number that varies from cell to cell, and repeats every 64 cells.
pub(crate) fn scatter(cell: Hex) -> u32 {
    let seed = (cell.q.rem_euclid(64) * 64 + cell.r.rem_euclid(64)) as u64;
    fastrand::Rng::with_seed(seed).u32(..)
}

impl Sprite {
    pub fn all() -> impl Iterator<Item = Self> {
        let scenery = Decoration::ALL[1..]
            .iter()
            .flat_map(|&it| (0..VARIANTS).map(move |n| Self::Scenery(it, n)));
        let figures = Look::ALL.iter().flat_map(|&look| {
            [Self::Body(look), Self::Headgear(look)]
                .into_iter()
                .chain(look.is_creature().then_some(Self::Eyes(look)))
        });
        let weapons = Weapon::ALL.iter().map(|&weapon| Self::Weapon(weapon));
        scenery.chain(figures).chain(weapons).chain([
            Self::Boat,
            Self::Goal,
            Self::Star,
            Self::Arrow,
        ])
    }

    /// What is drawn on a cell. Low plants leave some cells bare, so that a meadow looks calm.
    pub fn decorating(decoration: Decoration, cell: Hex) -> Option<Self> {
        let [variant, chance, ..] = scatter(cell).to_le_bytes();
        let shown = match decoration {
            Decoration::None => false,
            Decoration::Tufts | Decoration::Dunes | Decoration::Ripples => chance < 150,
            _ => true,
        };
        shown.then_some(Self::Scenery(decoration, variant % VARIANTS))
    }

    pub fn draw(self, canvas: &mut Canvas<'_>) {
        match self {
            Self::Scenery(decoration, variant) => scenery::draw(canvas, decoration, variant),
            Self::Body(look) if !look.is_creature() => objects::tinted_part(canvas, look),
            Self::Headgear(look) if !look.is_creature() => objects::details(canvas, look),
            Self::Arrow => gear::arrow(canvas),
            Self::Body(look) => figures::body(canvas, look),
            Self::Headgear(look) => figures::headgear(canvas, look),
            Self::Eyes(look) => figures::eyes(canvas, look),
            Self::Weapon(weapon) => gear::weapon(canvas, weapon),
            Self::Boat => gear::boat(canvas),
            Self::Goal => gear::goal(canvas),
            Self::Star => gear::star(canvas),
        }
    }
}

/// Where a figure's eyes are when it faces an angle, in the body sprite's units.
pub(crate) fn gaze(facing: f64) -> Vec2 {
    heading(facing).as_vec2() * Vec2::new(0.22, 0.11) + Vec2::new(0.0, 0.06)
}

/// The colour of unpainted cells.
pub(crate) fn outside_color(level: &Level) -> [u8; 3] {
    if level.settings.is_void { VOID } else { SEA }
}

/// `None` is a thing that the rules do not have.
pub(crate) fn thing_look(kind: Option<&ThingKind>) -> (Look, [u8; 3]) {
    let Some(kind) = kind else { return (Look::Gem, UNKNOWN_KIND) };
    (kind.look(), kind.color.map_or(objects::usual_color(kind.look()), |color| color.0))
}

/// The sprites of a look that faces the viewer, from the bottom up, each with its tint.
pub(crate) fn layers(look: Look, color: [u8; 3]) -> impl Iterator<Item = (Sprite, [u8; 3])> {
    let hull = (look == Look::Ship).then_some((Sprite::Boat, [255; 3]));
    let eyes = look.is_creature().then_some((Sprite::Eyes(look), [255; 3]));
    hull.into_iter()
        .chain([(Sprite::Body(look), color)])
        .chain(eyes)
        .chain([(Sprite::Headgear(look), [255; 3])])
}

/// How large a unit's sprites are drawn, so that what is seen is what is hit.
pub(crate) fn scale_of(kind: Option<&Kind>) -> f64 {
    let is_creature = kind.is_none_or(|kind| kind.look.is_creature());
    kind.map_or(0.5, Kind::body_radius) / if is_creature { f64::from(BODY_RADIUS) } else { 0.56 }
}

/// A still figure, for pictures of a level.
pub(crate) fn draw_unit(canvas: &mut Canvas<'_>, kind: Option<&Kind>, facing: f64) {
    let (look, color) = kind.map_or((Look::Imp, UNKNOWN_KIND), |kind| (kind.look, kind.color.0));
    let mut figure = canvas.at(0.0, 0.0, scale_of(kind) as f32);
    for (sprite, tint) in layers(look, color) {
        let shift = if sprite == Sprite::Eyes(look) { gaze(facing) } else { Vec2::ZERO };
        sprite.draw(&mut figure.at(shift.x, shift.y, 1.0).tinted(tint));
    }
}

pub(crate) fn draw_thing(canvas: &mut Canvas<'_>, kind: Option<&ThingKind>) {
    let (look, color) = thing_look(kind);
    for (sprite, tint) in layers(look, color) {
        sprite.draw(&mut canvas.tinted(tint));
    }
}
