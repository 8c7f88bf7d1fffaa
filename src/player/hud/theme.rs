//! The HUD's colours, which all follow from the three that a game may choose.

use crate::rules::Rules;
use crate::view::{Color, INK, PALE_RED, WHITE, fade, mix, opaque};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Theme {
    pub panel: Color,
    /// Sunk into a panel, as the track of a bar is.
    pub well: Color,
    pub button: Color,
    pub text: Color,
    pub faint: Color,
    pub accent: Color,
    /// For text on the accent's colour.
    pub on_accent: Color,
    pub warning: Color,
}

impl Theme {
    pub fn of(rules: &Rules) -> Self {
        let colors = &rules.data().game.colors;
        let panel = opaque(colors.panel.0);
        let text = opaque(colors.text.0);
        let accent = opaque(colors.accent.0);
        let is_dark = !is_light(colors.panel.0);
        // Scaling keeps a dark panel's hue, where mixing in the text's colour would make it grey.
        let brighter =
            opaque(colors.panel.0.map(|it| it.saturating_add(it).saturating_add(it / 2)));
        let button = if is_dark && !is_light(colors.panel.0.map(|it| it.saturating_mul(3))) {
            mix(brighter, text, 0.04)
        } else {
            mix(panel, text, 0.18)
        };
        Self {
            panel: fade(panel, 0.94),
            well: mix(panel, INK, if is_dark { 0.7 } else { 0.25 }),
            button,
            text,
            faint: mix(text, panel, 0.28),
            accent,
            on_accent: if is_light(colors.accent.0) { INK } else { WHITE },
            warning: if is_dark { PALE_RED } else { 0xb3261eff },
        }
    }
}

/// The weights are how bright the eye finds red, green and blue.
fn is_light([red, green, blue]: [u8; 3]) -> bool {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue) > 140.0
}
