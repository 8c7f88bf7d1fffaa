//! A file manager's half of dragging files onto a window.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

/// `at` is in the window.
pub fn drag_in(display: &str, target: Window, file: &Path, at: (i16, i16)) {
    let (server, screen) = x11rb::connect(Some(display)).unwrap();
    let root = server.setup().roots[screen].root;
    let own = server.generate_id().unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    server
        .create_window(0, own, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
        .unwrap();
    server.set_selection_owner(own, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let proxy = server
        .get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)
        .unwrap()
        .reply()
        .unwrap();
    let proxy = proxy.value32().unwrap().next().unwrap();
    let place = server.translate_coordinates(target, root, at.0, at.1).unwrap().reply().unwrap();
    for (kind, data) in [
        ("XdndEnter", [own, 5 << 24, atom("text/uri-list"), 0, 0]),
        (
            "XdndPosition",
            [own, 0, (place.dst_x as u32) << 16 | place.dst_y as u32, 0, atom("XdndActionCopy")],
        ),
        ("XdndDrop", [own, 0, 0, 0, 0]),
    ] {
        server
            .send_event(
                false,
                proxy,
                EventMask::NO_EVENT,
                ClientMessageEvent::new(32, target, atom(kind), data),
            )
            .unwrap();
    }
    let list = format!("file://{}\r\n", file.display()).replace(' ', "%20");
    loop {
        server.flush().unwrap();
        match server.wait_for_event().unwrap() {
            Event::SelectionRequest(SelectionRequestEvent {
                time,
                requestor,
                selection,
                target,
                property,
                ..
            }) => {
                server
                    .change_property8(
                        PropMode::REPLACE,
                        requestor,
                        property,
                        target,
                        list.as_bytes(),
                    )
                    .unwrap();
                let notice = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap();
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            _ => {}
        }
    }
}
