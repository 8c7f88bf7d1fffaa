//! Coasts, beaches, forests and highlands.

use glam::DVec2;

use super::Island;
use super::noise::Noise;
use crate::geom::heading;
use crate::hex::Hex;
use crate::level::Level;

/// Heights are cut by rank, so every seed gets the same share of each: sea below the first, then
/// shallows, beach, lowland, upland and rock.
const RANKS: [f64; 5] = [0.52, 0.585, 0.655, 0.76, 0.975];

pub(super) fn raise(recipe: &Island, rng: &mut fastrand::Rng) -> Level {
    let size = 1.5 * f64::from(recipe.radius);
    let hills = Noise {
        seed: rng.u64(..),
        wavelength: size * if recipe.archipelago { 0.22 } else { 0.36 },
    };
    let rain = Noise { seed: rng.u64(..), wavelength: (size * 0.3).clamp(5.0, 90.0) };
    let peaks = peaks(recipe, rng);
    let cells = || {
        let radius = recipe.radius as i32;
        let row = move |r: i32| {
            ((-radius).max(-radius - r)..=radius.min(radius - r)).map(move |q| Hex::new(q, r))
        };
        (-radius..=radius).flat_map(row)
    };
    let height = |cell: Hex| {
        // Hills scale the height and do not add to it, so they never bridge a strait or reach the rim.
        let hill = hills.at(cell.center()).clamp(-1.5, 1.5);
        let swell = (1.0 + 0.4 * hill) * (1.0 + 0.4 * hill);
        (room_at(cell.center() / size, &peaks) * swell) as f32
    };
    let heights: Vec<f32> = cells().map(height).collect();
    let mut sample: Vec<f32> =
        heights.iter().copied().step_by(1 + heights.len() / 50_000).collect();
    sample.sort_unstable_by(f32::total_cmp);
    let [sea, shore, beach, lowland, crag] =
        RANKS.map(|rank| sample[(rank * sample.len() as f64) as usize]);
    // A beach is a few cells wide however large the island.
    let narrow = (30.0 / recipe.radius as f32).min(1.0).sqrt();
    let (shore, beach) = (sea + (shore - sea) * narrow, sea + (beach - sea) * narrow);

    let mut level = Level::with_standard_terrains();
    let [shallows, sand, swamp, grass, forest, rock] =
        ["shallows", "sand", "swamp", "grass", "forest", "rock"]
            .map(|name| level.terrain_named(name));
    let painted =
        cells().zip(heights).filter(|&(_, height)| height >= sea).map(|(cell, height)| {
            let terrain = match rain.at(cell.center()) {
                _ if height < shore => shallows,
                wet if height < lowland && wet > 0.62 => swamp,
                _ if height < beach => sand,
                _ if height >= crag => rock,
                wet if wet > 0.15 => forest,
                wet if wet < -0.8 && height > lowland => rock,
                _ => grass,
            };
            (cell, terrain)
        });
    level.cells.set_all(painted).expect("the largest radius is within every limit");
    level
}

/// How far a point is from the rim and from the straits, which run halfway between the peaks.
fn room_at(point: DVec2, peaks: &[DVec2]) -> f64 {
    let distances = peaks.iter().map(|peak| peak.distance(point));
    let [nearest, second] =
        distances.fold([f64::MAX; 2], |[a, b], it| [a.min(it), b.min(a.max(it))]);
    (1.04 - point.length()).min((second - nearest) * 0.7).min(1.0 - nearest * 0.8).max(0.0)
}

/// The middle of each island, with the whole radius as 1.
fn peaks(recipe: &Island, rng: &mut fastrand::Rng) -> Vec<DVec2> {
    if !recipe.archipelago {
        return vec![DVec2::ZERO];
    }
    let (count, start) = (rng.u32(3..=5), rng.f64());
    let peak = |index: u32| {
        let turn = start + (f64::from(index) + 0.5 * rng.f64()) / f64::from(count);
        heading(turn * std::f64::consts::TAU) * (0.3 + 0.45 * rng.f64())
    };
    (0..count).map(peak).collect()
}
