//! The parts of a Tiled map that hexisle uses, named as its JSON names them. XML maps onto these too.

use std::collections::BTreeMap;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::properties::Properties;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    #[serde(rename = "type")]
    pub kind: String,
    /// A number in old files and a string in new ones.
    pub version: Value,
    pub orientation: String,
    pub renderorder: String,
    pub width: u64,
    pub height: u64,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub hexsidelength: u32,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub infinite: bool,
    pub backgroundcolor: String,
    #[serde(skip_serializing)]
    pub class: String,
    pub nextlayerid: u32,
    pub nextobjectid: u32,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    #[serde(skip_serializing)]
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    pub tilecount: u32,
    pub image: Option<String>,
    pub imagewidth: u32,
    pub imageheight: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub tileoffset: Offset,
    #[serde(skip_serializing)]
    pub transparentcolor: Option<String>,
    #[serde(skip_serializing)]
    pub objectalignment: String,
    #[serde(skip_serializing)]
    pub tilerendersize: String,
    #[serde(deserialize_with = "list_or_by_id")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, each tile's by its id.
    #[serde(skip_serializing)]
    pub tileproperties: BTreeMap<String, Properties>,
    #[serde(skip_serializing)]
    pub properties: Properties,
    #[serde(skip_serializing, alias = "terrains")]
    pub wangsets: Vec<Named>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Offset {
    pub x: i32,
    pub y: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Named {
    pub name: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    /// Only Tiled 1.9 writes `class`.
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    #[serde(skip_serializing)]
    pub image: Option<String>,
    /// With `y`, `width` and `height`, a part of that picture.
    #[serde(skip_serializing)]
    pub x: u32,
    #[serde(skip_serializing)]
    pub y: u32,
    #[serde(skip_serializing)]
    pub width: u32,
    #[serde(skip_serializing)]
    pub height: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animation: Vec<Frame>,
    pub properties: Properties,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

/// Before Tiled 1.2, tiles were an object with their ids for keys.
fn list_or_by_id<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    let tiles = match Value::deserialize(reader)? {
        Value::Object(by_id) => {
            let numbered = |(id, tile): (String, Value)| {
                Ok(Tile { id: id.parse().unwrap_or(0), ..Tile::deserialize(tile)? })
            };
            by_id.into_iter().map(numbered).collect()
        }
        list => Vec::deserialize(list),
    };
    tiles.map_err(serde::de::Error::custom)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    #[serde(skip_serializing)]
    pub class: String,
    pub visible: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
    pub opacity: Option<f64>,
    /// How it is blended with what is under it.
    #[serde(skip_serializing)]
    pub mode: String,
    #[serde(skip_serializing_if = "is_default")]
    pub tintcolor: String,
    pub x: i32,
    pub y: i32,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u64,
    pub height: u64,
    /// Where the chunks of an infinite layer start.
    #[serde(skip_serializing_if = "is_default")]
    pub startx: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub starty: Option<i32>,
    #[serde(skip_serializing)]
    pub encoding: String,
    #[serde(skip_serializing)]
    pub compression: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chunks: Option<Vec<Chunk>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
    #[serde(skip_serializing_if = "is_default")]
    pub draworder: String,
    #[serde(skip_serializing)]
    pub image: Option<String>,
    #[serde(skip_serializing)]
    pub transparentcolor: Option<String>,
    #[serde(skip_serializing)]
    pub repeatx: bool,
    #[serde(skip_serializing)]
    pub repeaty: bool,
    #[serde(skip_serializing)]
    pub parallaxx: Option<f64>,
    #[serde(skip_serializing)]
    pub parallaxy: Option<f64>,
    pub properties: Properties,
    #[serde(skip_serializing)]
    pub layers: Vec<Layer>,
    /// Where it starts in an XML file.
    #[serde(skip)]
    pub line: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u64,
    pub height: u64,
    pub data: Data,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Data {
    Gids(Vec<u32>),
    /// CSV or base64, as the layer's encoding says.
    Text(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    /// This and `rotation` are `None` if it leaves them to its template. "" and 0 override that.
    pub name: Option<String>,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: Option<f64>,
    #[serde(skip_serializing)]
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub point: bool,
    #[serde(skip_serializing)]
    pub ellipse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub gid: u32,
    #[serde(skip_serializing)]
    pub polygon: Vec<Point>,
    #[serde(skip_serializing)]
    pub polyline: Vec<Point>,
    #[serde(skip_serializing)]
    pub text: Option<serde::de::IgnoredAny>,
    #[serde(skip_serializing)]
    pub template: Option<String>,
    pub properties: Properties,
}

impl Object {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn degrees(&self) -> f64 {
        self.rotation.unwrap_or_default()
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

// Serde's own untagged enums would first copy each id into a value eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of tile ids, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list)).map(Data::Gids)
    }
}
