//! The parts of a Tiled map that hexisle uses, named as its JSON names them. XML maps onto these too.

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    pub nextlayerid: u32,
    pub nextobjectid: u32,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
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
    #[serde(skip_serializing)]
    pub transparentcolor: Option<String>,
    #[serde(skip_serializing)]
    pub objectalignment: String,
    pub tiles: Vec<Tile>,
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
    pub properties: Properties,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub visible: Option<bool>,
    pub opacity: f64,
    pub x: i32,
    pub y: i32,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u64,
    pub height: u64,
    #[serde(skip_serializing)]
    pub encoding: String,
    #[serde(skip_serializing)]
    pub compression: String,
    #[serde(skip_serializing)]
    pub data: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chunks: Option<Vec<Chunk>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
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

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub visible: Option<bool>,
    pub point: bool,
    #[serde(skip_serializing)]
    pub gid: u32,
    #[serde(skip_serializing, alias = "polyline")]
    pub polygon: Vec<Point>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Properties(pub Vec<Property>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}

impl Property {
    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned)
    }
}

impl Properties {
    /// A value as text, by its name in any letter case. An empty one counts as missing.
    pub fn get(&self, name: &str) -> Option<String> {
        let found = self.0.iter().find(|property| property.name.trim().eq_ignore_ascii_case(name));
        found.map(Property::text).filter(|text| !text.is_empty())
    }

    pub fn add(&mut self, name: &str, kind: &str, value: impl Into<Value>) {
        self.0.push(Property { name: name.into(), kind: kind.into(), value: value.into() });
    }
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
