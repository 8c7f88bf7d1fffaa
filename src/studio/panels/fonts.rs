//! Adds the system's font for Chinese, Japanese and Korean to the panels, once a name needs it.

use egui::Context;

use crate::level::Level;
use crate::project::Project;
use crate::rules::Rules;

#[derive(Default)]
pub struct Fonts {
    /// What was last looked through.
    read: Option<(Level, Rules)>,
    is_added: bool,
}

impl Fonts {
    /// A page cannot read the system's fonts.
    #[cfg(target_arch = "wasm32")]
    pub fn follow(&mut self, _: &Context, _: &Project) {}

    #[cfg(not(target_arch = "wasm32"))]
    pub fn follow(&mut self, context: &Context, project: &Project) {
        use crate::view::font::{EASTERN, is_eastern};
        use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};

        let level = project.level();
        let rules = project.rules();
        let is_read = |(old, old_rules): &(Level, Rules)| {
            old.palette.is_clone_of(&level.palette)
                && std::sync::Arc::ptr_eq(&old.settings.story, &level.settings.story)
                && old_rules.is_clone_of(rules)
        };
        let is_typed = context.input(|it| it.events.iter().any(|it| matches!(it, egui::Event::Text(text) | egui::Event::Paste(text) if text.chars().any(is_eastern))));
        if self.is_added || (!is_typed && self.read.as_ref().is_some_and(is_read)) {
            return;
        }
        self.read = Some((level.clone(), rules.clone()));
        let names =
            level.units.values().map(|it| &it.name).chain(level.things.values().map(|it| &it.name));
        let texts =
            format!("{:?}{:?}{:?}{}", level.palette, level.story(), rules.data(), project.name());
        self.is_added = is_typed || names.chain([&texts]).any(|text| text.chars().any(is_eastern));
        if let Some((data, index)) = self.is_added.then(|| EASTERN.as_ref()).flatten() {
            let family = InsertFontFamily {
                family: egui::FontFamily::Proportional,
                priority: FontPriority::Lowest,
            };
            context.add_font(FontInsert::new(
                "eastern",
                egui::FontData { index: *index, ..egui::FontData::from_static(data) },
                vec![family],
            ));
        }
    }
}
