//! The games that ship with hexisle, to start one's own from. Each is a folder in `assets/templates`.

use include_dir::{Dir, include_dir};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/templates");

#[derive(Clone, Copy)]
pub(crate) struct Template(&'static Dir<'static>);

impl Template {
    pub fn all() -> impl Iterator<Item = Self> {
        TEMPLATES.dirs().map(Self)
    }

    /// What hexisle opens with.
    pub fn first() -> Self {
        Self::named("campaign").expect("a test plays it")
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|template| template.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.0.path().to_str().unwrap_or_default()
    }

    /// The level that it starts with is named after it.
    pub fn first_level(self) -> String {
        format!("{}.toml", self.name())
    }

    /// Each name and text.
    pub fn files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0
            .files()
            .filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
    }
}
