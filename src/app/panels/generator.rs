//! The dialog that generates an island.

use egui::{Ui, vec2};
use glam::Vec2;

use super::dialogs::{buttons, is_confirmed};
use super::widgets::{faint, field, form, number};
use crate::app::files::Dialog;
use crate::app::notices::Tone;
use crate::app::session::Session;
use crate::editor::Island;
use crate::view::Minimap;

const PREVIEW: Vec2 = Vec2::new(380.0, 270.0);
/// A larger island is previewed at this radius, which keeps its outline and takes no time.
const PREVIEW_RADIUS: u32 = 120;

#[derive(Default)]
pub struct Generator {
    preview: Option<(Island, Minimap)>,
}

impl Generator {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, mut island: Island) {
        ui.heading("Generate an island");
        let sketch = Island { radius: island.radius.min(PREVIEW_RADIUS), ..island };
        self.preview.take_if(|preview| preview.0 != sketch);
        let (_, minimap) = self.preview.get_or_insert_with(|| {
            let rules = &session.rules.rules;
            (
                sketch,
                Minimap::of(
                    ui.ctx(),
                    &sketch.generate(rules),
                    rules,
                    PREVIEW * ui.pixels_per_point(),
                ),
            )
        });
        ui.add(
            egui::Image::new((minimap.texture.id(), vec2(PREVIEW.x, PREVIEW.y))).corner_radius(5),
        );
        form(ui, "island", |ui| {
            field(ui, "Seed", "The same seed gives the same island.", |ui| {
                number(ui, &mut island.seed, 0..=u32::MAX.into(), 0.1);
                island.seed += u64::from(ui.button("Another").clicked());
                ui.checkbox(&mut island.archipelago, "Several islands");
            });
            field(ui, "Radius", "In cells.", |ui| {
                ui.spacing_mut().slider_width = 240.0;
                ui.add(
                    egui::Slider::new(&mut island.radius, Island::MIN_RADIUS..=Island::MAX_RADIUS)
                        .logarithmic(true),
                );
            });
        });
        let note =
            if sketch == island { "" } else { " At this size it has finer detail than shown." };
        ui.label(faint(format!("It replaces the level; Ctrl+Z undoes it.{note}")).small());
        session.dialog = Some(Dialog::Generate(island));
        buttons(ui, session, |ui, session| {
            if is_confirmed(ui, "Generate") {
                let generated =
                    session.document.editor.replace(island.generate(&session.rules.rules));
                session.notices.check(Tone::Warning, generated);
                session.toolbox.selection.clear();
                (session.dialog, session.wants_fit) = (None, true);
            }
        });
    }
}
