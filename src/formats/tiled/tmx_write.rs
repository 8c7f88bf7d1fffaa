//! From an exported model to TMX. The XML writer escapes every name.

use std::fmt::{Display, Write};
use std::io;

use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use super::model::{Chunk, Data, Layer, Map, Object, Tileset};
use super::properties::Properties;

type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

struct Writer(quick_xml::Writer<Vec<u8>>);

impl Writer {
    fn start<'a>(tag: &'a str, attributes: Attributes<'_>) -> BytesStart<'a> {
        let mut start = BytesStart::new(tag);
        for (name, value) in attributes {
            // A reader would turn a bare line break into a space.
            let text = quick_xml::escape::escape(value.to_string()).replace('\n', "&#10;");
            start.push_attribute((name.as_bytes(), text.as_bytes()));
        }
        start
    }

    fn leaf(&mut self, tag: &str, attributes: Attributes<'_>) -> io::Result<()> {
        self.0.write_event(Event::Empty(Self::start(tag, attributes)))
    }

    fn element(
        &mut self,
        tag: &str,
        attributes: Attributes<'_>,
        inside: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.write_event(Event::Start(Self::start(tag, attributes)))?;
        inside(self)?;
        self.0.write_event(Event::End(BytesEnd::new(tag)))
    }

    fn properties(&mut self, properties: &Properties) -> io::Result<()> {
        if properties.0.is_empty() {
            return Ok(());
        }
        self.element("properties", &[], |out| {
            properties.0.iter().try_for_each(|it| {
                out.leaf(
                    "property",
                    &[("name", &it.name), ("type", &it.kind), ("value", &it.text())],
                )
            })
        })
    }

    fn tileset(&mut self, set: &Tileset) -> io::Result<()> {
        let attributes: Attributes<'_> = &[
            ("firstgid", &set.firstgid),
            ("name", &set.name),
            ("tilewidth", &set.tilewidth),
            ("tileheight", &set.tileheight),
            ("tilecount", &set.tilecount),
            ("columns", &set.columns),
        ];
        self.element("tileset", attributes, |out| {
            out.leaf("tileoffset", &[("x", &set.tileoffset.x), ("y", &set.tileoffset.y)])?;
            let source = set.image.as_deref().unwrap_or_default();
            out.leaf(
                "image",
                &[("source", &source), ("width", &set.imagewidth), ("height", &set.imageheight)],
            )?;
            set.tiles.iter().try_for_each(|tile| {
                out.element("tile", &[("id", &tile.id), ("type", &tile.class)], |out| {
                    out.properties(&tile.properties)?;
                    if tile.animation.is_empty() {
                        return Ok(());
                    }
                    out.element("animation", &[], |out| {
                        tile.animation.iter().try_for_each(|it| {
                            out.leaf("frame", &[("tileid", &it.tileid), ("duration", &it.duration)])
                        })
                    })
                })
            })
        })
    }

    fn layer(&mut self, layer: &Layer) -> io::Result<()> {
        let Layer { id, name, width, height, offsetx, offsety, tintcolor, draworder, .. } = layer;
        let [visible, locked] = [layer.visible != Some(false), layer.locked].map(u8::from);
        let opacity = layer.opacity.unwrap_or(1.0);
        let is_tiles = layer.objects.is_none();
        let all: [(bool, (&str, &dyn Display)); 11] = [
            (true, ("id", id)),
            (true, ("name", name)),
            (is_tiles, ("width", width)),
            (is_tiles, ("height", height)),
            (visible == 0, ("visible", &visible)),
            (locked == 1, ("locked", &locked)),
            (opacity != 1.0, ("opacity", &opacity)),
            (!tintcolor.is_empty(), ("tintcolor", tintcolor)),
            (*offsetx != 0.0, ("offsetx", offsetx)),
            (*offsety != 0.0, ("offsety", offsety)),
            (!draworder.is_empty(), ("draworder", draworder)),
        ];
        let attributes = Vec::from_iter(all.into_iter().filter(|it| it.0).map(|it| it.1));
        self.element(if is_tiles { "layer" } else { "objectgroup" }, &attributes, |out| {
            out.properties(&layer.properties)?;
            if let Some(objects) = &layer.objects {
                return objects.iter().try_for_each(|object| out.object(object));
            }
            out.element("data", &[("encoding", &"csv")], |out| {
                if let Some(data) = &layer.data {
                    out.csv(data, *width)?;
                }
                layer.chunks.iter().flatten().try_for_each(|Chunk { x, y, width, height, data }| {
                    let place: Attributes<'_> =
                        &[("x", x), ("y", y), ("width", width), ("height", height)];
                    out.element("chunk", place, |out| out.csv(data, *width))
                })
            })
        })
    }

    fn object(&mut self, object: &Object) -> io::Result<()> {
        let Object { id, class, x, y, gid, width, height, .. } = object;
        let all: Attributes<'_> = &[
            ("id", id),
            ("name", &object.name()),
            ("type", class),
            ("x", x),
            ("y", y),
            ("gid", gid),
            ("width", width),
            ("height", height),
            ("rotation", &object.degrees()),
        ];
        self.element("object", if object.point { &all[..5] } else { all }, |out| {
            out.properties(&object.properties)?;
            if object.point { out.leaf("point", &[]) } else { Ok(()) }
        })
    }

    fn csv(&mut self, data: &Data, width: u64) -> io::Result<()> {
        let mut csv = String::new();
        let gids = if let Data::Gids(gids) = data { &gids[..] } else { &[] };
        for (index, gid) in (0_u64..).zip(gids) {
            let comma = if index > 0 { "," } else { "" };
            let line_break = if index.is_multiple_of(width) { "\n" } else { "" };
            write!(csv, "{comma}{line_break}{gid}").map_err(io::Error::other)?;
        }
        self.0.write_event(Event::Text(BytesText::new(&(csv + "\n"))))
    }
}

pub(super) fn map(map: &Map) -> io::Result<Vec<u8>> {
    let mut out = Writer(quick_xml::Writer::new_with_indent(Vec::new(), b' ', 1));
    out.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let attributes: Attributes<'_> = &[
        ("version", &map.version.as_str().unwrap_or_default()),
        ("orientation", &map.orientation),
        ("renderorder", &map.renderorder),
        ("width", &map.width),
        ("height", &map.height),
        ("tilewidth", &map.tilewidth),
        ("tileheight", &map.tileheight),
        ("infinite", &u8::from(map.infinite)),
        ("hexsidelength", &map.hexsidelength),
        ("staggeraxis", &map.staggeraxis),
        ("staggerindex", &map.staggerindex),
        ("backgroundcolor", &map.backgroundcolor),
        ("nextlayerid", &map.nextlayerid),
        ("nextobjectid", &map.nextobjectid),
    ];
    out.element("map", attributes, |out| {
        out.properties(&map.properties)?;
        for tileset in &map.tilesets {
            out.tileset(tileset)?;
        }
        map.layers.iter().try_for_each(|layer| out.layer(layer))
    })?;
    Ok([&out.0.into_inner()[..], b"\n"].concat())
}
