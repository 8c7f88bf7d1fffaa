//! From an exported model to TMX. The XML writer escapes every name.

use std::fmt::{Display, Write};
use std::io;

use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use super::model::{Chunk, Data, Layer, Map, Properties, Tileset};

type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

struct Writer(quick_xml::Writer<Vec<u8>>);

impl Writer {
    fn start<'a>(tag: &'a str, attributes: Attributes<'_>) -> BytesStart<'a> {
        let mut start = BytesStart::new(tag);
        for (name, value) in attributes {
            start.push_attribute((*name, value.to_string().as_str()));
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
            let source = set.image.as_deref().unwrap_or_default();
            out.leaf(
                "image",
                &[("source", &source), ("width", &set.imagewidth), ("height", &set.imageheight)],
            )?;
            set.tiles.iter().try_for_each(|tile| {
                out.element("tile", &[("id", &tile.id), ("type", &tile.class)], |out| {
                    out.properties(&tile.properties)
                })
            })
        })
    }

    fn layer(&mut self, layer: &Layer) -> io::Result<()> {
        let Layer { id, name, width, height, .. } = layer;
        if let Some(chunks) = &layer.chunks {
            return self.element(
                "layer",
                &[("id", id), ("name", name), ("width", width), ("height", height)],
                |out| {
                    out.element("data", &[("encoding", &"csv")], |out| {
                        chunks.iter().try_for_each(|it| out.chunk(it))
                    })
                },
            );
        }
        self.element("objectgroup", &[("id", id), ("name", name)], |out| {
            layer.objects.iter().flatten().try_for_each(|it| {
                let attributes: Attributes<'_> = &[
                    ("id", &it.id),
                    ("name", &it.name),
                    ("type", &it.class),
                    ("x", &it.x),
                    ("y", &it.y),
                ];
                out.element("object", attributes, |out| {
                    out.properties(&it.properties)?;
                    out.leaf("point", &[])
                })
            })
        })
    }

    fn chunk(&mut self, Chunk { x, y, width, height, data }: &Chunk) -> io::Result<()> {
        let mut csv = String::new();
        let gids = if let Data::Gids(gids) = data { &gids[..] } else { &[] };
        for (index, gid) in (0_u64..).zip(gids) {
            let comma = if index > 0 { "," } else { "" };
            let line_break = if index.is_multiple_of(*width) { "\n" } else { "" };
            write!(csv, "{comma}{line_break}{gid}").map_err(io::Error::other)?;
        }
        self.element("chunk", &[("x", x), ("y", y), ("width", width), ("height", height)], |out| {
            out.0.write_event(Event::Text(BytesText::new(&(csv + "\n"))))
        })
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
        map.tilesets.iter().try_for_each(|tileset| out.tileset(tileset))?;
        map.layers.iter().try_for_each(|layer| out.layer(layer))
    })?;
    Ok([&out.0.into_inner()[..], b"\n"].concat())
}
