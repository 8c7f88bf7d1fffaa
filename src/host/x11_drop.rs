//! Files that are dragged onto the window under X11. miniquad takes only plain text, which most file
//! managers do not offer, and no folders. So a hidden window of ours answers for it, as its
//! `XdndProxy`: <https://freedesktop.org/wiki/Specifications/XDND>.
//!
//! XWayland ignores a proxy, and talks to miniquad. That then asks for the drop as text, which arrives as
//! a property of its window. We watch for that property, and ask for the list of files ourselves.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use glam::Vec2;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, PropMode,
    Property, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::window::CLASS;

type Failable<T> = Result<T, Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection,
        XdndActionCopy, UriList: b"text/uri-list",
    }
}

pub(super) struct DropZone {
    server: RustConnection,
    atoms: Atoms,
    root: Window,
    window: Window,
    proxy: Window,
    /// Who is dragging, and where on the screen.
    drag: (Window, [i16; 2]),
}

impl DropZone {
    pub fn open() -> Failable<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let root = server.setup().roots[screen].root;
        let proxy = server.generate_id()?;
        let atoms = Atoms::new(&server)?.reply()?;
        let mut zone = Self { server, atoms, root, window: 0, proxy, drag: (0, [0; 2]) };
        zone.window = zone.find_window(root, 3).ok_or("no window")?;
        zone.server.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )?;
        zone.server.change_property32(
            PropMode::REPLACE,
            proxy,
            atoms.XdndAware,
            AtomEnum::ATOM,
            &[5],
        )?;
        for window in [proxy, zone.window] {
            zone.server.change_property32(
                PropMode::REPLACE,
                window,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
        }
        let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        zone.server.change_window_attributes(zone.window, &watch)?;
        zone.server.flush()?;
        Ok(zone)
    }

    /// miniquad does not say which window is its own: it is the one of our class that has no proxy yet.
    fn find_window(&self, parent: Window, depth: u32) -> Option<Window> {
        let children = self.server.query_tree(parent).ok()?.reply().ok()?.children;
        children.into_iter().rev().find_map(|child| {
            let is_ours =
                self.property(child, AtomEnum::WM_CLASS.into()).ok()?.starts_with(CLASS.as_bytes());
            if is_ours && self.property(child, self.atoms.XdndProxy).ok()?.is_empty() {
                Some(child)
            } else {
                self.find_window(child, depth.checked_sub(1)?)
            }
        })
    }

    fn property(&self, window: Window, name: u32) -> Failable<Vec<u8>> {
        Ok(self.server.get_property(false, window, name, AtomEnum::ANY, 0, 1 << 20)?.reply()?.value)
    }

    /// What has been dropped, and on which pixel.
    pub fn poll(&mut self) -> Failable<Option<(Vec<PathBuf>, Vec2)>> {
        let atoms = self.atoms;
        while let Some(event) = self.server.poll_for_event()? {
            match event {
                Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                    let [source, _, place, ..] = message.data.as_data32();
                    self.drag = (source, [(place >> 16) as i16, place as i16]);
                    self.answer(atoms.XdndStatus, [self.window, 0b11, 0, 0, atoms.XdndActionCopy])?;
                }
                Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                    self.ask_for_list(message.data.as_data32()[2])?;
                }
                Event::PropertyNotify(change)
                    if change.atom == atoms.XdndSelection
                        && change.state == Property::NEW_VALUE =>
                {
                    let source =
                        self.server.get_selection_owner(atoms.XdndSelection)?.reply()?.owner;
                    let pointer = self.server.query_pointer(self.root)?.reply()?;
                    self.drag = (source, [pointer.root_x, pointer.root_y]);
                    self.ask_for_list(x11rb::CURRENT_TIME)?;
                }
                Event::SelectionNotify(notice) => {
                    let list = self.property(self.proxy, notice.property).unwrap_or_default();
                    self.answer(atoms.XdndFinished, [self.window, 1, atoms.XdndActionCopy, 0, 0])?;
                    let [x, y] = self.drag.1;
                    let at =
                        self.server.translate_coordinates(self.root, self.window, x, y)?.reply()?;
                    return Ok(Some((
                        paths_in(&list),
                        Vec2::new(at.dst_x.into(), at.dst_y.into()),
                    )));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn ask_for_list(&self, time: u32) -> Failable<()> {
        let Atoms { XdndSelection: selection, UriList: list, .. } = self.atoms;
        self.server.convert_selection(self.proxy, selection, list, selection, time)?;
        Ok(self.server.flush()?)
    }

    fn answer(&self, kind: u32, data: [u32; 5]) -> Failable<()> {
        let message = ClientMessageEvent::new(32, self.drag.0, kind, data);
        self.server.send_event(false, self.drag.0, EventMask::NO_EVENT, message)?;
        Ok(self.server.flush()?)
    }
}

fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let path = |line: &[u8]| {
        let after_scheme = line.trim_ascii().strip_prefix(b"file://")?;
        let after_host = &after_scheme[after_scheme.iter().position(|&byte| byte == b'/')?..];
        Some(OsString::from_vec(percent_encoding::percent_decode(after_host).collect()).into())
    };
    list.split(|&byte| byte == b'\n').filter_map(path).collect()
}
