//! A level's terrains, with names and keys kept unique.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cells::Cell;
use super::limits::{LevelError, MAX_TERRAINS, TOO_MANY_TERRAINS};
use super::terrain::{Decoration, Terrain, TerrainId};

/// A deleted terrain leaves its slot empty, so that no cell has to be renumbered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    slots: Arc<Vec<Option<Terrain>>>,
}

impl Palette {
    pub fn standard() -> Self {
        let terrain = |name: &str, key: &str, color: u32, decoration: Decoration| {
            let [_, red, green, blue] = color.to_be_bytes();
            Terrain { key: key.into(), decoration, ..Terrain::new(name, [red, green, blue]) }
        };
        let terrains = [
            terrain("grass", "g", 0x8cc063, Decoration::Tufts).walkable(3),
            terrain("road", "r", 0xc9a878, Decoration::Cobbles).walkable(2),
            terrain("sand", "s", 0xefdca3, Decoration::Dunes).walkable(4),
            terrain("forest", "f", 0x5a9a55, Decoration::Trees).walkable(6),
            terrain("swamp", "m", 0x6b7f58, Decoration::Reeds).walkable(9),
            terrain("shallows", "w", 0x62c3cf, Decoration::Ripples).walkable(7).sailable(4),
            Terrain { blocks: true, ..terrain("rock", "x", 0x8a8790, Decoration::Stones) },
        ];
        Self { slots: Arc::new(terrains.map(Some).into()) }
    }

    /// The standard ones, and river and wall.
    pub fn full() -> Self {
        let mut palette = Self::standard();
        let river = Terrain {
            decoration: Decoration::Ripples,
            ..Terrain::new("river", [0x56, 0xb4, 0xd6]).walkable(9).sailable(4)
        };
        let wall = Terrain {
            decoration: Decoration::Bricks,
            blocks: true,
            ..Terrain::new("wall", [0x8f, 0x85, 0x88])
        };
        for (key, terrain) in [("v", river), ("b", wall)] {
            palette.push_unchecked(Terrain { key: key.into(), ..terrain });
        }
        palette
    }

    pub fn get(&self, id: TerrainId) -> Option<&Terrain> {
        self.slots.get(id.slot())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(slot, terrain)| Some((TerrainId::from_slot(slot), terrain.as_ref()?)))
    }

    /// A value for sea and for each slot, to be indexed by `TerrainId::number`.
    pub fn table<T>(&self, value: impl FnMut(Cell) -> T) -> Vec<T> {
        let ids = (0..self.slots.len()).map(|slot| Some(TerrainId::from_slot(slot)));
        std::iter::once(None).chain(ids).map(value).collect()
    }

    pub fn add(&mut self, mut terrain: Terrain) -> Result<TerrainId, LevelError> {
        let slot = match self.slots.len() {
            len if len < MAX_TERRAINS => Some(len),
            _ => self.slots.iter().position(Option::is_none),
        };
        let id = TerrainId::from_slot(slot.ok_or(TOO_MANY_TERRAINS)?);
        if terrain.key.is_empty() {
            terrain.key = self.free_key(&terrain.name);
        }
        self.replace(id, terrain)?;
        Ok(id)
    }

    pub fn replace(&mut self, id: TerrainId, terrain: Terrain) -> Result<(), LevelError> {
        let Terrain { name, key, .. } = &terrain;
        let others = || self.iter().filter(|&(other, _)| other != id).map(|(_, other)| other);
        let fault = if name.trim().is_empty() {
            "a terrain needs a name".to_owned()
        } else if name.chars().any(char::is_control) {
            format!("the terrain name {name:?} has a control character in it")
        } else if !Self::is_key(key) {
            format!("the key {key:?} is not 1 to 4 letters or digits")
        } else if others().any(|other| other.name == *name) {
            format!("two terrains are named {name:?}")
        } else if others().any(|other| other.key.eq_ignore_ascii_case(key)) {
            format!("two terrains have the key {key:?} (letter case does not count)")
        } else {
            self.set(id, Some(terrain));
            return Ok(());
        };
        Err(LevelError::BadTerrain(fault))
    }

    /// Writes a slot with no checks. No cell may be left with a terrain that this removes.
    pub fn set(&mut self, id: TerrainId, terrain: Option<Terrain>) {
        if self.get(id) == terrain.as_ref() {
            return;
        }
        let slots = Arc::make_mut(&mut self.slots);
        slots.resize(slots.len().max(id.slot() + 1), None);
        slots[id.slot()] = terrain;
    }

    /// For a terrain that only a game needs, which is never saved and so has no limit or key.
    pub fn push_unchecked(&mut self, terrain: Terrain) -> TerrainId {
        let id = TerrainId::from_slot(self.slots.len());
        self.set(id, Some(terrain));
        id
    }

    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.slots, &other.slots)
    }

    pub fn is_key(key: &str) -> bool {
        (1..=4).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    /// `wanted`, with a number after it if another terrain has that name.
    pub fn free_name(&self, wanted: &str) -> String {
        let taken: FxHashSet<&str> =
            self.iter().map(|(_, terrain)| terrain.name.as_str()).collect();
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    /// A letter of the name if one is free, or else a number that is free, from the count up.
    fn free_key(&self, name: &str) -> String {
        let letters = name.chars().filter(char::is_ascii_alphabetic);
        let letters = letters.map(|letter| letter.to_ascii_lowercase().to_string());
        let mut keys = letters.chain((self.slots.len()..).map(|number| number.to_string()));
        keys.find(|key| !self.iter().any(|(_, other)| other.key.eq_ignore_ascii_case(key)))
            .unwrap_or_default()
    }
}
