use std::num::{NonZeroU8, NonZeroU16};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::picture::Picture;
use crate::schema::{Field, KeyValue, WordValue, choose};

/// A terrain's handle in one level. It stays valid until that terrain is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(NonZeroU16);

impl TerrainId {
    pub(crate) fn from_slot(slot: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(slot as u16))
    }

    /// 0 for sea and from 1 for terrains: an index into a table made by `Palette::table`.
    pub(crate) fn number(cell: Option<Self>) -> usize {
        cell.map_or(0, |id| id.0.get().into())
    }

    pub(crate) fn slot(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// A way of getting about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mover {
    /// On foot.
    #[default]
    Walk,
    /// By boat, or swimming.
    Sail,
    /// Whichever is cheaper in each cell.
    Both,
}

impl Mover {
    pub(crate) const ALL: [Self; 3] = [Self::Walk, Self::Sail, Self::Both];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Sail => "sail",
            Self::Both => "both",
        }
    }
}

/// As `"walk"`, `"sail"` or `"both"`.
impl Serialize for Mover {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Mover {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let word = String::deserialize(reader)?;
        choose(&word, &Self::ALL, Self::name).map_err(serde::de::Error::custom)
    }
}

impl WordValue for Mover {
    fn words(&self) -> Vec<&'static str> {
        Self::ALL.map(Self::name).into()
    }

    fn word(&self) -> &'static str {
        self.name()
    }

    fn set_word(&mut self, word: &str) {
        *self = choose(word, &Self::ALL, Self::name).unwrap_or(*self);
    }
}

impl KeyValue for Mover {
    fn field(&mut self) -> Field<'_> {
        Field::Word(self)
    }
}

/// What is drawn on a terrain, so that more than colour tells it apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decoration {
    /// Bare colour.
    #[default]
    None,
    /// Tufts of grass and a few flowers.
    Tufts,
    /// Paving stones.
    Cobbles,
    /// Wind lines and shells.
    Dunes,
    /// Conifers and round trees.
    Trees,
    /// Bulrushes and puddles.
    Reeds,
    /// Rings on water.
    Ripples,
    /// Crags.
    Stones,
    /// Masonry.
    Bricks,
}

impl Decoration {
    pub(crate) const ALL: [Self; 9] = [
        Self::None,
        Self::Tufts,
        Self::Cobbles,
        Self::Dunes,
        Self::Trees,
        Self::Reeds,
        Self::Ripples,
        Self::Stones,
        Self::Bricks,
    ];

    /// Whether it stands up from the ground, and so is seen from afar.
    pub(crate) fn stands(self) -> bool {
        matches!(self, Self::Trees | Self::Reeds | Self::Stones | Self::Bricks)
    }

    pub(crate) fn name(self) -> &'static str {
        ["none", "tufts", "cobbles", "dunes", "trees", "reeds", "ripples", "stones", "bricks"]
            [self as usize]
    }
}

/// A kind of ground or water.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terrain {
    /// Unique in its level.
    pub name: String,
    /// What stands for it in a level file's rows. Left empty, the level chooses one.
    pub key: String,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// What is drawn over the colour.
    pub decoration: Decoration,
    /// The cost to enter on foot, if that is possible.
    pub walk: Option<NonZeroU8>,
    /// The cost to enter by boat, if that is possible.
    pub sail: Option<NonZeroU8>,
    /// Whether it stops sight and blows.
    pub blocks: bool,
    /// What comes off the damage to whoever stands on it, from 0 to 100.
    pub(crate) cover_percent: u8,
    /// Each cell shows one of them, in place of the decoration.
    pub(crate) pictures: Vec<Picture>,
}

impl Terrain {
    /// A terrain that nobody can enter.
    pub fn new(name: impl Into<String>, color: [u8; 3]) -> Self {
        let name = name.into();
        let key = String::new();
        let decoration = Decoration::None;
        Self {
            name,
            key,
            color,
            decoration,
            walk: None,
            sail: None,
            blocks: false,
            cover_percent: 0,
            pictures: Vec::new(),
        }
    }

    /// The same terrain with a cost to enter on foot. A cost of 0 forbids it.
    pub fn walkable(self, cost: u8) -> Self {
        Self { walk: NonZeroU8::new(cost), ..self }
    }

    /// The same terrain with a cost to enter by boat. A cost of 0 forbids it.
    pub fn sailable(self, cost: u8) -> Self {
        Self { sail: NonZeroU8::new(cost), ..self }
    }

    /// What it costs this mover to enter, or `None` if it cannot.
    pub fn cost(&self, mover: Mover) -> Option<u8> {
        let cost = match mover {
            Mover::Walk => self.walk,
            Mover::Sail => self.sail,
            Mover::Both => self.walk.into_iter().chain(self.sail).min(),
        };
        cost.map(NonZeroU8::get)
    }
}
