//! Works out where a key is and what it types, from the half of that which a platform reports.

use macroquad::miniquad::KeyMods;

use super::input::{Code, Key, Modifiers, Stroke};

/// The keys that type, with what they type on a US keyboard and their X11 numbers.
#[rustfmt::skip]
pub(super) const TYPING_KEYS: [(Code, char, u8); 46] = {
    use Code::*;
    [
        (Key1, '1', 10), (Key2, '2', 11), (Key3, '3', 12), (Key4, '4', 13), (Key5, '5', 14),
        (Key6, '6', 15), (Key7, '7', 16), (Key8, '8', 17), (Key9, '9', 18), (Key0, '0', 19),
        (Minus, '-', 20), (Equal, '=', 21),
        (Q, 'q', 24), (W, 'w', 25), (E, 'e', 26), (R, 'r', 27), (T, 't', 28), (Y, 'y', 29),
        (U, 'u', 30), (I, 'i', 31), (O, 'o', 32), (P, 'p', 33), (LeftBracket, '[', 34),
        (RightBracket, ']', 35),
        (A, 'a', 38), (S, 's', 39), (D, 'd', 40), (F, 'f', 41), (G, 'g', 42), (H, 'h', 43),
        (J, 'j', 44), (K, 'k', 45), (L, 'l', 46), (Semicolon, ';', 47), (Apostrophe, '\'', 48),
        (Backslash, '\\', 51),
        (Z, 'z', 52), (X, 'x', 53), (C, 'c', 54), (V, 'v', 55), (B, 'b', 56), (N, 'n', 57),
        (M, 'm', 58), (Comma, ',', 59), (Period, '.', 60), (Slash, '/', 61),
    ]
};

pub(super) fn us_letter(code: Code) -> Option<char> {
    TYPING_KEYS.iter().find(|key| key.0 == code).map(|key| key.1)
}

impl Key {
    /// `code` is its position, and `typed` the character that came with it, if any.
    pub(crate) fn new(code: Code, typed: Option<char>, stroke: Stroke, held: KeyMods) -> Self {
        let letter = match typed {
            // With Ctrl, Windows gives a letter's place in the alphabet.
            Some(control @ '\x01'..='\x1a') if us_letter(code).is_some() => {
                Some((control as u8 + 96).into())
            }
            Some(typed) if typed.is_ascii_graphic() => Some(typed.to_ascii_lowercase()),
            // Such a layout has its Latin letters elsewhere.
            Some('\u{a0}'..='\u{24f}') => None,
            _ => us_letter(code),
        };
        Self { code, letter, stroke, modifiers: modifiers_after(code, stroke, held) }
    }

    /// The code that a US keyboard has for its letter, which is what egui's shortcuts want.
    pub(crate) fn code_by_letter(&self) -> Code {
        let twin = TYPING_KEYS.iter().find(|key| Some(key.1) == self.letter);
        twin.map_or(self.code, |key| key.0)
    }
}

/// X11 reports the modifiers as they were before the key, and Windows reports AltGr as Ctrl+Alt.
fn modifiers_after(code: Code, stroke: Stroke, mut held: KeyMods) -> Modifiers {
    let is_down = stroke != Stroke::Up;
    match code {
        Code::LeftShift | Code::RightShift => held.shift = is_down,
        Code::LeftControl | Code::RightControl => held.ctrl = is_down,
        Code::LeftSuper | Code::RightSuper => held.logo = is_down,
        Code::LeftAlt => held.alt = is_down,
        _ => {}
    }
    let is_alt_gr = held.ctrl && held.alt;
    Modifiers {
        shift: held.shift,
        command: (held.ctrl || held.logo) && !is_alt_gr,
        alt: held.alt && !is_alt_gr,
    }
}
