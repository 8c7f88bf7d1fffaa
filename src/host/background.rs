//! Long work that must not hold up a frame. On a desktop it has a thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::work::WorkStep;

/// Dropping it stops the work.
pub(crate) struct BackgroundJob<T> {
    results: Receiver<T>,
    /// The thread goes on only for as long as this lives.
    _owner: Arc<()>,
}

impl<T: Send + 'static> BackgroundJob<T> {
    /// `step` is called again and again, and must be quick each time.
    pub fn start(mut step: impl FnMut() -> WorkStep<T> + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let owner = Arc::new(());
        let watch_on_owner = Arc::downgrade(&owner);
        std::thread::spawn(move || {
            while watch_on_owner.strong_count() > 0 {
                match step() {
                    WorkStep::Busy => {}
                    WorkStep::Found(result) => drop(sender.send(result)),
                    WorkStep::Finished(result) => {
                        let _ = sender.send(result);
                        return;
                    }
                }
            }
        });
        Self { results, _owner: owner }
    }

    /// The results that are new. Call it in each frame.
    pub fn new_results(&mut self) -> Vec<T> {
        self.results.try_iter().collect()
    }
}
