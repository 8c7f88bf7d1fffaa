//! What miniquad 0.4 lacks on macOS: it refuses a dropped folder, and does not say where a file was
//! dropped. So its view's `performDragOperation:` is replaced with one that does both.

#![allow(unsafe_code, reason = "only the Objective-C runtime can replace a method")]

use std::cell::RefCell;
use std::path::PathBuf;
use std::ptr::null;

use glam::Vec2;
use objc2::runtime::{AnyObject, Bool, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_foundation::{NSPoint, NSRect, NSString};

thread_local! {
    static DROPPED: RefCell<Option<(Vec<PathBuf>, Vec2)>> = const { RefCell::new(None) };
}

type PerformDrag = unsafe extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> Bool;

/// Call it once, when the window is open.
pub(super) fn adopt_window() {
    let view = macroquad::miniquad::window::apple_view().cast::<AnyObject>();
    // SAFETY: the view lives as long as the window, and the new method has the types of the old.
    unsafe {
        let Some(view) = view.as_ref() else { return };
        if let Some(method) = view.class().instance_method(sel!(performDragOperation:)) {
            method.set_implementation(std::mem::transmute::<PerformDrag, Imp>(perform_drag));
        }
    }
}

unsafe extern "C-unwind" fn perform_drag(view: &AnyObject, _: Sel, drag: &AnyObject) -> Bool {
    let mut paths = Vec::new();
    // SAFETY: these are the messages of NSDraggingInfo, NSPasteboard, NSArray, NSURL and NSView, with
    // their types. Nothing that they return is kept past this call.
    let (point, bounds) = unsafe {
        let pasteboard: *mut AnyObject = msg_send![drag, draggingPasteboard];
        let url_class: *const AnyObject = std::ptr::from_ref(class!(NSURL)).cast();
        let classes: *mut AnyObject = msg_send![class!(NSArray), arrayWithObject: url_class];
        let urls: *mut AnyObject =
            msg_send![pasteboard, readObjectsForClasses: classes, options: null::<AnyObject>()];
        let count: usize = if urls.is_null() { 0 } else { msg_send![urls, count] };
        for index in 0..count {
            let url: *mut AnyObject = msg_send![urls, objectAtIndex: index];
            let path: *const NSString = msg_send![url, path];
            paths.extend(path.as_ref().map(|path| PathBuf::from(path.to_string())));
        }
        let point: NSPoint = msg_send![drag, draggingLocation];
        let bounds: NSRect = msg_send![view, bounds];
        (point, bounds)
    };
    // Cocoa counts in points, up from the bottom.
    let points = Vec2::new(point.x as f32, (bounds.size.height - point.y) as f32);
    DROPPED.set(Some((paths, points)));
    Bool::YES
}

/// What has been dropped since the last call, and on which pixel.
pub(super) fn dropped() -> Option<(Vec<PathBuf>, Vec2)> {
    let (paths, points) = DROPPED.take()?;
    Some((paths, points * macroquad::miniquad::window::dpi_scale()))
}
