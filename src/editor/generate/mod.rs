mod land;
mod noise;
mod settle;

use crate::level::Level;
use crate::rules::Rules;

/// The recipe for a generated level. The same recipe and rules always give the same level, and
/// that level passes [`check`](super::check) if its hero can walk.
///
/// ```
/// use hexisle::editor::{Island, check};
///
/// let rules = hexisle::formats::builtin_rules();
/// let level = Island::new(7, 20).generate(&rules);
/// assert!(level.cell_count() > 500);
/// assert_eq!(check(&level, &rules), []);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Island {
    /// Which island.
    pub seed: u64,
    /// In cells, held to between 3 and 2,400. About half of that hexagon gets painted.
    pub radius: u32,
    /// Several islands in place of one.
    pub archipelago: bool,
}

impl Island {
    pub(crate) const MIN_RADIUS: u32 = 3;
    pub(crate) const MAX_RADIUS: u32 = 2400;

    /// One island.
    pub fn new(seed: u64, radius: u32) -> Self {
        Self { seed, radius, archipelago: false }
    }

    /// Builds the level, with enemies of the kinds in `rules`.
    pub fn generate(&self, rules: &Rules) -> Level {
        let recipe =
            Self { radius: self.radius.clamp(Self::MIN_RADIUS, Self::MAX_RADIUS), ..*self };
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let mut level = land::raise(&recipe, &mut rng);
        settle::settle(&mut level, rules, &mut rng)
            .expect("the largest radius is within every limit");
        level
    }
}
