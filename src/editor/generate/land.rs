//! Coasts, beaches, forests and highlands.

use glam::DVec2;

use super::recipe::Island;
use super::rivers;
use crate::geom::heading;
use crate::hex::Hex;
use crate::level::{Level, LevelError};
use crate::wilds::Noise;

/// Heights are cut by rank, so every seed gets the same share of each: sea below the first, then
/// shallows, beach, lowland, upland and rock.
const RANKS: [f64; 5] = [0.52, 0.585, 0.655, 0.76, 0.975];

/// The cells of a river, each with its height.
type River = Vec<(Hex, f32)>;

pub(super) fn raise(
    recipe: &Island,
    rng: &mut fastrand::Rng,
) -> Result<(Level, Vec<River>), LevelError> {
    let size = 1.5 * f64::from(recipe.radius);
    let hills = Noise {
        seed: rng.u64(..),
        wavelength: size
            * match recipe.islands {
                Some(count) => 0.36 / f64::from(count).sqrt().sqrt(),
                None if recipe.archipelago => 0.22,
                None => 0.36,
            },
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
        ranks(recipe).map(|rank| sample[(rank * sample.len() as f64) as usize]);
    // The straits are never land, however much of that is wanted.
    let sea = sea.max(f32::MIN_POSITIVE);
    let mountains = f64::from(recipe.mountain_percent) / 100.0 - 1.0;
    let crag = if recipe.mountain_percent == 0 { f32::MAX } else { crag };
    let arid = -0.8 + 0.22 * mountains;
    let wooded = 0.15 - 0.3 * (f64::from(recipe.forest_percent) / 100.0 - 1.0);
    // A beach is a few cells wide however large the island.
    let narrow = (30.0 / recipe.radius as f32).min(1.0).sqrt();
    let shore = sea + (shore - sea) * narrow;
    let beach = sea + (beach - sea) * narrow;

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
                wet if wet > wooded && recipe.forest_percent > 0 => forest,
                wet if wet < arid && height > lowland && recipe.mountain_percent > 0 => rock,
                _ => grass,
            };
            (cell, terrain)
        });
    level.cells.set_all(painted)?;
    let offshore = Hex::new(recipe.radius as i32 + 1, 0);
    let rivers = rivers::run(&mut level, recipe.rivers, offshore, height, rng)?;
    Ok((
        level,
        rivers
            .into_iter()
            .map(|it| it.into_iter().map(|cell| (cell, height(cell))).collect())
            .collect(),
    ))
}

/// The usual ranks, stretched over more or less land, and with more or less of it rock.
fn ranks(recipe: &Island) -> [f64; 5] {
    if (recipe.land_percent, recipe.mountain_percent) == (Island::USUAL_LAND, 100) {
        return RANKS;
    }
    let mut above = RANKS
        .map(|rank| (1.0 - rank) * f64::from(recipe.land_percent) / f64::from(Island::USUAL_LAND));
    above[4] *= f64::from(recipe.mountain_percent.max(1)) / 100.0;
    above.map(|share| 1.0 - share)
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
    if let Some(count @ 2..) = recipe.islands {
        // Each is the farthest of a few spots from those before it, so they spread out but not evenly.
        return (0..count).fold(Vec::new(), |mut peaks: Vec<DVec2>, _| {
            let spots = (0..5)
                .map(|_| heading(rng.f64() * std::f64::consts::TAU) * 0.85 * rng.f64().sqrt());
            let room =
                |spot: &DVec2| peaks.iter().map(|it| it.distance(*spot)).fold(f64::MAX, f64::min);
            let best = spots.max_by(|a, b| room(a).total_cmp(&room(b)));
            peaks.extend(best);
            peaks
        });
    } else if !recipe.archipelago || recipe.islands.is_some() {
        return vec![DVec2::ZERO];
    }
    let count = rng.u32(3..=5);
    let start = rng.f64();
    let peak = |index: u32| {
        let turn = start + (f64::from(index) + 0.5 * rng.f64()) / f64::from(count);
        heading(turn * std::f64::consts::TAU) * (0.3 + 0.45 * rng.f64())
    };
    (0..count).map(peak).collect()
}
