//! Weapons, the boat and the goal.

use super::{Canvas, INK};
use crate::rules::Weapon;

const WOOD: u32 = 0x9a6a42ff;
const GOLD: u32 = 0xf2c14eff;
const EDGE: u32 = 0xf2f6fbff;

pub(super) fn weapon(canvas: &mut Canvas<'_>, weapon: Weapon) {
    let shaft = |canvas: &mut Canvas<'_>, to: f32| {
        canvas.inked_polygon(&[-1.0, -0.05, to, -0.05, to, 0.05, -1.0, 0.05], WOOD)
    };
    match weapon {
        Weapon::Sword | Weapon::Dagger => {
            let half = if weapon == Weapon::Sword { 0.12 } else { 0.2 };
            shaft(canvas, -0.5);
            canvas
                .inked_polygon(&[-0.55, -half, 0.7, -half, 1.0, 0.0, 0.7, half, -0.55, half], EDGE);
            canvas.polygon(&[-0.55, 0.0, 1.0, 0.0, 0.7, half, -0.55, half], 0xb4c0d2ff);
            canvas.inked_polygon(&[-0.66, -0.28, -0.55, -0.28, -0.55, 0.28, -0.66, 0.28], GOLD);
        }
        Weapon::Spear => {
            shaft(canvas, 0.5);
            canvas.inked_polygon(&[0.4, 0.0, 0.56, -0.15, 1.0, 0.0, 0.56, 0.15], EDGE);
        }
        Weapon::Club => {
            canvas.inked_curve(
                &[-1.0, -0.07, 0.0, -0.1, 0.7, -0.28, 1.3, 0.0, 0.7, 0.28, 0.0, 0.1, -1.0, 0.07],
                WOOD,
            );
            for (x, y) in [(0.3, -0.05), (0.55, 0.12), (0.75, -0.08)] {
                canvas.oval([x, y, 0.055, 0.055], EDGE);
            }
        }
        Weapon::Bow => {
            canvas.line(&[-0.25, -0.85, -0.25, 0.85], 0.05, EDGE);
            let limb = [-0.25, -0.85, 0.85, 0.0, -0.25, 0.85];
            canvas.arc(&limb, 0.26, INK);
            canvas.arc(&limb, 0.12, WOOD);
        }
        Weapon::Staff => {
            shaft(canvas, 0.7);
            canvas.inked_oval([0.78, 0.0, 0.24, 0.2], 0x8fe3ffff);
        }
        Weapon::Cannon => {
            canvas.inked_polygon(
                &[
                    -0.8, -0.24, 0.6, -0.17, 0.6, -0.24, 0.8, -0.24, 0.8, 0.24, 0.6, 0.24, 0.6,
                    0.17, -0.8, 0.24,
                ],
                0x596070ff,
            );
        }
        Weapon::Unarmed => {}
        Weapon::Fang => {
            canvas.inked_polygon(
                &[-1.0, -0.09, 0.4, -0.09, 1.0, -0.35, 0.6, 0.0, 1.0, 0.35, 0.4, 0.09, -1.0, 0.09],
                0xf0607aff,
            );
        }
    }
}

pub(super) fn arrow(canvas: &mut Canvas<'_>) {
    canvas.line(&[-1.0, 0.0, 0.7, 0.0], 0.22, INK);
    canvas.line(&[-1.0, 0.0, 0.7, 0.0], 0.1, 0xd7a56cff);
    canvas.inked_polygon(&[0.55, -0.18, 1.0, 0.0, 0.55, 0.18], EDGE);
    canvas.polygon(&[-1.1, -0.22, -0.6, 0.0, -1.1, 0.22, -0.98, 0.0], 0xffffffff);
}

pub(super) fn boat(canvas: &mut Canvas<'_>) {
    let hull = [-1.0, -0.42, 0.4, -1.0, 1.28, 0.0, 0.4, 1.0, -1.0, 0.42, -1.12, 0.0, -1.0, -0.42];
    canvas.inked_curve(&hull, 0xb9814eff);
    canvas.at(0.0, 0.0, 0.74).inked_curve(&hull, 0x7c5236ff);
    canvas.line(&[-0.62, -0.42, -0.62, 0.42], 0.15, 0xd7a56cff);
    canvas.line(&[0.66, -0.26, 0.66, 0.26], 0.13, 0xd7a56cff);
}

pub(super) fn goal(canvas: &mut Canvas<'_>) {
    canvas.inked_oval([-0.1, 0.3, 0.36, 0.15], 0xcfc9c4ff);
    canvas.line(&[-0.1, 0.28, -0.1, -1.1], 0.2, INK);
    canvas.line(&[-0.1, 0.28, -0.1, -1.1], 0.08, 0xf6ecd2ff);
    canvas.inked_curve(
        &[0.0, -1.08, 0.35, -1.2, 0.9, -0.95, 0.6, -0.8, 0.82, -0.5, 0.35, -0.62, 0.0, -0.48],
        GOLD,
    );
    canvas.inked_oval([-0.1, -1.18, 0.08, 0.08], GOLD);
}

pub(super) fn star(canvas: &mut Canvas<'_>) {
    canvas.polygon(
        &[
            0.0, -1.2, 0.28, -0.28, 1.2, 0.0, 0.28, 0.28, 0.0, 1.2, -0.28, 0.28, -1.2, 0.0, -0.28,
            -0.28,
        ],
        0xffffffff,
    );
}
