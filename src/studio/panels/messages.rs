//! Notices over the map, and banners that stay for as long as their cause does.

use egui::{Align2, Color32, Context, Frame, Sense, Ui};

use super::theme;
use super::widgets::{faint, float, main_button};
use crate::project::OnDisk;
use crate::studio::actions::Action;
use crate::studio::desk::Desk;
use crate::studio::dialog::Dialog;
use crate::studio::notices::{Notices, Tone};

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

pub fn show_banners(context: &Context, desk: &mut Desk) {
    if let Some(name) = desk.autosave.on_offer() {
        banner(context, "rescued", QUESTION, &format!("Unsaved work on {name} was kept."), |ui| {
            if ui.add(main_button("Recover it")).clicked() {
                desk.actions.push(Action::Recover);
            }
            if ui.button("Discard it…").clicked() {
                desk.dialog = Some(Dialog::DiscardAutosave);
            }
        });
    }
    let project = &mut desk.project;
    let gone = [(&project.level_file, project.name()), (&project.rules_file, project.rules_name())];
    let gone = gone.into_iter().filter(|(file, _)| file.on_disk == OnDisk::Gone);
    let faults = [
        ("autosave", desk.autosave.fault.clone()),
        (
            "gone",
            gone.map(|(_, name)| format!("{name} is no longer there. Saving brings it back."))
                .next(),
        ),
        (
            "broken level",
            project
                .level_file
                .fault
                .as_ref()
                .map(|it| format!("{it}\nThe last good level stays open.")),
        ),
        (
            "broken rules",
            project
                .rules_file
                .fault
                .as_ref()
                .map(|it| format!("{it}\nThe last good rules stay in force.")),
        ),
    ];
    for (id, text) in faults {
        if let Some(text) = text {
            banner(context, id, FAULT, &text, |_| {});
        }
    }
    if project.level_file.on_disk == OnDisk::Changed {
        let text = format!("{} has changed both here and in another program.", project.name());
        banner(context, "changed level", QUESTION, &text, |ui| {
            if ui.button("Take the file's").on_hover_text("Ctrl+Z undoes it").clicked() {
                project.reload_level();
            }
            if ui.button("Keep mine").clicked() {
                project.keep_own_level();
            }
        });
    }
    if project.rules_file.on_disk == OnDisk::Changed {
        let text =
            format!("{} has changed both here and in another program.", project.rules_name());
        banner(context, "changed rules", QUESTION, &text, |ui| {
            if ui.button("Take the file's").on_hover_text("Ctrl+Z undoes it").clicked() {
                project.reload_rules();
            }
            if ui.button("Save mine…").clicked() {
                desk.actions.push(Action::Save);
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
