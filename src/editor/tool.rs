use crate::level::{Thing, Unit};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Eraser,
    Line,
    Ring,
    Hexagon,
    Rectangle,
    Fill,
    Eyedropper,
    Select,
    Wand,
    /// Places units and things, and picks one that is there.
    Piece,
    Goal,
    Ruler,
    /// Paints the area at this place in the level's list.
    Area(usize),
    /// Paints the layer of art at this place in the level's list.
    Art(usize),
    /// Adds stops to the picked unit's patrol.
    Patrol,
}

impl Tool {
    /// Those that always have a button. The others are taken up from a form.
    pub const ALL: [Self; 13] = {
        use Tool::*;
        [
            Brush, Eraser, Line, Ring, Hexagon, Rectangle, Fill, Eyedropper, Select, Wand, Piece,
            Goal, Ruler,
        ]
    };

    /// Whether it lays down the chosen terrain.
    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Ring | Self::Hexagon | Self::Rectangle | Self::Fill
        )
    }

    /// Whether the right button takes away what it puts down, and leaves the ground.
    pub(super) fn has_own_eraser(self) -> bool {
        matches!(self, Self::Piece | Self::Goal | Self::Area(_) | Self::Art(_) | Self::Patrol)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Button {
    Use,
    /// As `Use`, but a selection grows, and a piece goes onto a cell that has one.
    Add,
    Erase,
}

/// What the piece tool places.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stamp {
    Unit(Unit),
    Thing(Thing),
}

impl Stamp {
    pub fn kind(&self) -> &str {
        match self {
            Self::Unit(unit) => &unit.kind,
            Self::Thing(thing) => &thing.kind,
        }
    }
}
