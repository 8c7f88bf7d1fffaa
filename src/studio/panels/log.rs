//! In a play-test, which triggers have fired, and what stopped those that did not.

use std::collections::VecDeque;

use egui::{Align2, Context, Label, RichText};

use super::theme;
use super::widgets::{faint, float};
use crate::sim::TICKS_PER_SECOND;
use crate::studio::play_test::LogLine;

/// How many lines show while it is folded.
const LATEST: usize = 2;

#[derive(Default)]
pub struct Log {
    is_unfolded: bool,
}

impl Log {
    pub fn show(&mut self, context: &Context, lines: &VecDeque<LogLine>) {
        if lines.is_empty() {
            return;
        }
        float(context, "log", Align2::RIGHT_CENTER, 230.0, |ui| {
            theme::card().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.set_width(208.0);
                let title =
                    RichText::new(if self.is_unfolded { "⏷ Triggers" } else { "⏵ Triggers" })
                        .small()
                        .color(theme::GOLD);
                self.is_unfolded ^= ui.add(egui::Button::new(title).frame(false)).clicked();
                let area =
                    egui::ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0);
                area.show(ui, |ui| {
                    for line in
                        lines.iter().rev().take(if self.is_unfolded { usize::MAX } else { LATEST })
                    {
                        let times = if line.times > 1 {
                            format!(" ×{}", line.times)
                        } else {
                            String::new()
                        };
                        let (mark, color) = if line.failed.is_some() {
                            ("✖", theme::RED)
                        } else {
                            ("✔", theme::GREEN)
                        };
                        let words = format!(
                            "{mark} {}s  {}{times}",
                            line.tick / TICKS_PER_SECOND,
                            line.trigger
                        );
                        ui.add(Label::new(RichText::new(words).small().color(color)).truncate());
                        if let Some(failed) = &line.failed {
                            drop(ui.label(faint(format!("     not so: {failed}")).small()))
                        }
                    }
                });
            });
        });
    }
}
