//! The editor's right side: the minimap, design answers and problems.

use egui::{Color32, Context, Rect, RichText, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::Vec2;

use super::theme;
use super::widgets::{action_button, choice, faint, field, form, number, section};
use crate::app::actions::Action;
use crate::app::answers::{Answers, Lens};
use crate::app::session::Session;
use crate::app::{now, scene};
use crate::level::Mover;
use crate::view::Minimap;

const MINIMAP: Vec2 = Vec2::new(168.0, 120.0);
/// The least time between redrawings of the minimap.
const MINIMAP_SECONDS: f64 = 0.2;

#[derive(Default)]
pub struct Design {
    minimap: Option<Minimap>,
    minimap_due: f64,
}

impl Design {
    pub fn show(&mut self, context: &Context, session: &mut Session) {
        egui::SidePanel::right("design").exact_width(184.0).resizable(false).show(context, |ui| {
            ui.add_space(8.0);
            self.show_minimap(ui, session);
            ui.horizontal(|ui| {
                action_button(ui, session, "Fit", Action::Fit);
                action_button(ui, session, "Generate…", Action::Generate);
            });
            section(ui, "Show on the map (T)");
            show_question(ui, &mut session.answers);
            section(ui, "Problems");
            show_problems(ui, session);
        });
    }

    fn show_minimap(&mut self, ui: &mut Ui, session: &mut Session) {
        let (level, scale) = (session.document.level(), ui.pixels_per_point());
        if now() >= self.minimap_due {
            self.minimap.take_if(|minimap| !minimap.level.is_clone_of(level));
        }
        let minimap = self.minimap.get_or_insert_with(|| {
            self.minimap_due = now() + MINIMAP_SECONDS;
            Minimap::of(ui.ctx(), level, &session.rules.rules, MINIMAP * scale)
        });
        let image = egui::Image::new((minimap.texture.id(), vec2(MINIMAP.x, MINIMAP.y)));
        let response = ui.add(image.corner_radius(5).sense(Sense::click_and_drag()));
        let corner = response.rect.min;
        let [least, most] = <[Vec2; 2]>::from(session.map_area).map(|point| {
            let at = minimap.camera.to_screen(session.camera.to_world(point)) / scale;
            corner + vec2(at.x, at.y)
        });
        let seen = Rect::from_min_max(least, most).expand(1.0).intersect(response.rect);
        if seen.is_positive() {
            ui.painter().rect_stroke(seen, 2, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        }
        if let Some(at) = response.interact_pointer_pos().map(|at| response.rect.clamp(at) - corner)
        {
            session.jump_to(minimap.camera.to_world(Vec2::new(at.x, at.y) * scale));
        }
    }
}

fn show_question(ui: &mut Ui, answers: &mut Answers) {
    let question = &mut answers.question;
    let names =
        ["Nothing", "Travel time", "Movement range", "What a cell sees", "Cut off from hero"];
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
            Lens::Sight => {
                field(ui, "Cells", "", |ui| number(ui, &mut question.sight_cells, 1..=60, 0.1))
            }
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
        ui.label(faint(format!("cost 0 to {}", answers.farthest)));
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

fn show_problems(ui: &mut Ui, session: &mut Session) {
    const LISTED: usize = 50;
    let mut picked = None;
    egui::ScrollArea::vertical().show(ui, |ui| {
        let problems = &session.answers.problems;
        if problems.is_empty() {
            ui.colored_label(theme::GREEN, "✔ None: ready to play");
        }
        for problem in problems.iter().take(LISTED) {
            let button = egui::Button::new(RichText::new(problem.to_string()).color(theme::RED));
            let tip = if problem.cell().is_some() { "Go there" } else { "Take the unit tool" };
            if ui
                .add(button.wrap().min_size(vec2(ui.available_width(), 0.0)))
                .on_hover_text(tip)
                .clicked()
            {
                picked = Some(problem.cell());
            }
        }
        if problems.len() > LISTED {
            ui.label(faint(format!("and {} more", problems.len() - LISTED)));
        }
    });
    match picked {
        Some(Some(cell)) => {
            session.jump_to(cell.center());
            session.camera.zoom_to(session.camera.zoom().max(24.0));
        }
        Some(None) => {
            session.toolbox.unit.kind = crate::level::HERO.into();
            session.toolbox.choose(crate::editor::Tool::Unit);
        }
        None => {}
    }
}
