//! Long work that must not hold up a frame. In a browser it gets a share of each.

use super::window::now;

const SECONDS_PER_FRAME: f64 = 0.004;

pub(crate) struct Chore<T>(Box<dyn Iterator<Item = Option<T>>>);

impl<T> Chore<T> {
    /// Each of the `steps` is short, and may have a result.
    pub fn start(steps: impl Iterator<Item = Option<T>> + 'static) -> Self {
        Self(Box::new(steps.fuse()))
    }

    /// The results that are new. Call it in each frame.
    pub fn harvest(&mut self) -> Vec<T> {
        let until = now() + SECONDS_PER_FRAME;
        std::iter::from_fn(|| (now() < until).then(|| self.0.next())?).flatten().collect()
    }
}
