//! What miniquad 0.4 lacks on Windows. Our window procedure runs before its own, and mends these:
//!
//! - It reports no dropped file, and panics on a dropped folder.
//! - It does not capture the mouse, so a drag that is let go outside the window would stick.
//! - It cannot sleep until there is input.
//! - It opens a console beside the window.

#![allow(unsafe_code, reason = "only Windows' own functions can do these")]

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::{null, null_mut};

use glam::Vec2;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, WAIT_OBJECT_0, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, DragQueryPoint, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging as messaging;

#[cfg(target_arch = "aarch64")]
compile_error!(
    "miniquad gives its window no input on ARM. Build for x86_64-pc-windows-msvc, which Windows on ARM runs too."
);

thread_local! {
    static MINIQUADS_PROCEDURE: Cell<messaging::WNDPROC> = const { Cell::new(None) };
    static DROPPED: RefCell<Option<(Vec<PathBuf>, Vec2)>> = const { RefCell::new(None) };
    /// Whether the program has a console, and was started from it.
    static HAS_TERMINAL: Cell<Option<bool>> = const { Cell::new(None) };
}

/// Call it once, when the window is open.
pub(super) fn adopt_window() {
    let ours: unsafe extern "system" fn(HWND, u32, WPARAM, LPARAM) -> LRESULT = procedure;
    // SAFETY: this thread draws, so its context's window is miniquad's. What GWLP_WNDPROC holds is a
    // window procedure or null.
    unsafe {
        let window = WindowFromDC(wglGetCurrentDC());
        let old = messaging::SetWindowLongPtrW(window, messaging::GWLP_WNDPROC, ours as usize as _);
        MINIQUADS_PROCEDURE.set(std::mem::transmute::<isize, messaging::WNDPROC>(old as isize));
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
) -> LRESULT {
    /// The bits of a mouse message's `word` that tell which buttons are down.
    const ANY_BUTTON: WPARAM = 0x01 | 0x02 | 0x10;
    // SAFETY: Windows calls this with a live window, and with WM_DROPFILES `word` is an HDROP.
    unsafe {
        match message {
            messaging::WM_DROPFILES => {
                DROPPED.set(Some(take_drop(word as HDROP)));
                return 0;
            }
            messaging::WM_LBUTTONDOWN | messaging::WM_RBUTTONDOWN | messaging::WM_MBUTTONDOWN => {
                SetCapture(window);
            }
            messaging::WM_LBUTTONUP | messaging::WM_RBUTTONUP | messaging::WM_MBUTTONUP
                if word & ANY_BUTTON == 0 =>
            {
                ReleaseCapture();
            }
            _ => {}
        }
        messaging::CallWindowProcW(MINIQUADS_PROCEDURE.get(), window, message, word, long)
    }
}

/// # Safety
/// `drop` must be the handle of a WM_DROPFILES. It is freed.
unsafe fn take_drop(drop: HDROP) -> (Vec<PathBuf>, Vec2) {
    let mut paths = Vec::new();
    let mut point = POINT { x: 0, y: 0 };
    // SAFETY: each buffer is as long as Windows has said that it needs, with its closing zero.
    unsafe {
        for index in 0..DragQueryFileW(drop, u32::MAX, null_mut(), 0) {
            let length = DragQueryFileW(drop, index, null_mut(), 0);
            let mut units = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, units.as_mut_ptr(), length + 1);
            paths.push(OsString::from_wide(&units[..length as usize]).into());
        }
        DragQueryPoint(drop, &mut point);
        DragFinish(drop);
    }
    (paths, Vec2::new(point.x as f32, point.y as f32))
}

/// What has been dropped since the last call, and on which pixel.
pub(super) fn dropped() -> Option<(Vec<PathBuf>, Vec2)> {
    DROPPED.take()
}

pub(super) fn has_events() -> bool {
    // SAFETY: with no handles and no time to wait, it only looks at this thread's queue.
    let answer = unsafe {
        messaging::MsgWaitForMultipleObjectsEx(
            0,
            null(),
            0,
            messaging::QS_ALLINPUT,
            messaging::MWMO_INPUTAVAILABLE,
        )
    };
    answer == WAIT_OBJECT_0
}

/// A console that no other program shares was opened only because of a double click.
fn has_terminal() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has the length that it is said to have.
    let is_shared = || unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } > 1;
    let answer = HAS_TERMINAL.get().unwrap_or_else(is_shared);
    HAS_TERMINAL.set(Some(answer));
    answer
}

pub(super) fn close_own_console() {
    if !has_terminal() {
        // SAFETY: it takes no arguments. Writing to a closed console fails, and every writer allows for that.
        unsafe { FreeConsole() };
    }
}

/// With no terminal, an error would otherwise go unseen.
pub(super) fn show_error_if_no_terminal(message: &str) {
    if has_terminal() {
        return;
    }
    let wide = |text: &str| -> Vec<u16> { text.encode_utf16().chain([0]).collect() };
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe {
        messaging::MessageBoxW(
            null_mut(),
            wide(message).as_ptr(),
            wide("Error").as_ptr(),
            messaging::MB_ICONERROR,
        );
    }
}
