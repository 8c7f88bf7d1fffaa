//! The editor's right side: the minimap, design answers and problems.

use std::path::PathBuf;

use egui::{Color32, Context, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::Vec2;

use super::widgets::{action_button, choice, faint, field, form, number, section};
use super::{icons, problems};
use crate::editor::Subject;
use crate::host::window::now;
use crate::level::{Level, Mover};
use crate::rules::Rules;
use crate::studio::actions::Action;
use crate::studio::answers::{Answers, Lens};
use crate::studio::board::Board;
use crate::studio::scene;
use crate::studio::workspace::Workspace;
use crate::view::{Camera, Minimap};

const MINIMAP: Vec2 = Vec2::new(168.0, 120.0);
/// The least time between redrawings of the minimap.
const MINIMAP_SECONDS: f64 = 0.2;

#[derive(Default)]
pub struct Design {
    minimap: Option<Picture>,
}

struct Picture {
    level: Level,
    rules: Rules,
    camera: Camera,
    texture: egui::TextureHandle,
    drawn_at: f64,
}

impl Design {
    /// Returns the level of a problem that was clicked, and what in it the problem is about.
    pub fn show(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
        board: &mut Board,
    ) -> Option<(PathBuf, Subject)> {
        let panel = egui::SidePanel::right("design").exact_width(184.0).resizable(false).show(
            context,
            |ui| {
                ui.add_space(8.0);
                self.show_minimap(ui, workspace.project.level(), workspace.project.rules(), board);
                ui.horizontal(|ui| {
                    action_button(ui, &mut workspace.actions, "Fit", Action::Fit);
                    action_button(ui, &mut workspace.actions, "Generate…", Action::Generate);
                });
                if workspace.project.level().settings.islands.is_some() {
                    action_button(
                        ui,
                        &mut workspace.actions,
                        "Keep the island in the middle",
                        Action::KeepIsland,
                    );
                }
                section(ui, "Show on the map (T)");
                show_question(ui, &mut board.answers);
                section(ui, "Problems");
                problems::show(ui, workspace)
            },
        );
        panel.inner
    }

    fn show_minimap(&mut self, ui: &mut Ui, level: &Level, rules: &Rules, board: &mut Board) {
        let scale = ui.pixels_per_point();
        let is_stale = |it: &Picture| !it.level.is_clone_of(level) || !it.rules.is_clone_of(rules);
        self.minimap.take_if(|it| now() >= it.drawn_at + MINIMAP_SECONDS && is_stale(it));
        let minimap = self.minimap.get_or_insert_with(|| {
            let map = Minimap::of_level(level, rules, MINIMAP * scale);
            let texture = icons::texture_of(ui.ctx(), &map);
            Picture {
                level: level.clone(),
                rules: rules.clone(),
                camera: map.camera,
                texture,
                drawn_at: now(),
            }
        });
        let image = egui::Image::new((minimap.texture.id(), vec2(MINIMAP.x, MINIMAP.y)));
        let response = ui.add(image.corner_radius(5).sense(Sense::click_and_drag()));
        let corner = response.rect.min;
        let [least, most] = [board.area.corner, board.area.end()].map(|point| {
            let at = minimap.camera.to_screen(board.camera.to_world(point)) / scale;
            corner + vec2(at.x, at.y)
        });
        let seen = Rect::from_min_max(least, most).expand(1.0).intersect(response.rect);
        if seen.is_positive() {
            ui.painter().rect_stroke(seen, 2, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        }
        if let Some(at) = response.interact_pointer_pos().map(|at| response.rect.clamp(at) - corner)
        {
            board.jump_to(minimap.camera.to_world(Vec2::new(at.x, at.y) * scale));
        }
    }
}

fn show_question(ui: &mut Ui, answers: &mut Answers) {
    let question = &mut answers.question;
    let names = [
        "Nothing",
        "Travel time",
        "Movement range",
        "What a unit sees",
        "Cut off from hero",
        "How a bot fares",
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (lens, name) in Lens::ALL.into_iter().zip(names) {
            ui.radio_value(&mut question.lens, lens, name);
        }
    });
    ui.spacing_mut().combo_width = 70.0;
    form(ui, "question", |ui| {
        if matches!(question.lens, Lens::TravelTime | Lens::Range) || question.ruler.is_some() {
            field(ui, "Moving", "", |ui| {
                choice(ui, "mover", &mut question.mover, &Mover::ALL, Mover::name)
            });
        }
        match question.lens {
            Lens::Range => {
                field(ui, "Budget", "", |ui| number(ui, &mut question.budget, 0..=100_000, 0.2))
            }
            Lens::Sight => field(
                ui,
                "Cells",
                "From a cell with no unit. A unit sees as far as its kind does.",
                |ui| number(ui, &mut question.sight_cells, 1..=60, 0.1),
            ),
            _ => {}
        }
    });
    if question.lens == Lens::TravelTime {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
        for step in 0..32_u8 {
            let [red, green, blue, _] = scene::heat(f64::from(step) / 31.0).to_be_bytes();
            let left = pos2(rect.left() + rect.width() * f32::from(step) / 32.0, rect.top());
            ui.painter().rect_filled(
                Rect::from_min_max(left, rect.max),
                0,
                Color32::from_rgb(red, green, blue),
            );
        }
        let rest = if answers.is_cut_short { ", and more too far to show" } else { "" };
        ui.label(faint(format!("cost 0 to {}{rest}", answers.farthest)));
    }
    if question.lens == Lens::Balance {
        super::bot_report::show(ui, &mut answers.bot_games);
    }
    if question.lens.has_origin() {
        ui.label(
            faint(if answers.is_pinned {
                "Pinned. Q lets go."
            } else {
                "From the pointer. Q pins it."
            })
            .small(),
        );
    }
}
