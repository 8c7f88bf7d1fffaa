//! The list of what `check` has found in the whole game.

use std::path::PathBuf;

use egui::{Color32, RichText, Ui, vec2};

use super::theme;
use super::widgets::faint;
use crate::editor::{Problem, Severity, Subject};
use crate::formats::file;
use crate::project::GameProblem;
use crate::studio::workspace::Workspace;

const MOST_LISTED: usize = 50;

pub fn color_of(problem: &Problem) -> Color32 {
    if problem.severity == Severity::Hint { theme::GOLD } else { theme::RED }
}

/// Returns the level of a problem that was clicked, and what in it the problem is about.
pub fn show(ui: &mut Ui, workspace: &Workspace) -> Option<(PathBuf, Subject)> {
    let problems = &workspace.check.problems;
    let open = workspace.project.path();
    let mut picked = None;
    egui::ScrollArea::vertical().show(ui, |ui| {
        if problems.is_empty() {
            ui.colored_label(theme::GREEN, "✔ None: ready to play");
        }
        for GameProblem { level, problem } in problems.iter().take(MOST_LISTED) {
            let whose =
                if *level == open { String::new() } else { format!("{}: ", file::name_of(level)) };
            let sort = if problem.severity == Severity::Hint { "Hint: " } else { "" };
            let words = RichText::new(format!("{whose}{sort}{problem}"))
                .size(13.0)
                .color(color_of(problem));
            let button = egui::Button::new(words).wrap().min_size(vec2(ui.available_width(), 0.0));
            if ui.add(button).on_hover_text("Go to where it can be mended").clicked() {
                picked = Some((level.clone(), problem.subject));
            }
        }
        if problems.len() > MOST_LISTED {
            ui.label(faint(format!("and {} more", problems.len() - MOST_LISTED)));
        }
    });
    picked
}
