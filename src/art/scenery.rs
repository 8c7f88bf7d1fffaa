//! What grows and stands on cells. Flat things are translucent, so they suit any terrain colour.

use super::Canvas;
use crate::level::Decoration;

const SHADOW: u32 = 0x10203030;

/// Three spots in a cell for each variant, from back to front, with a size for each.
const SPOTS: [[(f32, f32, f32); 3]; 4] = [
    [(0.05, -0.3, 0.95), (-0.45, 0.3, 1.0), (0.42, 0.5, 0.85)],
    [(-0.35, -0.2, 0.9), (0.45, 0.0, 1.0), (-0.05, 0.62, 0.95)],
    [(0.3, -0.28, 1.05), (-0.48, 0.1, 0.8), (0.12, 0.6, 0.9)],
    [(-0.2, -0.32, 0.85), (0.48, 0.22, 0.9), (-0.3, 0.55, 1.05)],
];

pub(super) fn draw(canvas: &mut Canvas<'_>, decoration: Decoration, variant: u8) {
    let variant = usize::from(variant);
    match decoration {
        Decoration::Stones => {
            crags(canvas, variant);
            return;
        }
        Decoration::Bricks => {
            masonry(canvas, variant);
            return;
        }
        _ => {}
    }
    for (index, &(x, y, size)) in SPOTS[variant].iter().enumerate() {
        let spot = &mut canvas.at(x, y, size);
        let is_special = index == variant;
        match decoration {
            Decoration::Trees if is_special => round_tree(spot),
            Decoration::Trees => conifer(spot),
            Decoration::Tufts if is_special && variant < 2 => {
                flower(spot, [0xfffbe8ff, 0xffd75eff][variant])
            }
            Decoration::Tufts if index != (variant + 1) % 3 => tuft(spot),
            Decoration::Cobbles => cobbles(spot),
            Decoration::Dunes if is_special && variant == 0 => {
                spot.oval([0.0, 0.0, 0.08, 0.06], 0xfffaf0d0)
            }
            Decoration::Dunes if index > 0 => {
                spot.arc(&[-0.22, -0.1, 0.0, -0.22, 0.22, -0.1], 0.045, 0x8a642838)
            }
            Decoration::Ripples if index != variant % 3 => ripple(spot),
            Decoration::Reeds if index == variant % 3 => puddle(spot),
            Decoration::Reeds => reeds(spot),
            _ => {}
        }
    }
}

fn conifer(canvas: &mut Canvas<'_>) {
    canvas.oval([0.08, 0.06, 0.38, 0.14], SHADOW);
    canvas.line(&[0.0, 0.04, 0.0, -0.2], 0.11, 0x5d4030ff);
    for (base, half, top) in [(-0.1, 0.38, -0.62), (-0.34, 0.3, -0.8), (-0.56, 0.21, -0.98)] {
        canvas.polygon(&[-half, base, 0.0, base + 0.06, half, base, 0.0, top], 0x235c45ff);
        canvas.polygon(&[-half, base, -0.02, base + 0.03, 0.0, top], 0x37835aff);
    }
}

fn round_tree(canvas: &mut Canvas<'_>) {
    canvas.oval([0.08, 0.06, 0.38, 0.14], SHADOW);
    canvas.line(&[0.0, 0.04, 0.0, -0.3], 0.12, 0x5d4030ff);
    canvas.oval([0.0, -0.48, 0.39, 0.37], 0x2f7348ff);
    canvas.oval([-0.05, -0.54, 0.31, 0.29], 0x4a9c52ff);
    canvas.oval([-0.13, -0.63, 0.14, 0.11], 0x77bb62ff);
}

fn tuft(canvas: &mut Canvas<'_>) {
    for (x, tip) in [(-0.06, -0.13), (0.0, 0.0), (0.06, 0.14)] {
        canvas.line(&[x, 0.0, tip, -0.18 + f32::abs(tip) * 0.4], 0.04, 0x1c5a2850);
    }
}

fn flower(canvas: &mut Canvas<'_>, color: u32) {
    for (x, y) in [(0.0, -0.08), (0.16, 0.02), (-0.1, 0.08)] {
        canvas.oval([x, y, 0.05, 0.05], color);
    }
}

fn cobbles(canvas: &mut Canvas<'_>) {
    for oval in [[-0.1, -0.16, 0.15, 0.1], [0.17, -0.02, 0.1, 0.07]] {
        canvas.oval([oval[0], oval[1] + 0.03, oval[2], oval[3]], 0x40281038);
        canvas.oval(oval, 0xfff4dc58);
    }
}

fn ripple(canvas: &mut Canvas<'_>) {
    canvas.arc(&[-0.24, -0.12, -0.12, 0.0, 0.0, -0.12, 0.12, 0.0, 0.24, -0.12], 0.04, 0xffffff70);
}

fn puddle(canvas: &mut Canvas<'_>) {
    canvas.oval([0.0, -0.08, 0.36, 0.19], 0x27484ca0);
    canvas.line(&[-0.16, -0.12, 0.0, -0.12], 0.035, 0xcfeee870);
    canvas.oval([0.14, -0.05, 0.09, 0.055], 0x8fbf6aff);
}

fn reeds(canvas: &mut Canvas<'_>) {
    for (x, top) in [(-0.16, -0.4), (0.0, -0.56), (0.17, -0.44)] {
        canvas.line(&[x * 0.4, 0.05, x, top], 0.04, 0xb9c476ff);
        canvas.line(&[x * 0.85, top + 0.14, x, top], 0.085, 0x56372aff);
    }
}

fn crags(canvas: &mut Canvas<'_>, variant: usize) {
    let (x, lean) = [(-0.12, 0.1), (0.14, -0.14), (-0.05, -0.05), (0.1, 0.18)][variant];
    crag(&mut canvas.at(x, 0.28, 1.0 + 0.06 * variant as f32), lean);
    crag(&mut canvas.at(-x.signum() * 0.45, 0.58, 0.5), -lean);
}

fn crag(canvas: &mut Canvas<'_>, lean: f32) {
    let peak = [lean, -1.05];
    let foot = [lean * 0.5 + 0.1, 0.2];
    canvas.oval([0.1, 0.1, 0.78, 0.26], SHADOW);
    canvas.polygon(
        &[-0.68, 0.08, foot[0], foot[1], 0.68, 0.05, 0.46, -0.5, peak[0], peak[1]],
        0x615e70ff,
    );
    canvas.polygon(
        &[-0.68, 0.08, -0.45, -0.52, peak[0], peak[1], lean - 0.04, -0.4, foot[0], foot[1]],
        0xa9a6b2ff,
    );
    canvas.polygon(&[peak[0], peak[1], lean * 0.5 - 0.23, -0.78, lean - 0.02, -0.66], 0xe2e0e8ff);
}

fn masonry(canvas: &mut Canvas<'_>, variant: usize) {
    let top = [-0.95, -0.2, -0.48, -1.02, 0.48, -1.02, 0.95, -0.2, 0.48, 0.5, -0.48, 0.5];
    canvas.polygon(
        &[-0.95, -0.2, 0.95, -0.2, 0.95, 0.04, 0.48, 0.85, -0.48, 0.85, -0.95, 0.04],
        0x5f5a68ff,
    );
    canvas.polygon(&top, 0xb5aeb0ff);
    for (row, y) in [-0.64, -0.26, 0.12].into_iter().enumerate() {
        let half = [0.66, 0.86, 0.7][row];
        let joint = [-0.3, 0.25, -0.1, 0.32][(row + variant) % 4];
        canvas.line(&[-half, y, half, y], 0.035, 0x00000038);
        canvas.line(&[joint, y, joint, y + 0.36], 0.035, 0x00000038);
    }
}
