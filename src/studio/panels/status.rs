//! The editor's status line, and a first step for an empty level.

use egui::{Align, Align2, Context, Label, Layout};

use super::widgets::{faint, float, hints};
use super::{palette, theme, tools};
use crate::hex::Hex;
use crate::level::{Level, Mover};
use crate::project::Project;
use crate::sim::solver::Answer;
use crate::studio::board::Board;
use crate::studio::solving::{Solving, Verdict};
use crate::studio::workspace::{WindowRequest, Workspace};
use crate::trigger::names;

pub fn show(context: &Context, project: &Project, board: &Board) {
    egui::TopBottomPanel::bottom("status").exact_height(26.0).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let level = project.level();
            let whole = || format!("Cells: {}   Units: {}", level.cell_count(), level.units.len());
            ui.add(
                Label::new(
                    board
                        .pointed_cell()
                        .map_or_else(whole, |cell| describe(level, project.rules(), cell)),
                )
                .truncate(),
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(project.name()).truncate());
                if project.is_unsaved() {
                    ui.colored_label(theme::GOLD, "• unsaved");
                }
                ui.separator();
                let advice = match board.toolbox.carried {
                    Some(_) => "Click to put it down. R turns it, X mirrors it, Esc drops it.",
                    None => tools::how_to_use(board.toolbox.tool()),
                };
                ui.add(Label::new(faint(advice)).truncate());
            });
        });
    });
}

fn describe(level: &Level, rules: &crate::rules::Rules, cell: Hex) -> String {
    let sailing =
        level.cost(cell, Mover::Sail).map(|cost| format!(": sail {cost}")).unwrap_or_default();
    let ground = level.terrain_at(cell).map_or(format!("{}{sailing}", level.outside()), |it| {
        format!(
            "{}: {} ({})",
            it.name,
            palette::costs(it),
            palette::pace(it, rules).split(",\n").next().unwrap_or_default()
        )
    });
    let kinds = level
        .units
        .get(&cell)
        .map(|it| &it.kind)
        .into_iter()
        .chain(level.things.get(&cell).map(|it| &it.kind));
    kinds.map(|kind| format!("{kind} on ")).collect::<String>() + &format!("{ground}   cell {cell}")
}

/// Whether a level in steps can be solved.
pub fn show_solution(context: &Context, workspace: &mut Workspace, solving: &Solving) {
    let (words, color, tip) = match &solving.verdict {
        _ if workspace.project.level().cell_count() == 0 => return,
        Verdict::NotInSteps => return,
        Verdict::Searching { states } => (format!("solving… {states} states"), theme::FAINT, ""),
        Verdict::Found(Answer::Solved(solution)) => (
            format!("✔ solvable in {}", solution.turns),
            theme::GREEN,
            "No solution has fewer turns.",
        ),
        Verdict::Found(Answer::Impossible) => {
            ("✖ cannot be solved".into(), theme::RED, "Every order has been tried.")
        }
        Verdict::Found(Answer::Unknown(why)) => ("no solution found".into(), theme::GOLD, *why),
        Verdict::Unsearchable(why) => ("cannot be searched".into(), theme::FAINT, why.as_str()),
    };
    float(context, "solution", Align2::LEFT_TOP, 300.0, |ui| {
        theme::card().show(ui, |ui| {
            ui.horizontal(|ui| {
                let label = ui.colored_label(color, words);
                if !tip.is_empty() {
                    label.on_hover_text(names::capitalized(tip));
                }
                let path = workspace.project.path();
                if matches!(solving.verdict, Verdict::Found(Answer::Solved(_)))
                    && ui.button("Show me").clicked()
                    && let Some(game) = solving.solution_to_watch(path.clone())
                {
                    workspace.window_requests.push(WindowRequest::Watch(Box::new(game), path));
                }
            });
        });
    });
}

pub fn show_first_step(context: &Context, level: &Level) {
    if level.cell_count() == 0 {
        float(context, "first step", Align2::CENTER_BOTTOM, 600.0, |ui| {
            let steps =
                [("Drag", "to paint an island"), ("Ctrl+G", "generates one"), ("Tab", "plays it")];
            theme::card().show(ui, |ui| ui.label(hints(&steps)));
        });
    }
}
