//! The units: a round body that is tinted, with eyes that show its facing and headgear on top.

use super::{BODY_RADIUS, Canvas, INK};
use crate::rules::Look;

const STEEL: u32 = 0xd5dce6ff;
const BONE: u32 = 0xf6ecd2ff;

pub(super) fn body(canvas: &mut Canvas<'_>, look: Look) {
    match look {
        Look::Imp => canvas.both_sides(|side| {
            side.inked_polygon(&[0.45, -0.35, 1.15, -0.5, 0.6, 0.2], 0xe0e0e0ff)
        }),
        Look::Serpent => {
            canvas.both_sides(|side| {
                side.inked_polygon(
                    &[0.5, -0.4, 1.05, -0.45, 0.85, -0.1, 1.0, 0.25, 0.55, 0.3],
                    0xb4b4b4ff,
                )
            });
        }
        _ => canvas.both_sides(|side| side.inked_oval([0.3, 0.64, 0.2, 0.13], 0x808080ff)),
    }
    canvas.inked_oval([0.0, 0.0, BODY_RADIUS, BODY_RADIUS], 0xc4c4ccff);
    canvas.oval([-0.05, -0.09, 0.62, 0.59], 0xffffffff);
}

pub(super) fn eyes(canvas: &mut Canvas<'_>, look: Look) {
    if matches!(look, Look::Knight | Look::Archer | Look::Villager | Look::Mage) {
        canvas.oval([0.0, -0.02, 0.47, 0.38], 0xffdcb4ff);
        canvas.both_sides(|side| {
            side.oval([0.19, -0.04, 0.11, 0.12], 0xffffffff);
            side.oval([0.18, -0.03, 0.065, 0.085], INK);
            side.oval([0.33, 0.13, 0.07, 0.045], 0xf0806060);
        });
        if look == Look::Mage {
            canvas.inked_curve(
                &[-0.3, 0.16, 0.0, 0.06, 0.3, 0.16, 0.24, 0.5, 0.0, 0.68, -0.24, 0.5, -0.3, 0.16],
                0xf2f2f6ff,
            );
            return;
        }
        canvas.arc(&[-0.11, 0.17, 0.0, 0.27, 0.11, 0.17], 0.05, INK);
        return;
    }
    canvas.both_sides(|side| {
        side.oval(
            [0.2, 0.04, 0.15, 0.16],
            if look == Look::Guard { 0xffffffff } else { 0xfff2b0ff },
        );
        side.oval([0.18, 0.07, 0.07, 0.1], INK);
        side.line(&[0.05, -0.06, 0.36, -0.19], 0.085, INK);
        if matches!(look, Look::Brute | Look::Serpent) {
            side.polygon(&[0.12, 0.42, 0.3, 0.4, 0.24, 0.22], BONE);
        }
    });
}

pub(super) fn headgear(canvas: &mut Canvas<'_>, look: Look) {
    let dome =
        [-0.7, -0.2, -0.62, -0.84, 0.0, -0.84, 0.62, -0.84, 0.7, -0.2, 0.0, -0.34, -0.7, -0.2];
    match look {
        Look::Knight => {
            canvas.inked_curve(
                &[
                    -0.08, -0.8, -0.16, -1.34, 0.36, -1.24, 0.66, -1.14, 0.62, -0.86, 0.3, -1.06,
                    0.12, -0.8,
                ],
                0xf0503cff,
            );
            canvas.inked_curve(&dome, STEEL);
            canvas.arc(&[-0.45, -0.45, -0.38, -0.68, -0.12, -0.71], 0.09, 0xffffffff);
            canvas.arc(&[-0.66, -0.24, 0.0, -0.38, 0.66, -0.24], 0.09, 0xf2c14eff);
        }
        Look::Guard => {
            canvas.inked_polygon(&[-0.1, -0.8, 0.0, -1.2, 0.1, -0.8], STEEL);
            canvas.inked_curve(&dome, 0x7f8798ff);
            canvas.inked_curve(
                &[-0.92, -0.2, 0.0, -0.62, 0.92, -0.2, 0.0, -0.36, -0.92, -0.2],
                0xaab2c0ff,
            );
        }
        Look::Imp => canvas
            .both_sides(|side| side.inked_polygon(&[0.18, -0.6, 0.46, -1.05, 0.46, -0.46], BONE)),
        Look::Brute => canvas.both_sides(|side| {
            side.inked_curve(&[0.36, -0.52, 0.82, -0.6, 0.74, -1.1, 1.16, -0.5, 0.58, -0.24], BONE);
        }),
        Look::Serpent => canvas.inked_polygon(
            &[
                -0.3, -0.55, -0.3, -0.95, -0.12, -0.78, 0.0, -1.15, 0.12, -0.78, 0.3, -0.95, 0.3,
                -0.55,
            ],
            0xf2c14eff,
        ),
        Look::Archer => {
            canvas
                .inked_curve(&[0.2, -0.7, 0.4, -1.3, 0.85, -1.2, 0.7, -0.8, 0.2, -0.7], 0xf0503cff);
            canvas.inked_polygon(
                &[-0.82, -0.28, -0.1, -1.0, 0.3, -0.86, 0.74, -0.28, 0.0, -0.4],
                0x4c8a48ff,
            );
        }
        Look::Villager => {
            canvas.inked_oval([0.0, -0.46, 0.9, 0.17], 0xe8c977ff);
            canvas.inked_curve(
                &[-0.42, -0.52, -0.4, -0.95, 0.0, -0.95, 0.4, -0.95, 0.42, -0.52],
                0xe8c977ff,
            );
            canvas.line(&[-0.36, -0.57, 0.36, -0.57], 0.09, 0xb0503cff);
        }
        Look::Mage => {
            canvas.inked_oval([0.0, -0.44, 0.86, 0.15], 0x433a86ff);
            canvas.inked_polygon(
                &[-0.48, -0.5, -0.05, -1.1, 0.36, -1.3, 0.24, -1.0, 0.48, -0.5],
                0x574cabff,
            );
            canvas.oval([0.0, -0.74, 0.09, 0.09], 0xf2c14eff);
        }
        _ => {}
    }
}
