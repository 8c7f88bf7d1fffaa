//! A unit, thing or shot in its designer's own sprite.

use glam::{DVec2, Vec2};

use super::painter::{Painter, Print};
use super::palette::Color;
use crate::geom::{Pose, heading};
use crate::media::Act;
use crate::rules::OwnSprite;

pub(super) struct Costume<'a> {
    pub sprite: &'a Option<OwnSprite>,
    /// Of its longer side, unless the sprite says.
    pub size: f64,
    pub act: Act,
    pub turns: bool,
}

impl Costume<'_> {
    /// Returns whether there was a sprite to draw.
    pub fn draw(&self, painter: &mut Painter, pose: Pose, tint: Color, flash: f64) -> bool {
        let Some(sprite) = self.sprite else { return false };
        let camera = painter.camera;
        let turns = self.turns || sprite.turns;
        let facing = camera.turned(heading(pose.angle)).normalize_or_zero();
        let reel = painter.library.reel(sprite);
        let Some((bitmap, is_mirrored)) =
            reel.and_then(|it| it.frame(self.act, if turns { DVec2::X } else { facing }))
        else {
            return false;
        };
        let half =
            bitmap.size() / bitmap.size().max_element() * sprite.size.unwrap_or(self.size) / 2.0;
        // One that is taller than wide stands where a square one would.
        let lift = if turns { 0.0 } else { (half.y - half.x.max(0.6)).max(0.0) };
        let right = if turns { facing.as_vec2() } else { Vec2::X };
        let half =
            (half * camera.zoom()).as_vec2() * Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let middle = camera.to_screen(pose.position - painter.down(lift));
        let corners =
            super::painter::SQUARE.map(|corner| middle + right.rotate(corner.as_vec2() * half));
        painter.print(&Print { bitmap: bitmap.clone(), corners, tint }, flash);
        true
    }
}
