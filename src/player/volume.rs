//! How loud a game is.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volume {
    /// From 1 to 5.
    pub step: u8,
    pub is_muted: bool,
}

impl Volume {
    pub const USUAL: Self = Self { step: 4, is_muted: false };

    pub fn changed(self, steps: i8) -> Self {
        Self { step: self.step.saturating_add_signed(steps).clamp(1, 5), is_muted: false }
    }

    /// The ear hears ratios, so the steps grow.
    pub fn gain(self) -> f32 {
        if self.is_muted { 0.0 } else { f32::from(self.step * self.step) / 25.0 }
    }
}
