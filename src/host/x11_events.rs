//! Whether X11 has sent the window anything that miniquad has yet to read.
//!
//! With this an idle window need draw nothing. miniquad's own blocking loop would not do: it wakes
//! neither to repaint nor to close, and nothing could wake it when a file changes.

use std::ffi::{c_int, c_void};

use libloading::Library;

type CurrentDisplay = unsafe extern "C" fn() -> *mut c_void;
type Pending = unsafe extern "C" fn(*mut c_void) -> c_int;

pub(super) struct Events {
    gl: Library,
    x11: Library,
}

#[allow(unsafe_code, reason = "miniquad keeps its connection to itself, but GLX will name it")]
impl Events {
    pub fn open() -> Option<Self> {
        // SAFETY: miniquad has loaded both, so no initialiser runs again.
        unsafe {
            Some(Self {
                gl: Library::new("libGL.so.1").ok()?,
                x11: Library::new("libX11.so.6").ok()?,
            })
        }
    }

    /// `None` if there is no telling, as under EGL.
    pub fn are_waiting(&self) -> Option<bool> {
        // SAFETY: the types are those of GLX 1.2 and Xlib. Only the thread that draws has a current
        // display, and it is not inside Xlib while it is here.
        unsafe {
            let display = self.gl.get::<CurrentDisplay>(b"glXGetCurrentDisplay\0").ok()?();
            let pending = self.x11.get::<Pending>(b"XPending\0").ok()?;
            (!display.is_null()).then(|| pending(display) > 0)
        }
    }
}
