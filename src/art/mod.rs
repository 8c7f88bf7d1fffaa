//! All of the game's pictures, as vector drawings. The window bakes them into an atlas, and
//! `hexisle convert` draws them straight into a PNG.

mod canvas;
mod figures;
mod gear;
mod scenery;

use glam::Vec2;

pub(crate) use canvas::Canvas;

use crate::geom::heading;
use crate::hex::Hex;
use crate::level::Decoration;
use crate::rules::{Kind, Look, Weapon};

pub(crate) const SEA: [u8; 3] = [0x2b, 0x7b, 0xb0];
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
        let figures = Look::ALL
            .iter()
            .flat_map(|&look| [Self::Body(look), Self::Headgear(look), Self::Eyes(look)]);
        let weapons = Weapon::ALL.iter().map(|&weapon| Self::Weapon(weapon));
        scenery.chain(figures).chain(weapons).chain([Self::Boat, Self::Goal, Self::Star])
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
    heading(facing).as_vec2() * Vec2::new(0.3, 0.14) + Vec2::new(0.0, 0.06)
}

/// A still figure, for pictures of a level.
pub(crate) fn draw_unit(canvas: &mut Canvas<'_>, kind: Option<&Kind>, facing: f64) {
    let look = kind.map_or(Look::Imp, |kind| kind.look);
    let scale = kind.map_or(0.5, Kind::body_radius) as f32 / BODY_RADIUS;
    let mut figure = canvas.at(0.0, 0.0, scale);
    Sprite::Body(look).draw(&mut figure.tinted(kind.map_or(UNKNOWN_KIND, |kind| kind.color.0)));
    Sprite::Eyes(look).draw(&mut figure.at(gaze(facing).x, gaze(facing).y, 1.0));
    Sprite::Headgear(look).draw(&mut figure);
}
