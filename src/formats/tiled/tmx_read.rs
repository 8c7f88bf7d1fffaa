//! From TMX and TSX elements to the model.

use super::model::{
    Chunk, Data, Frame, Layer, Map, Named, Object, Offset, Point, Template, Tile, Tileset,
};
use super::properties::Properties;
use super::xml::Element;
use crate::formats::Error;

pub(super) fn map(text: &str) -> Result<Map, Error> {
    let root = root(text, "map")?;
    Ok(Map {
        orientation: root.string("orientation"),
        renderorder: root.string("renderorder"),
        width: root.number("width")?,
        height: root.number("height")?,
        tilewidth: root.number("tilewidth")?,
        tileheight: root.number("tileheight")?,
        hexsidelength: root.number("hexsidelength")?,
        staggeraxis: root.string("staggeraxis"),
        staggerindex: root.string("staggerindex"),
        infinite: flag(&root, "infinite") == Some(true),
        class: class(&root),
        properties: properties(&root),
        tilesets: root.all("tileset").map(tileset).collect::<Result<_, _>>()?,
        layers: layers(&root)?,
        ..Map::default()
    })
}

pub(super) fn tileset_file(text: &str) -> Result<Tileset, Error> {
    tileset(&root(text, "tileset")?)
}

pub(super) fn template_file(text: &str) -> Result<Template, Error> {
    let root = root(text, "template")?;
    let object = root.first("object").map(object).transpose()?.unwrap_or_default();
    Ok(Template { tileset: root.first("tileset").map(tileset).transpose()?, object })
}

/// `None` if the attribute is missing.
fn any_number(element: &Element, name: &str) -> Result<Option<f64>, Error> {
    element.get(name).map(|_| element.number(name)).transpose()
}

fn root(text: &str, tag: &str) -> Result<Element, Error> {
    match Element::parse(text)? {
        root if root.tag == tag => Ok(root),
        other => Err(Error::new(format!("not a Tiled {tag}: it starts with <{}>", other.tag))
            .on_line(other.line)),
    }
}

fn flag(element: &Element, name: &str) -> Option<bool> {
    element
        .get(name)
        .map(|value| value.trim() != "0" && !value.trim().eq_ignore_ascii_case("false"))
}

fn class(element: &Element) -> String {
    element.get("type").or(element.get("class")).unwrap_or_default().to_owned()
}

fn image(element: &Element, attribute: &str) -> Option<String> {
    element.first("image")?.get(attribute).map(str::to_owned)
}

fn properties(element: &Element) -> Properties {
    let mut found = Properties::default();
    for property in element.all("properties").flat_map(|list| list.all("property")) {
        // A value of several lines is the element's text.
        found.add(&property.string("name"), "", property.get("value").unwrap_or(&property.text));
    }
    found
}

fn tileset(element: &Element) -> Result<Tileset, Error> {
    let tile = |tile: &Element| {
        let class = class(tile);
        let image = image(tile, "source");
        let properties = properties(tile);
        let frame = |it: &Element| {
            Ok(Frame { tileid: it.number("tileid")?, duration: it.number("duration")? })
        };
        let frames = tile.all("animation").flat_map(|it| it.all("frame"));
        let [id, x, y, width, height] =
            ["id", "x", "y", "width", "height"].map(|it| tile.number(it));
        let animation = frames.map(frame).collect::<Result<_, Error>>()?;
        Ok(Tile {
            id: id?,
            class,
            image,
            x: x?,
            y: y?,
            width: width?,
            height: height?,
            animation,
            properties,
        })
    };
    let offset = |axis: &str| element.first("tileoffset").map_or(Ok(0), |it| it.number(axis));
    let sets =
        element.all("wangsets").chain(element.all("terraintypes")).flat_map(|it| &it.children);
    Ok(Tileset {
        firstgid: element.number("firstgid")?,
        source: element.get("source").map(str::to_owned),
        name: element.string("name"),
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        margin: element.number("margin")?,
        spacing: element.number("spacing")?,
        tilecount: element.number("tilecount")?,
        columns: element.number("columns")?,
        imagewidth: image(element, "width").and_then(|it| it.trim().parse().ok()).unwrap_or(0),
        tileoffset: Offset { x: offset("x")?, y: offset("y")? },
        tilerendersize: element.string("tilerendersize"),
        properties: properties(element),
        wangsets: sets.map(|set| Named { name: set.string("name") }).collect(),
        image: image(element, "source"),
        transparentcolor: image(element, "trans"),
        objectalignment: element.string("objectalignment"),
        tiles: element.all("tile").map(tile).collect::<Result<_, Error>>()?,
        ..Tileset::default()
    })
}

fn layers(parent: &Element) -> Result<Vec<Layer>, Error> {
    let kinds = ["layer", "objectgroup", "imagelayer", "group"];
    parent.children.iter().filter(|child| kinds.contains(&child.tag.as_str())).map(layer).collect()
}

fn layer(element: &Element) -> Result<Layer, Error> {
    let chunk = |chunk: &Element| {
        let x = chunk.number("x")?;
        let y = chunk.number("y")?;
        let data = Data::Text(chunk.text.clone());
        Ok(Chunk { x, y, width: chunk.number("width")?, height: chunk.number("height")?, data })
    };
    let data = element.first("data");
    let chunks =
        data.filter(|data| data.first("chunk").is_some()).map(|data| data.all("chunk").map(chunk));
    Ok(Layer {
        kind: if element.tag == "layer" { "tilelayer".into() } else { element.tag.clone() },
        name: element.string("name"),
        visible: flag(element, "visible"),
        class: class(element),
        locked: flag(element, "locked") == Some(true),
        opacity: any_number(element, "opacity")?,
        mode: element.string("mode"),
        tintcolor: element.string("tintcolor"),
        draworder: element.string("draworder"),
        image: image(element, "source"),
        transparentcolor: image(element, "trans"),
        repeatx: flag(element, "repeatx") == Some(true),
        repeaty: flag(element, "repeaty") == Some(true),
        parallaxx: any_number(element, "parallaxx")?,
        parallaxy: any_number(element, "parallaxy")?,
        properties: properties(element),
        x: element.number("x")?,
        y: element.number("y")?,
        offsetx: element.number("offsetx")?,
        offsety: element.number("offsety")?,
        width: element.number("width")?,
        height: element.number("height")?,
        encoding: data.map(|data| data.string("encoding")).unwrap_or_default(),
        compression: data.map(|data| data.string("compression")).unwrap_or_default(),
        data: data
            .filter(|data| !data.text.trim().is_empty())
            .map(|data| Data::Text(data.text.clone())),
        chunks: chunks.map(Iterator::collect::<Result<_, Error>>).transpose()?,
        objects: Some(element.all("object").map(object).collect::<Result<_, _>>()?),
        layers: layers(element)?,
        line: Some(element.line),
        ..Layer::default()
    })
}

fn object(element: &Element) -> Result<Object, Error> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let outline = |tag: &str| {
        let points = element.first(tag).and_then(|it| it.get("points")).unwrap_or_default();
        points.split_whitespace().filter_map(point).collect()
    };
    Ok(Object {
        id: element.number("id")?,
        point: element.first("point").is_some(),
        ellipse: element.first("ellipse").is_some(),
        text: element.first("text").map(|_| serde::de::IgnoredAny),
        template: element.get("template").map(str::to_owned),
        polyline: outline("polyline"),
        name: element.get("name").map(str::to_owned),
        class: class(element),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: any_number(element, "rotation")?,
        opacity: any_number(element, "opacity")?,
        visible: flag(element, "visible"),
        gid: element.number("gid")?,
        polygon: outline("polygon"),
        properties: properties(element),
    })
}
