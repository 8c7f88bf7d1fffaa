//! The egui panels. They show a `Session` and act on it, and keep only what is half typed.

mod design;
mod dialogs;
mod figures;
mod generator;
mod help;
mod hud;
mod inspector;
mod menus;
mod messages;
mod palette;
mod status;
mod terrain_form;
pub(super) mod theme;
mod tools;
mod widgets;

use glam::Vec2;

use super::session::Session;
use crate::view::{Icons, Map};

pub(super) struct Panels {
    /// While one is, a click on the map only closes it.
    pub has_menu_open: bool,
    icons: Icons,
    terrain_form: terrain_form::TerrainForm,
    design: design::Design,
    dialogs: dialogs::Dialogs,
    inspector: inspector::Inspector,
}

impl Panels {
    pub fn new(icons: Icons) -> Self {
        let (has_menu_open, terrain_form, design, dialogs, inspector) = Default::default();
        Self { has_menu_open, icons, terrain_form, design, dialogs, inspector }
    }

    pub fn show(&mut self, context: &egui::Context, session: &mut Session, map: &Map) {
        let is_editing = session.play.is_none();
        self.has_menu_open = menus::show(context, session);
        messages::show_banners(context, session);
        if is_editing {
            status::show(context, session);
        }
        if session.shown.inspector {
            self.inspector.show(context, session, &self.icons);
        } else if is_editing {
            self.design.show(context, session);
        }
        // A narrow window has no room for both.
        if is_editing && context.available_rect().width() > 500.0 {
            egui::SidePanel::left("tools").exact_width(196.0).resizable(false).show(
                context,
                |ui| {
                    tools::show(ui, session, &self.icons);
                    palette::show(ui, session, &self.icons, &mut self.terrain_form.is_open);
                },
            );
        }
        let free = context.available_rect();
        session.map_area = (Vec2::new(free.min.x, free.min.y), Vec2::new(free.max.x, free.max.y));
        if is_editing {
            self.terrain_form.show(context, session);
            status::show_first_step(context, session);
        } else {
            hud::show(context, session, &self.icons);
        }
        figures::show(context, session, map);
        messages::show_notices(context, session);
        help::show(context, session);
        self.dialogs.show(context, session, &self.icons);
        self.has_menu_open |= context.memory(|memory| memory.any_popup_open());
    }
}
