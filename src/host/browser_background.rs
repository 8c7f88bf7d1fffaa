//! Long work that must not hold up a frame. In a browser it gets a share of each.

use super::window::now;
use super::work::WorkStep;

const SECONDS_PER_FRAME: f64 = 0.004;

pub(crate) struct BackgroundJob<T> {
    /// `None` once it has finished.
    step: Option<Box<dyn FnMut() -> WorkStep<T>>>,
}

impl<T> BackgroundJob<T> {
    /// `step` is called again and again, and must be quick each time.
    pub fn start(step: impl FnMut() -> WorkStep<T> + 'static) -> Self {
        Self { step: Some(Box::new(step)) }
    }

    /// The results that are new. Call it in each frame.
    pub fn new_results(&mut self) -> Vec<T> {
        let deadline = now() + SECONDS_PER_FRAME;
        let mut results = Vec::new();
        while let Some(step) = &mut self.step
            && now() < deadline
        {
            match step() {
                WorkStep::Busy => {}
                WorkStep::Found(result) => results.push(result),
                WorkStep::Finished(result) => {
                    results.push(result);
                    self.step = None;
                }
            }
        }
        results
    }
}
