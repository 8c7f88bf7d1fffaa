/// What a generated level is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Land in the sea.
    #[default]
    Islands,
    /// Rough chambers and winding tunnels, with the void outside.
    Caves,
    /// Walled rooms and straight corridors, with the void outside.
    Rooms,
}

/// The recipe for a generated level. The same recipe and rules always give the same level, and
/// that level passes [`check`](crate::editor::check) if its hero can walk.
///
/// ```
/// use hexisle::editor::{Island, check};
///
/// let (rules, mut recipe) = (hexisle::formats::builtin_rules(), Island::new(7, 30));
/// (recipe.islands, recipe.rivers) = (Some(3), 2);
/// let level = recipe.generate(&rules);
/// assert!(level.cell_count() > 500);
/// assert_eq!(check(&level, &rules), []);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Island {
    /// Which island.
    pub seed: u64,
    /// In cells, held to between 3 and 2,400.
    pub radius: u32,
    /// From three to five islands in place of one, unless `islands` says how many.
    pub archipelago: bool,
    /// All that follows is for [`Shape::Islands`] alone.
    pub shape: Shape,
    /// How many, of unlike sizes. It is held to 200, and to what the radius has room for.
    pub islands: Option<u32>,
    /// The share of the radius's hexagon that is painted, held to between 10 and 80.
    pub land_percent: u32,
    /// Against the usual amount, held to 400.
    pub mountain_percent: u32,
    /// The same.
    pub forest_percent: u32,
    /// How many, held to 100.
    pub rivers: u32,
    /// Whether roads join its places.
    pub roads: bool,
}

impl Island {
    pub(crate) const MIN_RADIUS: u32 = 3;
    pub(crate) const MAX_RADIUS: u32 = 2400;
    pub(crate) const USUAL_LAND: u32 = 48;

    /// One island, with roads and no rivers.
    pub fn new(seed: u64, radius: u32) -> Self {
        Self {
            seed,
            radius,
            archipelago: false,
            shape: Shape::Islands,
            islands: None,
            land_percent: Self::USUAL_LAND,
            mountain_percent: 100,
            forest_percent: 100,
            rivers: 0,
            roads: true,
        }
    }

    pub(super) fn within_limits(&self) -> Self {
        let radius = self.radius.clamp(Self::MIN_RADIUS, Self::MAX_RADIUS);
        Self {
            radius,
            islands: self.islands.map(|count| count.clamp(1, (radius * radius / 40).clamp(1, 200))),
            // A speck of land has no room for a game.
            land_percent: self
                .land_percent
                .clamp(if radius < 8 { Self::USUAL_LAND } else { 10 }, 80),
            mountain_percent: self.mountain_percent.min(400),
            forest_percent: self.forest_percent.min(400),
            rivers: self.rivers.min(100),
            ..*self
        }
    }
}
