//! Notices over the map, and banners that stay for as long as their cause does.

use egui::{Align2, Color32, Context, Frame, Sense, Ui};

use super::theme;
use super::widgets::{faint, float, main_button};
use crate::project::OnDisk;
use crate::studio::actions::Action;
use crate::studio::dialog::Dialog;
use crate::studio::notices::{Notices, Tone};
use crate::studio::workspace::Workspace;

const QUESTION: Color32 = Color32::from_rgb(0x4a, 0x3d, 0x1c);
const FAULT: Color32 = Color32::from_rgb(0x6b, 0x20, 0x24);

pub fn show_notices(context: &Context, notices: &mut Notices) {
    if notices.0.is_empty() {
        return;
    }
    float(context, "notices", Align2::RIGHT_TOP, 380.0, |ui| {
        ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
            notices.0.retain(|notice| {
                let fill = match notice.tone {
                    Tone::Info => theme::PANEL,
                    Tone::Warning => QUESTION,
                    Tone::Error => FAULT,
                };
                let card = theme::card().fill(fill).show(ui, |ui| {
                    ui.add(egui::Label::new(&notice.text).halign(egui::Align::Min));
                    if notice.tone == Tone::Error {
                        ui.label(faint("Click or Esc to close").small());
                    }
                });
                !card.response.interact(Sense::CLICK).clicked()
            });
        });
    });
}

pub fn show_banners(context: &Context, workspace: &mut Workspace) {
    if let Some(name) = workspace.autosave.on_offer() {
        banner(context, "rescued", QUESTION, &format!("Unsaved work on {name} was kept."), |ui| {
            if ui.add(main_button("Recover it")).clicked() {
                workspace.actions.push(Action::Recover);
            }
            if ui.button("Discard it…").clicked() {
                workspace.dialog = Some(Dialog::DiscardAutosave);
            }
        });
    }
    if let Some(fault) = &workspace.autosave.fault {
        banner(context, "autosave", FAULT, fault, |_| {});
    }
    let project = &mut workspace.project;
    let level_id = project.editor.open_id();
    let level_name = project.name();
    let rules_name = project.rules_name();
    let level_file = project.level_file().cloned().unwrap_or_default();
    let rules_file = project.rules_file.tracked.clone();
    for (id, file, name) in
        [("level gone", &level_file, &level_name), ("rules gone", &rules_file, &rules_name)]
    {
        if file.on_disk == OnDisk::Gone {
            banner(
                context,
                id,
                FAULT,
                &format!("{name} is no longer there. Saving brings it back."),
                |_| {},
            );
        }
    }
    if let Some(fault) = &level_file.fault {
        banner(
            context,
            "broken level",
            FAULT,
            &format!("{fault}\nThe last good level stays open."),
            |_| {},
        );
    }
    if let Some(fault) = &rules_file.fault {
        banner(
            context,
            "broken rules",
            FAULT,
            &format!("{fault}\nThe last good rules stay in force."),
            |_| {},
        );
    }
    if level_file.on_disk == OnDisk::Changed {
        let text = format!("{level_name} has changed both here and in another program.");
        banner(context, "changed level", QUESTION, &text, |ui| {
            if ui.button("Take the file's").on_hover_text("Ctrl+Z undoes it").clicked() {
                project.reload_level(level_id);
            }
            if ui.button("Keep mine").clicked() {
                project.keep_own_level(level_id);
            }
        });
    }
    if rules_file.on_disk == OnDisk::Changed {
        let text = format!("{rules_name} has changed both here and in another program.");
        banner(context, "changed rules", QUESTION, &text, |ui| {
            if ui.button("Take the file's").on_hover_text("Ctrl+Z undoes it").clicked() {
                project.reload_rules();
            }
            if ui.button("Save mine…").clicked() {
                workspace.actions.push(Action::Save);
            }
        });
    }
}

fn banner(
    context: &Context,
    id: &'static str,
    fill: Color32,
    text: &str,
    buttons: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(10, 6));
    egui::TopBottomPanel::top(id).frame(frame).show(context, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(text);
            buttons(ui);
        });
    });
}
