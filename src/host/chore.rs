//! Long work that must not hold up a frame. On a desktop it has a thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

/// Dropping it stops the work.
pub(crate) struct Chore<T> {
    results: Receiver<T>,
    _is_wanted: Arc<()>,
}

impl<T: Send + 'static> Chore<T> {
    /// Each of the `steps` is short, and may have a result.
    pub fn start(steps: impl Iterator<Item = Option<T>> + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let is_wanted = Arc::new(());
        let owner = Arc::downgrade(&is_wanted);
        let steps = steps.take_while(move |_| owner.strong_count() > 0);
        std::thread::spawn(move || steps.flatten().try_for_each(|it| sender.send(it).ok()));
        Self { results, _is_wanted: is_wanted }
    }

    /// The results that are new. Call it in each frame.
    pub fn harvest(&mut self) -> Vec<T> {
        self.results.try_iter().collect()
    }
}
