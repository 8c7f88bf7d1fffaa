//! The dialog that generates an island.

use egui::{TextureHandle, Ui, vec2};
use glam::Vec2;

use super::icons;
use super::prompts::{buttons, is_confirmed};
use super::widgets::{faint, field, form, number};
use crate::editor::{Island, Shape};
use crate::level::Level;
use crate::studio::board::Board;
use crate::studio::notices::Tone;
use crate::studio::workspace::Workspace;
use crate::view::Minimap;

const PREVIEW: Vec2 = Vec2::new(380.0, 210.0);
/// A larger island is previewed at this radius, which keeps its outline and takes no time.
const PREVIEW_RADIUS: u32 = 120;

#[derive(Default)]
pub struct Generator {
    preview: Option<(Island, TextureHandle)>,
}

impl Generator {
    /// Returns whether the dialog is over.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        island: &mut Island,
        workspace: &mut Workspace,
        board: &mut Board,
    ) -> bool {
        ui.heading("Generate a level");
        let sketch = Island { radius: island.radius.min(PREVIEW_RADIUS), ..*island };
        let rules = workspace.project.rules().clone();
        self.preview.take_if(|preview| preview.0 != sketch);
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let minimap = Minimap::of_level(
                &sketch.generate(&rules),
                &rules,
                PREVIEW * ui.pixels_per_point(),
            );
            (sketch, icons::texture_of(ui.ctx(), &minimap))
        });
        ui.add(egui::Image::new((texture.id(), vec2(PREVIEW.x, PREVIEW.y))).corner_radius(5));
        form(ui, "island", |ui| {
            field(ui, "Seed", "The same seed gives the same island.", |ui| {
                number(ui, &mut island.seed, 0..=u32::MAX.into(), 0.1);
                island.seed += u64::from(ui.button("Another").clicked());
                ui.spacing_mut().item_spacing.x = 2.0;
                for (shape, name) in
                    [(Shape::Islands, "islands"), (Shape::Caves, "caves"), (Shape::Rooms, "rooms")]
                {
                    ui.selectable_value(&mut island.shape, shape, name);
                }
            });
            field(ui, "Radius", "In cells.", |ui| {
                ui.spacing_mut().slider_width = 240.0;
                ui.add(
                    egui::Slider::new(&mut island.radius, Island::MIN_RADIUS..=Island::MAX_RADIUS)
                        .logarithmic(true),
                );
            });
            if island.shape == Shape::Islands {
                dials(ui, island);
            }
        });
        let note = if sketch.radius == island.radius {
            ""
        } else {
            " At this size it has finer detail than shown."
        };
        ui.label(
            faint(format!("It replaces the map and its pieces; Ctrl+Z undoes it.{note}")).small(),
        );
        let generate = || {
            let mut level = island.generate(&rules);
            for terrain in Level::blank()
                .terrains()
                .map(|(_, it)| it)
                .filter(|_| island.shape == Shape::Islands)
            {
                let _ = level.add_terrain(terrain.clone());
            }
            level.settings.is_pointy = workspace.project.level().settings.is_pointy;
            level.settings.story = workspace.project.level().settings.story.clone();
            workspace.notices.check(Tone::Warning, workspace.project.editor.replace(level));
            board.wants_fit = true;
        };
        buttons(ui, |ui| is_confirmed(ui, "Generate").then(generate).is_some())
    }
}

fn dials(ui: &mut Ui, island: &mut Island) {
    field(ui, "Islands", "", |ui| {
        let mut count = island.islands.unwrap_or(1);
        number(ui, &mut count, 1..=200, 0.1);
        island.islands = Some(count).filter(|&count| count > 1);
        ui.label(faint("rivers"));
        number(ui, &mut island.rivers, 0..=100, 0.1);
        ui.checkbox(&mut island.roads, "roads");
    });
    field(
        ui,
        "Land %",
        "Of the whole. Mountains and forests are against the usual amount.",
        |ui| {
            number(ui, &mut island.land_percent, 10..=80, 0.3);
            for (name, percent) in [
                ("mountains", &mut island.mountain_percent),
                ("forests", &mut island.forest_percent),
            ] {
                ui.label(faint(name));
                number(ui, percent, 0..=400, 1.0);
            }
        },
    );
}
