//! What sets one imagined player apart from the next.

use fastrand::Rng;

pub(super) struct Personality {
    /// Only its `u32` and `u64` methods may be used, since those of `usize` differ between machines.
    pub rng: Rng,
    /// From seeing something to acting on it: 0.27 to 0.47 seconds.
    pub reaction_ticks: u32,
    /// The share of blows that it dodges, of those that it could. In turns, the share of its moves
    /// that it thinks about.
    pub skill_percent: u32,
    /// How far out of its way it goes for loot when it could go and win.
    pub greed_cells: u32,
    /// How near a foe comes before it turns to fight.
    pub alert_cells: u32,
    /// Decides which units it likes to buy.
    pub taste: u64,
}

impl Personality {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            reaction_ticks: rng.u32(16..=28),
            skill_percent: rng.u32(25..=85),
            greed_cells: rng.u32(4..=30),
            alert_cells: rng.u32(3..=6),
            taste: rng.u64(..),
            rng,
        }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(0..100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let index = self.rng.u32(0..items.len().max(1) as u32);
        items.get(index as usize).copied()
    }
}
