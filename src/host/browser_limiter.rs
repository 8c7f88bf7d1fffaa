//! In a browser there is no wait between frames: it sets the pace, and stops a hidden page.

pub(crate) struct FrameLimiter;

impl FrameLimiter {
    pub fn new() -> Self {
        Self
    }

    pub fn rest(
        &self,
        _frame_began: f64,
        _idle_seconds: f64,
        _stirs: impl FnMut(f64) -> bool,
    ) -> bool {
        false
    }
}
