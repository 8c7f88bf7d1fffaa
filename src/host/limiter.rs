//! The wait between frames on a desktop.

use std::thread::sleep;
use std::time::Duration;

use super::window::now;

/// After this long with nothing moving, frames are drawn less often, and then not at all.
const DROWSY_SECONDS: f64 = 1.0;
const ASLEEP_SECONDS: f64 = 2.0;

pub(crate) struct FrameLimiter {
    #[cfg(target_os = "linux")]
    events: Option<super::x11_events::Events>,
}

impl FrameLimiter {
    pub fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            events: super::x11_events::Events::open(),
        }
    }

    /// Returns whether it slept, which it does until there is input, or `stirs` says that something
    /// else is new. That is asked ten times a second, and given the time since it last was.
    pub fn rest(
        &self,
        frame_began: f64,
        idle_seconds: f64,
        mut stirs: impl FnMut(f64) -> bool,
    ) -> bool {
        let is_quiet = || self.has_events() == Some(false);
        if idle_seconds >= ASLEEP_SECONDS && is_quiet() {
            loop {
                for _ in 0..5 {
                    sleep(Duration::from_millis(20));
                    if !is_quiet() {
                        return true;
                    }
                }
                if stirs(0.1) {
                    return true;
                }
            }
        }
        // Not every display holds the loop to its own rate.
        let spent = now() - frame_began;
        let frame_seconds = match idle_seconds {
            ..DROWSY_SECONDS => 1.0 / 240.0,
            // Frames this slow are drawn with no GPU.
            _ if spent > 0.02 => (spent * 5.0).min(0.25),
            _ => 1.0 / 30.0,
        };
        sleep(Duration::from_secs_f64((frame_seconds - spent).clamp(0.0, 0.25)));
        false
    }

    /// `None` if there is no telling.
    fn has_events(&self) -> Option<bool> {
        #[cfg(target_os = "linux")]
        return self.events.as_ref()?.are_waiting();
        #[cfg(windows)]
        return Some(super::windows::has_events());
        #[cfg(target_os = "macos")]
        None
    }
}
