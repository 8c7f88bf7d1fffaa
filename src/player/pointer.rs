//! Where the player is pointing, by mouse, finger, keys or gamepad.

use glam::{DVec2, Vec2};

use super::gestures::Fingers;
use super::hud::{Press, Tip};
use crate::hex::Hex;
use crate::host::Button;
use crate::view::Camera;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spot {
    /// Not on the map.
    #[default]
    None,
    /// A mouse stays where it is in the window as the view moves.
    InWindow(Vec2),
    /// What a finger has tapped, or a cursor is on, stays where it is on the map.
    OnMap(DVec2),
}

/// What a mouse button that is held on the map is doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drag {
    /// Choosing units in a box from this corner, or just clicking there.
    Box(Vec2),
    /// The hero follows the pointer, and was last sent to this cell.
    Lead(Hex),
    /// With how far it has moved. If that stays little, it is a click.
    Pan(f32),
}

/// A part of the HUD that a mouse button or a finger has come down on.
#[derive(Clone, Copy)]
pub(super) struct Held {
    /// `None` for the mouse.
    pub finger: Option<u64>,
    pub at: Vec2,
    /// `None` if letting go will do nothing.
    pub press: Option<Press>,
    pub began: f64,
}

#[derive(Default)]
pub(super) struct Pointer {
    pub spot: Spot,
    /// Where the mouse is, and whether that is outside the studio's panels.
    pub mouse: Vec2,
    pub is_in_game: bool,
    /// Since when the player has pointed at the same thing.
    pub still_since: f64,
    pub drag: Option<(Button, Drag)>,

    pub fingers: Fingers,
    pub held: Vec<Held>,
    /// The button that a gamepad or the arrow keys are on.
    pub focus: Option<Press>,
    /// A tip that stays for a moment by itself, and until when.
    pub lingering_tip: Option<(Tip, f64)>,
}

impl Pointer {
    /// Where in the world it is.
    pub fn point(&self, camera: &Camera) -> Option<DVec2> {
        match self.spot {
            Spot::None => None,
            Spot::InWindow(at) => Some(camera.to_world(at)),
            Spot::OnMap(point) => Some(point),
        }
    }

    /// Forgets a tapped cell or a cursor. A mouse is still where it is.
    pub fn leave_map(&mut self) {
        if matches!(self.spot, Spot::OnMap(_)) {
            self.spot = Spot::None;
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.fingers.are_dragging() || matches!(self.drag, Some((_, Drag::Pan(_))))
    }
}
