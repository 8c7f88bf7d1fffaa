use glam::Vec2;
use macroquad::miniquad::KeyMods;

use super::wheel::Wheel;
use super::*;

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };

#[test]
fn a_key_has_the_letter_that_it_types_and_the_code_of_its_place() {
    let letter = |code, typed| {
        Key::new(code, Some(typed), Stroke::Down, KeyMods { ctrl: true, ..NONE }).letter
    };
    assert_eq!(letter(Code::Y, 'z'), Some('z'), "QWERTZ");
    assert_eq!(letter(Code::Q, '\x01'), Some('a'), "AZERTY under Windows");
    assert_eq!(letter(Code::S, 'ы'), Some('s'), "Russian");
    assert_eq!(letter(Code::LeftBracket, 'ü'), None);
    let mut held = HeldKeys::default();
    held.take(Input::Key(Key::new(Code::W, Some('z'), Stroke::Down, NONE)), false);
    assert_eq!(held.heading(), glam::IVec2::NEG_Y);
}

#[test]
fn cmd_is_a_command_and_alt_gr_is_not() {
    let modifiers = |held| Key::new(Code::Key8, Some('['), Stroke::Down, held).modifiers;
    assert!(modifiers(KeyMods { logo: true, ..NONE }).command);
    assert_eq!(modifiers(KeyMods { ctrl: true, alt: true, ..NONE }), Modifiers::default());
}

#[test]
fn a_trackpad_zooms_gently_and_a_wheel_by_whole_notches() {
    let mut wheel = Wheel::new(super::wheel::Notch::Exactly(10.0));
    let swipe =
        [1.0, 4.0, 10.0, 20.0, 10.0, 3.0].map(|pixels| wheel.notches(Vec2::Y * pixels, 1.0).y);
    assert!((swipe.iter().sum::<f32>() - 0.4).abs() < 1e-6, "{swipe:?}");
    assert_eq!(wheel.notches(Vec2::Y * 30.0, 5.0).y, 3.0);
}
