mod land;
mod recipe;
mod rivers;
mod settle;
mod underground;

pub use recipe::{Island, Shape};

use crate::level::{Level, LevelError};
use crate::rules::Rules;

impl Island {
    /// Builds the level, with enemies of the kinds in `rules`.
    pub fn generate(&self, rules: &Rules) -> Level {
        self.within_limits().build(rules).expect("the largest radius is within every limit")
    }

    fn build(&self, rules: &Rules) -> Result<Level, LevelError> {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let mut level = match self.shape {
            Shape::Islands => land::raise(self, &mut rng)?.0,
            Shape::Caves | Shape::Rooms => {
                underground::dig(&Self { radius: self.radius.min(1000), ..*self }, &mut rng)?
            }
        };
        settle::settle(&mut level, rules, self.roads && self.shape == Shape::Islands, &mut rng)?;
        Ok(level)
    }
}

#[cfg(test)]
mod tests;
