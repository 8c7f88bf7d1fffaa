//! A unit's body, weapon and boat.

use std::f64::consts::PI;

use glam::DVec2;

use super::costume::Costume;
use super::painter::Painter;
use super::palette::{Color, GOLD, INK, WHITE, fade, opaque};
use crate::art::{self, Sprite};
use crate::geom::{Pose, Shape, heading};
use crate::hex::{Direction, Hex};
use crate::level::{Level, Mover};
use crate::media::Act;
use crate::rules::{Attack, AttackShape, Kind, Look, Weapon};

/// Zoomed out, a unit is drawn as a dot of this radius in points.
const DOT_POINTS: f64 = 3.0;

pub(crate) struct Figure<'a> {
    /// `None` for a kind that the rules do not have.
    pub kind: Option<&'a Kind>,
    pub pose: Pose,
    /// An attack, and how many ticks of it have passed.
    pub swing: Option<(&'a Attack, f64)>,
    pub in_boat: bool,
    /// How far it is off the ground.
    pub hop: f64,
    pub flash: f64,
    pub opacity: f64,
    /// The colour of the ring that it stands in.
    pub team: Option<[u8; 3]>,
    /// In turns, whether it has had its own, which greys it.
    pub is_spent: bool,
    /// Which of its own sprite's animations it shows.
    pub act: Act,
}

impl<'a> Figure<'a> {
    pub fn new(kind: Option<&'a Kind>, pose: Pose, level: &Level) -> Self {
        let cost = |mover: Mover| level.cost(Hex::at(pose.position), mover);
        let is_afloat = cost(Mover::Sail).is_some() && cost(Mover::Sail) == cost(Mover::Both);
        let has_boat = kind.is_some_and(|it| {
            it.moves != Mover::Walk && it.look != Look::Serpent && it.look.is_creature()
        });
        let in_boat = (is_afloat && has_boat) || kind.is_some_and(|it| it.look == Look::Ship);
        Self {
            kind,
            pose,
            swing: None,
            in_boat,
            hop: 0.0,
            flash: 0.0,
            opacity: 1.0,
            team: None,
            is_spent: false,
            act: Act::Idle { seconds: 0.0 },
        }
    }

    pub fn placed(kind: Option<&'a Kind>, cell: Hex, facing: Direction, level: &Level) -> Self {
        Self::new(kind, Pose::new(cell.center(), facing.angle()), level)
    }

    pub fn radius(&self) -> f64 {
        self.kind.map_or(0.5, Kind::body_radius)
    }

    /// Its shadow, and a notch that points the way that it faces.
    pub fn draw_footing(&self, painter: &mut Painter) {
        let at = self.pose.position;
        let radius = self.radius();
        if painter.camera.is_far() {
            let dot = radius.max(painter.points(DOT_POINTS));
            painter.disc(at, dot + painter.points(1.2), 0.0, fade(WHITE, self.opacity));
            painter.disc(at, dot, 0.0, fade(self.team.map_or(self.color(), opaque), self.opacity));
            return;
        }
        if let Some(team) =
            self.team.map(|it| fade(opaque(it), if self.is_spent { 0.35 } else { self.opacity }))
        {
            let center = at + painter.down(0.12);
            // It has to show round the body, since both sides may field the same kinds.
            let ring = (radius + 0.26).max(0.78);
            painter.disc(center, ring, 0.0, fade(team, 0.6));
            painter.disc(center, ring, 0.12, team);
        }
        let below = Pose::new(at + painter.down(radius * 0.8), painter.camera.level_angle());
        painter.shape(
            Shape::capsule(radius, radius * 0.45),
            below,
            0.0,
            fade(INK, 0.25 * self.opacity),
        );
        for side in [-0.17, 0.17].into_iter().filter(|_| self.look().is_creature()) {
            let points = [DVec2::new(radius + 0.2, side), DVec2::new(radius + 0.36, 0.0)];
            let [wing, tip] = points.map(|point| self.pose.transform(point));
            painter.line(wing, tip, 0.07, fade(WHITE, 0.7 * self.opacity));
        }
    }

    pub fn draw(&self, painter: &mut Painter) {
        if painter.camera.is_far() {
            return;
        }
        let look = self.look();
        let level = painter.camera.level_angle();
        let white = fade(if self.is_spent { 0x9096a4ff } else { WHITE }, self.opacity);
        let has_own = self.kind.and_then(|it| painter.library.reel(it.sprite.as_ref()?)).is_some();
        if self.in_boat && !(has_own && look == Look::Ship) {
            let pose = Pose::new(self.pose.position + painter.down(0.2), self.pose.angle);
            painter.posed_sprite(Sprite::Boat, pose, DVec2::splat(self.radius() * 1.9), white, 0.0);
        }
        if let Some(kind) = self.kind.filter(|_| has_own) {
            let pose = Pose::new(
                self.pose.position - painter.down(self.hop / 2.0 + self.leap()),
                self.pose.angle,
            );
            Costume {
                sprite: &kind.sprite,
                size: 3.2 * self.radius(),
                act: self.act,
                turns: false,
            }
            .draw(painter, pose, white, self.flash);
            return;
        }
        let faces_away = heading(self.pose.angle - level).y < -0.3;
        if faces_away {
            self.draw_gear(painter, white);
        }
        let scale = art::scale_of(self.kind);
        let center = self.pose.position - painter.down(self.hop + self.leap());
        let gaze = painter.camera.unturned(art::gaze(self.pose.angle - level).as_dvec2());
        for (sprite, _) in art::layers(look, [0; 3]).filter(|(sprite, _)| *sprite != Sprite::Boat) {
            let offset = if sprite == Sprite::Eyes(look) { gaze * scale } else { DVec2::ZERO };
            let tint =
                if sprite == Sprite::Body(look) { fade(self.color(), self.opacity) } else { white };
            painter.posed_sprite(
                sprite,
                Pose::new(center + offset, level),
                DVec2::splat(scale),
                tint,
                self.flash,
            );
        }
        if !faces_away {
            self.draw_gear(painter, white);
        }
    }

    fn look(&self) -> Look {
        self.kind.map_or(Look::Imp, |kind| kind.look)
    }

    fn color(&self) -> Color {
        let color = self.kind.map_or(art::UNKNOWN_KIND, |kind| kind.color.0);
        opaque(color.map(|it| if self.is_spent { it / 4 + 75 } else { it }))
    }

    /// An attack that strikes all around is a jump, which lands as it goes live.
    fn leap(&self) -> f64 {
        let stomp = self.swing.filter(|(attack, _)| attack.is_all_round());
        stomp.map_or(0.0, |(it, ticks)| {
            0.8 * (PI * (ticks / f64::from(it.startup_ticks)).min(1.0)).sin()
        })
    }

    /// The weapon, and each hit box that is a shield.
    fn draw_gear(&self, painter: &mut Painter, tint: Color) {
        let Some(kind) = self.kind else { return };
        let is_live = self.swing.is_some_and(|(it, ticks)| ticks > f64::from(it.startup_ticks));
        for shield in kind.hit_boxes.iter().filter(|hit_box| hit_box.damage_percent == 0) {
            let mut pose = shield.pose(self.pose);
            pose.angle -= if is_live && shield.off_while_attacking { 1.5 } else { 0.0 };
            let shape = shield.geometry();
            painter.shape(
                Shape { radius: shape.radius + 0.05, ..shape },
                pose,
                0.0,
                fade(INK, self.opacity),
            );
            painter.shape(shape, pose, 0.0, fade(0xcfd8e6ff, self.opacity));
            painter.disc(pose.transform(shape.center), 0.09, 0.0, fade(GOLD, self.opacity));
        }
        if !kind.look.is_creature() || kind.weapon == Weapon::Unarmed {
            return;
        }
        let [hand, tip] = self.weapon_ends().map(|end| self.pose.transform(end));
        let pose = Pose::new(
            (hand + tip) / 2.0 - painter.down(self.hop + self.leap()),
            crate::geom::angle_of(tip - hand),
        );
        let scale = DVec2::new(hand.distance(tip) / 2.0, 0.25 + self.radius() * 0.8);
        painter.posed_sprite(Sprite::Weapon(kind.weapon), pose, scale, tint, self.flash);
    }

    /// The hand and the tip, forward and to the right of the unit. While an attack is live, the tip
    /// is at the far end of the shape that is tested.
    fn weapon_ends(&self) -> [DVec2; 2] {
        let radius = self.radius();
        let hand = DVec2::new(0.1, radius * 0.95);
        let at_rest = [hand, hand + heading(0.5) * radius * 2.1];
        let Some((attack, ticks)) = self.swing.filter(|(it, _)| !it.is_all_round()) else {
            return at_rest;
        };
        let pose = attack.pose(Pose::default(), attack.progress(ticks));
        let along = |distance: f64| pose.transform(DVec2::X * distance);
        let length = attack.length + attack.radius;
        let startup = f64::from(attack.startup_ticks);
        let striking = match attack.shape {
            _ if attack.shot.is_some() => [DVec2::X * radius * 0.4, DVec2::X * radius * 2.5],
            AttackShape::Blade => [along(length.min(radius * 1.6) / 2.0), along(length)],
            _ if ticks <= startup => {
                [at_rest[0] - DVec2::X * 0.5, at_rest[0] + DVec2::X * radius * 1.6]
            }
            _ => [DVec2::X * radius * 0.8, along(length)],
        };
        let ticks_left = f64::from(attack.total_ticks()) - ticks;
        let share =
            (ticks / startup.min(8.0)).min(ticks_left / f64::from(attack.recovery_ticks.min(8)));
        [0, 1].map(|end| at_rest[end].lerp(striking[end], share.clamp(0.0, 1.0)))
    }
}
