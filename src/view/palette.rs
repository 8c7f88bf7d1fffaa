//! The colours that the game and the panels share.

/// `0xRRGGBBAA`, not premultiplied.
pub(crate) type Color = u32;

pub(crate) const WHITE: Color = 0xffffffff;
pub(crate) const INK: Color = 0x1a1d2eff;
pub(crate) const GOLD: Color = 0xffd166ff;
pub(crate) const RED: Color = 0xff4b3eff;
/// For text, which plain red is too dark for.
pub(crate) const PALE_RED: Color = 0xff8d7eff;
pub(crate) const GREEN: Color = 0x6fdc8cff;
pub(crate) const BLUE: Color = 0x7fd4ffff;

pub(crate) fn opaque([red, green, blue]: [u8; 3]) -> Color {
    u32::from_be_bytes([red, green, blue, 255])
}

/// From one colour at 0 to another at 1.
pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    let mut channels = from.to_be_bytes();
    for (channel, end) in channels.iter_mut().zip(to.to_be_bytes()) {
        *channel = (f32::from(*channel) * (1.0 - share) + f32::from(end) * share).round() as u8;
    }
    u32::from_be_bytes(channels)
}

/// The same colour with a share of its alpha.
pub(crate) fn fade(color: Color, share: f64) -> Color {
    color & !255 | (f64::from(color & 255) * share.clamp(0.0, 1.0)) as u32
}

/// One colour, as opaque as another is.
pub(super) fn with_opacity_of(color: Color, other: Color) -> Color {
    let [red, green, blue, _] = color.to_be_bytes();
    let [_, _, _, opacity] = other.to_be_bytes();
    Color::from_be_bytes([red, green, blue, opacity])
}
