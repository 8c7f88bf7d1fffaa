//! A kind's shapes, drawn to scale, over a timeline of its swing.

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, vec2};
use glam::DVec2;

use crate::geom::{Pose, Shape, heading};
use crate::hex::Hex;
use crate::media::Act;
use crate::rules::{Attack, Kind, Phase};
use crate::studio::panels::widgets::{faint, text};
use crate::studio::panels::{icons, theme};

/// What of a kind is being looked at.
#[derive(Clone, Copy, Default, Hash, PartialEq)]
pub enum KindPart {
    #[default]
    Kind,
    Attack(usize),
    HitBox(usize),
}

#[derive(Default)]
pub struct ShapePreview {
    /// `None` while the swing loops by itself.
    held_tick: Option<u32>,
}

impl ShapePreview {
    pub fn show(&mut self, ui: &mut Ui, kind: &Kind, part: KindPart) {
        let attack =
            if let KindPart::Attack(index) = part { kind.attacks.get(index) } else { None };
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), if part == KindPart::Kind { 76.0 } else { 150.0 }),
            Sense::hover(),
        );
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 5, theme::WELL);
        let boxes = kind.hit_boxes.iter().map(|hit_box| hit_box.geometry().reach());
        let reach = boxes.chain(attack.map(Attack::reach)).fold(1.0, f64::max);
        let scale = f64::from(rect.height()) * 0.47 / reach;
        let place =
            |point: DVec2| rect.center() + vec2((point.x * scale) as f32, (point.y * scale) as f32);
        // It faces right, as if toward a neighbouring cell.
        for cell in Hex::ZERO.within(((reach * 2.5) as u32 + 3).min(16)) {
            let corners = crate::hex::CORNERS.map(|corner| place((cell.center() + corner).perp()));
            painter.add(egui::Shape::closed_line(corners.into(), Stroke::new(1.0, theme::BUTTON)));
        }
        let tick = attack.map(|attack| self.show_timeline(ui, attack));
        let act = match attack.zip(tick) {
            Some((attack, tick)) => {
                Act::Attack { share: f64::from(tick - 1) / f64::from(attack.total_ticks()) }
            }
            None => Act::Walk { seconds: ui.input(|it| it.time) },
        };
        let library = icons::library(ui.ctx());
        let own_size = kind.sprite.as_ref().and_then(|it| it.size);
        let square = |side: f64| {
            Rect::from_center_size(rect.center(), egui::Vec2::splat((side * scale) as f32))
        };
        match kind.sprite.as_ref().and_then(|it| library.reel(it)?.frame(act, DVec2::X)) {
            Some((frame, _)) => {
                icons::bitmap(
                    &painter,
                    square(own_size.unwrap_or(3.2 * kind.body_radius())),
                    frame,
                );
            }
            None => {
                icons::figure(&painter, square(3.4 * kind.body_radius()), kind.look, kind.color.0)
            }
        }
        let draw = |shape: Shape, pose: Pose, color: Color32, opacity: f32| {
            let points: Vec<Pos2> =
                outline(shape).map(|point| place(pose.transform(point))).collect();
            let stroke = Stroke::new(1.2, color.gamma_multiply((opacity * 3.0).min(1.0)));
            painter.add(egui::Shape::convex_polygon(
                points.clone(),
                color.gamma_multiply(opacity),
                Stroke::NONE,
            ));
            painter.add(egui::Shape::closed_line(points, stroke));
        };
        for (index, hit_box) in kind.hit_boxes.iter().enumerate() {
            let color = if part == KindPart::HitBox(index) { theme::GOLD } else { theme::RED };
            draw(hit_box.geometry(), hit_box.pose(Pose::default()), color, 0.3);
        }
        text(
            &painter,
            rect.right_bottom() - vec2(6.0, 4.0),
            Align2::RIGHT_BOTTOM,
            "facing right",
            11.0,
            theme::FAINT,
        );
        let Some((attack, tick)) = attack.zip(tick) else { return };
        let steps = if attack.shot.is_some() { 30 } else { attack.active_ticks.min(30) };
        for step in 0..=steps {
            draw(
                attack.geometry(),
                attack.course(Pose::default()).at(f64::from(step) / f64::from(steps)),
                theme::GOLD,
                0.05,
            );
        }
        let (_, color) = look_of(attack.phase(tick));
        draw(
            attack.geometry(),
            attack.pose(Pose::default(), attack.progress(tick.into())),
            color,
            0.55,
        );
    }

    /// Returns the tick on show.
    fn show_timeline(&mut self, ui: &mut Ui, attack: &Attack) -> u32 {
        let total = attack.total_ticks();
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::drag());
        if let Some(at) = response.interact_pointer_pos() {
            self.held_tick =
                Some(((at.x - rect.left()) / rect.width() * total as f32).ceil() as u32);
        }
        let looped = (ui.input(|it| it.time) * 30.0) as u32 % total + 1;
        let tick = self.held_tick.unwrap_or(looped).clamp(1, total);
        let width = rect.width() / total as f32;
        for each in 1..=total {
            let left = rect.left() + width * (each - 1) as f32;
            let cell =
                Rect::from_x_y_ranges(left..=left + width - f32::from(width > 3.0), rect.y_range());
            let (_, color) = look_of(attack.phase(each));
            ui.painter().rect_filled(
                cell,
                0,
                if each == tick { Color32::WHITE } else { color.gamma_multiply(0.7) },
            );
        }
        ui.horizontal(|ui| {
            if ui.button("⏴").on_hover_text("A tick back").clicked() {
                self.held_tick = Some(tick - 1);
            }
            if ui.button(if self.held_tick.is_some() { "Loop" } else { "Hold" }).clicked() {
                self.held_tick = self.held_tick.is_none().then_some(tick);
            }
            if ui.button("⏵").on_hover_text("A tick on").clicked() {
                self.held_tick = Some(tick + 1);
            }
            ui.label(faint(format!("tick {tick} of {total}: {}", look_of(attack.phase(tick)).0)));
        });
        tick
    }
}

fn look_of(phase: Phase) -> (&'static str, Color32) {
    match phase {
        Phase::Startup => ("start-up", Color32::from_rgb(0x6a, 0xa9, 0xf0)),
        Phase::Active => ("active", theme::GOLD),
        Phase::Recovery => ("recovery", theme::FAINT),
    }
}

/// Round a box with rounded corners, which every shape is.
fn outline(shape: Shape) -> impl Iterator<Item = DVec2> {
    let radius = shape.radius.max(0.015);
    (0..32).map(move |step| {
        let outward = heading((f64::from(step) + 0.5) * std::f64::consts::TAU / 32.0);
        shape.center + shape.half * outward.signum() + outward * radius
    })
}
