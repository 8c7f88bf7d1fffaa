//! The looks that are not creatures. Each is a part that takes a tint, and details on top of that.

use super::{Canvas, INK};
use crate::rules::Look;

const WHITE: u32 = 0xffffffff;
const SHADE: u32 = 0xc0c0c8ff;
const WOOD: u32 = 0x9a6a42ff;
const IRON: u32 = 0x596070ff;
const STONE: u32 = 0xb9b4b8ff;
const GOLD: u32 = 0xf2c14eff;
const GLINT: u32 = 0xffffffb0;

/// The colour of a thing that names none.
pub(crate) fn usual_color(look: Look) -> [u8; 3] {
    match look {
        Look::Key | Look::Coin => [0xf7, 0xc9, 0x48],
        Look::Door | Look::Chest | Look::Barrel => [0xb0, 0x74, 0x42],
        Look::Crate => [0xd8, 0xa0, 0x5c],
        Look::House => [0xb9, 0xa8, 0x94],
        Look::Bomb => [0x4a, 0x50, 0x66],
        Look::Plate => [0xff, 0xd1, 0x66],
        Look::Sign => [0xd9, 0xb0, 0x78],
        Look::Heart | Look::Lever => [0xee, 0x4b, 0x5a],
        Look::Portal => [0xa8, 0x6b, 0xf0],
        Look::Gem => [0x52, 0xd8, 0xe8],
        Look::Spikes | Look::Stairs => [0xc9, 0xce, 0xd8],
        _ => [0xd9, 0x5b, 0x4a],
    }
}

fn block(canvas: &mut Canvas<'_>, [left, top, right, bottom]: [f32; 4], color: u32) {
    canvas.inked_polygon(&[left, top, right, top, right, bottom, left, bottom], color);
}

pub(super) fn tinted_part(canvas: &mut Canvas<'_>, look: Look) {
    match look {
        Look::Key => {
            let shaft = [
                -0.1, -0.09, 0.62, -0.09, 0.62, 0.3, 0.48, 0.3, 0.48, 0.09, 0.38, 0.09, 0.38, 0.24,
                0.24, 0.24, 0.24, 0.09, -0.1, 0.09,
            ];
            canvas.inked_polygon(&shaft, WHITE);
            canvas.inked_oval([-0.32, 0.0, 0.28, 0.28], WHITE);
        }
        Look::Door => {
            canvas.inked_curve(
                &[
                    -0.8, 0.68, -0.8, 0.0, -0.8, -0.3, -0.8, -1.1, 0.0, -1.1, 0.8, -1.1, 0.8, -0.3,
                    0.8, 0.0, 0.8, 0.68,
                ],
                0x9c9cb4ff,
            );
            canvas.inked_curve(
                &[
                    -0.56, 0.68, -0.56, 0.0, -0.56, -0.3, -0.56, -0.86, 0.0, -0.86, 0.56, -0.86,
                    0.56, -0.3, 0.56, 0.0, 0.56, 0.68,
                ],
                WHITE,
            );
        }
        Look::Chest => {
            block(canvas, [-0.56, -0.08, 0.56, 0.45], SHADE);
            canvas.inked_curve(
                &[
                    -0.56, -0.08, -0.56, -0.52, -0.25, -0.52, 0.0, -0.52, 0.25, -0.52, 0.56, -0.52,
                    0.56, -0.08,
                ],
                WHITE,
            );
        }
        Look::Coin => {
            canvas.inked_oval([0.0, 0.0, 0.3, 0.34], SHADE);
            canvas.oval([-0.02, -0.01, 0.22, 0.27], WHITE);
        }
        Look::Gem => {
            canvas.inked_polygon(
                &[-0.22, -0.32, 0.22, -0.32, 0.42, -0.08, 0.0, 0.42, -0.42, -0.08],
                SHADE,
            );
            canvas
                .polygon(&[-0.22, -0.32, 0.22, -0.32, 0.16, -0.08, 0.0, 0.42, -0.16, -0.08], WHITE);
        }
        Look::Heart => canvas.inked_curve(
            &[
                0.0, 0.42, -0.56, 0.02, -0.42, -0.26, -0.24, -0.52, 0.0, -0.2, 0.24, -0.52, 0.42,
                -0.26, 0.56, 0.02, 0.0, 0.42,
            ],
            WHITE,
        ),
        Look::Sign => {
            block(canvas, [-0.07, -0.1, 0.07, 0.55], 0x9c9c9cff);
            block(canvas, [-0.52, -0.62, 0.52, 0.02], WHITE);
        }
        Look::Lever => {
            canvas.line(&[0.0, 0.25, 0.3, -0.4], 0.22, INK);
            canvas.inked_oval([0.33, -0.48, 0.17, 0.17], WHITE);
        }
        Look::Barrel => canvas.inked_curve(
            &[
                -0.36, -0.5, -0.6, 0.0, -0.36, 0.5, 0.0, 0.64, 0.36, 0.5, 0.6, 0.0, 0.36, -0.5,
                0.0, -0.66, -0.36, -0.5,
            ],
            WHITE,
        ),
        Look::Portal => {
            canvas.oval([0.0, -0.15, 0.72, 0.88], 0xffffff48);
            canvas.inked_oval([0.0, -0.15, 0.52, 0.7], WHITE);
            canvas.oval([0.0, -0.15, 0.38, 0.55], 0x606070ff);
        }
        Look::Spikes => {
            for (x, y) in [(0.0, -0.2), (-0.42, 0.1), (0.42, 0.1), (0.0, 0.45)] {
                canvas.inked_polygon(&[x - 0.13, y, x, y - 0.4, x + 0.13, y], WHITE);
            }
        }
        Look::Stairs => block(canvas, [-0.6, -0.56, 0.6, 0.56], WHITE),
        Look::Crate => {
            block(canvas, [-0.5, -0.58, 0.5, 0.5], SHADE);
            canvas.polygon(&[-0.5, -0.58, 0.5, -0.58, 0.5, -0.32, -0.5, -0.32], WHITE);
        }
        Look::House => {
            block(canvas, [0.24, -0.7, 0.42, -0.3], SHADE);
            canvas.inked_polygon(&[-0.7, -0.04, -0.36, -0.56, 0.36, -0.56, 0.7, -0.04], WHITE);
        }
        Look::Bomb => {
            block(canvas, [-0.11, -0.46, 0.11, -0.3], SHADE);
            canvas.inked_oval([0.0, 0.06, 0.4, 0.4], WHITE);
        }
        Look::Plate => {
            canvas.oval([0.0, 0.0, 0.78, 0.7], 0xffffff70);
            canvas.inked_oval([0.0, 0.02, 0.5, 0.42], SHADE);
            canvas.oval([0.0, -0.02, 0.46, 0.36], WHITE);
        }
        Look::Tower => {
            canvas.line(&[0.0, -0.7, 0.0, -1.3], 0.09, INK);
            canvas.inked_polygon(&[0.06, -1.3, 0.5, -1.17, 0.06, -1.04], WHITE);
            canvas
                .inked_polygon(&[-0.48, -0.4, 0.48, -0.4, 0.58, 0.6, 0.0, 0.72, -0.58, 0.6], WHITE);
        }
        Look::Ship => {
            canvas.line(&[0.0, 0.2, 0.0, -1.3], 0.12, INK);
            canvas.inked_polygon(&[0.06, -1.32, 0.45, -1.22, 0.06, -1.12], WHITE);
            canvas.inked_curve(
                &[
                    -0.5, -1.0, 0.0, -1.06, 0.5, -1.0, 0.7, -0.55, 0.56, -0.1, 0.0, -0.26, -0.56,
                    -0.1, -0.4, -0.55, -0.5, -1.0,
                ],
                WHITE,
            );
        }
        _ => {}
    }
}

pub(super) fn details(canvas: &mut Canvas<'_>, look: Look) {
    match look {
        Look::Key => canvas.oval([-0.32, 0.0, 0.12, 0.12], INK),
        Look::Crate => {
            canvas.line(&[-0.5, -0.32, 0.5, -0.32], 0.05, INK);
            let frame = [-0.37, -0.2, 0.37, -0.2, 0.37, 0.38, -0.37, 0.38, -0.37, -0.2, 0.37, 0.38];
            canvas.line(&frame, 0.06, 0x00000058);
            canvas.line(&[0.37, -0.2, -0.37, 0.38], 0.06, 0x00000058);
        }
        Look::House => {
            block(canvas, [-0.5, 0.04, 0.5, 0.5], 0xf4ead4ff);
            canvas.polygon(&[-0.32, 0.16, -0.08, 0.16, -0.08, 0.5, -0.32, 0.5], WOOD);
            canvas.polygon(&[0.1, 0.16, 0.34, 0.16, 0.34, 0.34, 0.1, 0.34], IRON);
            canvas.line(&[-0.48, -0.28, 0.48, -0.28], 0.04, 0x00000038);
        }
        Look::Bomb => {
            canvas.oval([-0.14, -0.08, 0.1, 0.08], GLINT);
            canvas.arc(&[0.0, -0.5, 0.06, -0.7, 0.26, -0.64], 0.07, 0xe8d8b0ff);
            canvas.oval([0.32, -0.64, 0.12, 0.12], 0xff8a3cff);
            canvas.oval([0.32, -0.64, 0.06, 0.06], 0xfff3c4ff);
        }
        Look::Plate => canvas.oval([0.0, -0.02, 0.18, 0.14], 0x00000038),
        Look::Door => {
            for x in [-0.28, 0.0, 0.28] {
                canvas.line(&[x, -0.72, x, 0.66], 0.035, 0x00000050);
            }
            for y in [-0.4, 0.4] {
                canvas.line(&[-0.52, y, 0.52, y], 0.1, IRON);
            }
            canvas.inked_oval([0.0, 0.0, 0.14, 0.16], GOLD);
            canvas.line(&[0.0, -0.04, 0.0, 0.06], 0.07, INK);
        }
        Look::Chest => {
            canvas.both_sides(|side| side.line(&[0.34, -0.47, 0.34, 0.41], 0.1, GOLD));
            canvas.line(&[-0.56, -0.08, 0.56, -0.08], 0.06, INK);
            block(canvas, [-0.07, -0.13, 0.07, 0.08], GOLD);
        }
        Look::Coin => canvas.line(&[-0.02, -0.13, -0.02, 0.12], 0.07, 0x00000048),
        Look::Gem => canvas.line(&[-0.38, -0.08, 0.38, -0.08], 0.035, GLINT),
        Look::Heart => canvas.oval([-0.24, -0.18, 0.08, 0.07], GLINT),
        Look::Sign => {
            for (y, end) in [(-0.42, 0.34), (-0.2, 0.14)] {
                canvas.line(&[-0.34, y, end, y], 0.06, 0x00000080);
            }
        }
        Look::Lever => {
            canvas.line(&[0.0, 0.25, 0.24, -0.28], 0.09, 0xd5dce6ff);
            canvas
                .inked_curve(&[-0.42, 0.42, -0.36, 0.08, 0.0, 0.08, 0.36, 0.08, 0.42, 0.42], IRON);
        }
        Look::Barrel => {
            canvas.oval([0.0, -0.44, 0.3, 0.09], 0x00000048);
            for y in [-0.2, 0.24] {
                canvas.arc(&[-0.44, y, 0.0, y + 0.14, 0.44, y], 0.08, IRON);
            }
        }
        Look::Portal => canvas.arc(
            &[0.0, -0.12, 0.16, -0.2, 0.02, -0.34, -0.3, -0.36, -0.2, -0.02, 0.0, 0.34, 0.26, 0.02],
            0.06,
            GLINT,
        ),
        Look::Stairs => {
            for (step, color) in (0_u8..).zip([0x8b8f9cff, 0x646877ff, 0x414453ff, 0x1d1e2bff]) {
                let bottom = 0.48 - 0.24 * f32::from(step);
                let half = 0.5 - 0.03 * f32::from(step);
                canvas.polygon(&[-half, -0.47, half, -0.47, half, bottom, -half, bottom], color);
            }
        }
        Look::Tower => {
            canvas.both_sides(|side| {
                side.polygon(
                    &[0.2, -0.4, 0.48, -0.4, 0.58, 0.6, 0.0, 0.72, 0.0, 0.14, 0.2, 0.28],
                    STONE,
                )
            });
            canvas.polygon(&[0.36, -0.4, 0.48, -0.4, 0.58, 0.6, 0.4, 0.64], 0x00000028);
            let crown = [
                -0.62, -0.84, -0.36, -0.84, -0.36, -0.66, -0.13, -0.66, -0.13, -0.84, 0.13, -0.84,
                0.13, -0.66, 0.36, -0.66, 0.36, -0.84, 0.62, -0.84, 0.62, -0.38, -0.62, -0.38,
            ];
            canvas.inked_polygon(&crown, 0xd6d1d3ff);
            canvas.line(&[0.0, 0.45, 0.0, 0.6], 0.2, INK);
        }
        Look::Ship => {
            canvas.arc(&[-0.44, -0.58, 0.05, -0.68, 0.58, -0.58], 0.2, 0xfffaf0ff);
            canvas.line(&[-0.58, -1.02, 0.58, -1.02], 0.08, WOOD);
        }
        _ => {}
    }
}
