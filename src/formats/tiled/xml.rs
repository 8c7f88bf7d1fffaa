//! XML as a tree of bounded depth.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use crate::formats::Error;
use crate::formats::error::TOO_DEEP;

/// 64 groups, and room for the map above them and an object's properties below.
const MAX_DEPTH: usize = 70;

#[derive(Default)]
pub(super) struct Element {
    pub tag: String,
    pub line: usize,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut parents = Vec::new();
        let mut open = Self::default();
        let mut line = 1;
        let mut counted = 0;
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line +=
                text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let broken = |cause: quick_xml::Error| {
                Error::new(format!("not valid XML: {cause}")).on_line(line)
            };
            match reader.read_event().map_err(broken)? {
                Event::Start(_) if parents.len() >= MAX_DEPTH => {
                    return Err(Error::new(TOO_DEEP).on_line(line));
                }
                Event::Start(tag) => parents
                    .push(std::mem::replace(&mut open, Self::start(&tag, line).map_err(broken)?)),
                Event::End(_) => {
                    let closed = std::mem::replace(&mut open, parents.pop().unwrap_or_default());
                    open.adopt(closed);
                }
                Event::Text(part) => open.text += &part.unescape().map_err(broken)?,
                Event::CData(part) => open.text += &String::from_utf8_lossy(&part),
                Event::Eof if parents.is_empty() => break,
                Event::Eof => {
                    return Err(Error::new(format!("the file is cut off inside <{}>", open.tag))
                        .on_line(line));
                }
                _ => {}
            }
        }
        match <[Self; 1]>::try_from(open.children) {
            Ok([root]) => Ok(root),
            Err(_) => {
                Err(Error::new("not valid XML: it needs exactly one outermost element").on_line(1))
            }
        }
    }

    fn start(tag: &BytesStart<'_>, line: usize) -> Result<Self, quick_xml::Error> {
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self { tag: name(tag.name().as_ref()), line, ..Self::default() };
        // The check for repeated attributes takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element
                .attributes
                .push((name(attribute.key.as_ref()), attribute.unescape_value()?.into_owned()));
        }
        Ok(element)
    }

    /// A layer may have millions of `<tile>` elements, so they are kept as CSV.
    fn adopt(&mut self, child: Self) {
        if child.tag == "tile" && matches!(self.tag.as_str(), "data" | "chunk") {
            self.text.truncate(self.text.trim_end().len());
            self.text.extend([child.get("gid").unwrap_or("0"), ","]);
        } else {
            self.children.push(child);
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Empty if the attribute is missing.
    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// Zero if the attribute is missing.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T, Error> {
        let Some(value) = self.get(name) else { return Ok(T::default()) };
        let wrong =
            |_| format!("<{}> has {name}={value:?}, which is no number that fits there", self.tag);
        value.trim().parse().map_err(wrong).map_err(|cause| Error::new(cause).on_line(self.line))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn first<'a>(&'a self, tag: &'a str) -> Option<&'a Self> {
        self.all(tag).next()
    }
}
