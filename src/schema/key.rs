//! What is known about one key of a table.

/// The description of a key. [`key`] starts one, and the methods add to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    /// As a file spells it.
    pub name: &'static str,
    /// The lines of the field's doc comment, joined.
    pub doc: &'static str,
    pub is_required: bool,
    /// Whether a saved file has the key even while it holds its default.
    pub is_always_written: bool,
    /// Whether a file may give this key's text alone, in place of the whole table.
    pub is_shorthand: bool,
    /// The least and the most for each number in the value.
    pub range: Option<(f64, f64)>,
    /// The first file format that has the key.
    pub since_format: u32,
    /// The default. It is `null` for a key that can only be left out.
    pub default: fn() -> serde_json::Value,
    /// The keys inside the value, if it is a table or a list of tables.
    pub inner_keys: fn() -> &'static [Key],
}

/// An optional key of format 1, with no range.
pub(crate) const fn key(name: &'static str) -> Key {
    Key {
        name,
        doc: "",
        is_required: false,
        is_always_written: false,
        is_shorthand: false,
        range: None,
        since_format: 1,
        default: || serde_json::Value::Null,
        inner_keys: || &[],
    }
}

impl Key {
    /// A file must give the key. Its default is then only what a new table starts with.
    pub const fn required(self) -> Self {
        Self { is_required: true, is_always_written: true, ..self }
    }

    pub const fn always_written(self) -> Self {
        Self { is_always_written: true, ..self }
    }

    pub const fn shorthand(self) -> Self {
        Self { is_shorthand: true, ..self }
    }

    pub const fn range(self, least: f64, most: f64) -> Self {
        Self { range: Some((least, most)), ..self }
    }

    pub const fn since(self, format: u32) -> Self {
        Self { since_format: format, ..self }
    }

    /// What the editor's tooltip and the manual say about the key.
    pub fn tip(&self) -> &'static str {
        self.doc.trim()
    }

    /// The key with this name among some keys.
    pub fn find(keys: &'static [Self], name: &str) -> Option<&'static Self> {
        keys.iter().find(|key| key.name == name)
    }
}
