//! Notices over the map, and banners that wait for a choice.

use egui::{Align2, Color32, Context, Frame, Sense, Ui};

use super::theme;
use super::widgets::{faint, float, main_button};
use crate::app::files::Next;
use crate::app::notices::Tone;
use crate::app::session::Session;
use crate::formats::file;

const QUESTION: Color32 = Color32::from_rgb(0x4a, 0x3d, 0x1c);
const FAULT: Color32 = Color32::from_rgb(0x6b, 0x20, 0x24);

pub fn show_notices(context: &Context, session: &mut Session) {
    let notices = &mut session.notices.0;
    if notices.is_empty() {
        return;
    }
    let has_error = notices.iter().any(|notice| notice.tone == Tone::Error);
    float(context, "notices", Align2::RIGHT_TOP, has_error, 380.0, |ui| {
        ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
            notices.retain(|notice| {
                let fill = [theme::PANEL, QUESTION, FAULT][notice.tone as usize];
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

pub fn show_banners(context: &Context, session: &mut Session) {
    if let Some(rescued) = &session.rescued {
        let name = rescued.path.as_deref().map_or("an untitled level".into(), file::name_of);
        banner(context, "rescued", QUESTION, &format!("Unsaved work on {name} was kept."), |ui| {
            if ui.add(main_button("Recover (Ctrl+R)")).clicked() {
                session.request(Next::Recover);
            }
            if ui.button("Discard it").clicked() {
                session.rescued = None;
            }
        });
    }
    if let Some(path) = session.document.path.clone().filter(|_| session.has_changed_on_disk) {
        let text = format!("Another program has changed {}.", session.document.name());
        banner(context, "changed", QUESTION, &text, |ui| {
            if ui.add(main_button("Reload it")).clicked() {
                session.request(Next::Open(path));
            }
            if ui.button("Keep mine").clicked() {
                session.document.overrule_disk();
            }
        });
    }
    if let Some(fault) = &session.rules.fault {
        banner(
            context,
            "broken rules",
            FAULT,
            &format!("{fault}\nThe last good rules stay in force."),
            |_| {},
        );
    }
    if session.rules.has_conflict {
        banner(
            context,
            "conflict",
            QUESTION,
            "The rules have changed both in their file and in the inspector.",
            |ui| {
                if ui.button("Take the file's").clicked() {
                    session.rules.reload();
                }
                if ui.button("Save mine…").clicked() {
                    session.save_rules(None);
                }
            },
        );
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
