//! Where a key is under X11. There miniquad's key codes follow the layout, and a key with no Latin
//! letter has none, so the X server is asked which key carries what was typed.

use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;

use super::input::Code;
use super::keyboard::{TYPING_KEYS, us_letter};

const FIRST_NUMBER: u8 = TYPING_KEYS[0].2;
const NUMBERS: u8 = TYPING_KEYS[TYPING_KEYS.len() - 1].2 - FIRST_NUMBER + 1;

pub(super) struct Layout {
    server: RustConnection,
    /// What miniquad called each key that is down, and its entry in `TYPING_KEYS`.
    down: Vec<(Code, usize)>,
}

impl Layout {
    pub fn connect() -> Option<Self> {
        Some(Self { server: x11rb::connect(None).ok()?.0, down: Vec::new() })
    }

    /// The layout is read afresh each time, so that switching it takes effect at once.
    pub fn press(&mut self, reported: Code, typed: Option<char>) -> Option<Code> {
        let wanted = us_letter(reported).or(typed.filter(|_| reported == Code::Unknown))?;
        let map = self.server.get_keyboard_mapping(FIRST_NUMBER, NUMBERS).ok()?.reply().ok()?;
        let width = usize::from(map.keysyms_per_keycode);
        let carries = |key: &(Code, char, u8), level: usize| {
            let symbol = map.keysyms.get(usize::from(key.2 - FIRST_NUMBER) * width + level);
            symbol.and_then(|&symbol| xkeysym::Keysym::new(symbol).key_char()) == Some(wanted)
        };
        let entry =
            (0..width).find_map(|level| TYPING_KEYS.iter().position(|key| carries(key, level)))?;
        self.down.retain(|&(_, other)| other != entry);
        self.down.push((reported, entry));
        Some(TYPING_KEYS[entry].0)
    }

    /// Several keys may be down under the one name `Unknown`. It is the first that is now up.
    pub fn release(&mut self, reported: Code) -> Option<Code> {
        let keys = self.server.query_keymap().ok()?.reply().ok()?.keys;
        let is_down = |entry: usize| {
            keys[usize::from(TYPING_KEYS[entry].2 / 8)] >> (TYPING_KEYS[entry].2 % 8) & 1 == 1
        };
        let named = self.down.iter().enumerate().filter(|(_, key)| key.0 == reported);
        let (index, _) = named.min_by_key(|(_, key)| is_down(key.1))?;
        Some(TYPING_KEYS[self.down.remove(index).1].0)
    }
}
