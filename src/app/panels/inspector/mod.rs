//! The rules inspector: each kind with its attacks and hit boxes, changed while the game runs.

mod forms;
mod stage;

use egui::{Context, Ui, vec2};

use super::theme;
use super::widgets::{faint, form, main_button, tile};
use crate::app::session::Session;
use crate::formats::file;
use crate::rules::{Attack, HitBox, Kind, RulesData};
use crate::view::Icons;

/// What of a kind the form shows.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Kind,
    Attack(usize),
    HitBox(usize),
}

#[derive(Default)]
pub struct Inspector {
    kind: usize,
    part: Part,
    stage: stage::Stage,
}

impl Inspector {
    pub fn show(&mut self, context: &Context, session: &mut Session, icons: &Icons) {
        egui::SidePanel::right("inspector").exact_width(330.0).resizable(false).show(
            context,
            |ui| {
                show_file(ui, session);
                let before = session.rules.draft.clone();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.set_width(304.0);
                    self.show_kinds(ui, &mut session.rules.draft, icons);
                    self.show_kind(ui, &mut session.rules.draft, icons);
                });
                if session.rules.draft != before {
                    session.rules.try_draft();
                }
            },
        );
    }

    fn show_kinds(&mut self, ui: &mut Ui, rules: &mut RulesData, icons: &Icons) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (index, kind) in rules.kinds.iter().enumerate() {
                let response = tile(ui, vec2(38.0, 38.0), index == self.kind, theme::PANEL);
                icons.portrait(ui.painter(), response.rect, kind);
                if response.on_hover_text(&kind.name).clicked() {
                    (self.kind, self.part) = (index, Part::Kind);
                }
            }
            self.kind = self.kind.min(rules.kinds.len() - 1);
            if ui.button("+ kind").on_hover_text("Add a copy of this kind").clicked() {
                let mut kind = rules.kinds[self.kind].clone();
                kind.name = free_name("new kind", &rules.kinds, |it| &it.name);
                (self.kind, self.part) = (rules.kinds.len(), Part::Kind);
                rules.kinds.push(kind);
            }
        });
    }

    fn show_kind(&mut self, ui: &mut Ui, rules: &mut RulesData, icons: &Icons) {
        let can_remove_kind = rules.kinds.len() > 1 && !rules.kinds[self.kind].is_hero();
        let (kind, layers) = (&mut rules.kinds[self.kind], &rules.layers);
        self.show_parts(ui, kind, layers);
        self.stage.show(ui, kind, self.part, icons);
        ui.push_id((self.kind, stage::key_of(self.part)), |ui| {
            form(ui, "part", |ui| match self.part {
                Part::Attack(index) if index < kind.attacks.len() => {
                    forms::attack(ui, &mut kind.attacks[index], layers)
                }
                Part::HitBox(index) if index < kind.hit_boxes.len() => {
                    forms::hit_box(ui, &mut kind.hit_boxes[index], layers)
                }
                _ => {
                    self.part = Part::Kind;
                    forms::kind(ui, kind);
                }
            });
        });
        let name = ["this kind", "this attack", "this hit box"][stage::key_of(self.part).0];
        let button = egui::Button::new(format!("Remove {name}"));
        if ui.add_enabled(self.part != Part::Kind || can_remove_kind, button).clicked() {
            match std::mem::take(&mut self.part) {
                Part::Attack(index) => drop(kind.attacks.remove(index)),
                Part::HitBox(index) => drop(kind.hit_boxes.remove(index)),
                Part::Kind => drop(rules.kinds.remove(self.kind)),
            }
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, kind: &mut Kind, layers: &[String]) {
        ui.selectable_value(&mut self.part, Part::Kind, egui::RichText::new(&kind.name).heading());
        if self.tabs(ui, "Attacks", kind.attacks.iter().map(|it| &it.name), Part::Attack) {
            let like = kind.attacks.last().cloned().unwrap_or_else(|| forms::new_attack(layers));
            let name = free_name("attack", &kind.attacks, |it| &it.name);
            kind.attacks.push(Attack { name, ..like });
        }
        if self.tabs(ui, "Hit boxes", kind.hit_boxes.iter().map(|it| &it.name), Part::HitBox) {
            let like =
                kind.hit_boxes.first().cloned().unwrap_or_else(|| forms::new_hit_box(layers));
            let name = free_name("box", &kind.hit_boxes, |it| &it.name);
            kind.hit_boxes.push(HitBox { name, ..like });
        }
    }

    /// Returns whether one more is wanted.
    fn tabs<'a>(
        &mut self,
        ui: &mut Ui,
        title: &str,
        names: impl ExactSizeIterator<Item = &'a String>,
        part: fn(usize) -> Part,
    ) -> bool {
        let count = names.len();
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label(faint(title));
            for (index, name) in names.enumerate() {
                if ui.add(egui::Button::new(name).selected(self.part == part(index))).clicked() {
                    self.part = part(index);
                }
            }
            ui.button("+").on_hover_text("Add one").clicked()
        });
        if row.inner {
            self.part = part(count);
        }
        row.inner
    }
}

fn show_file(ui: &mut Ui, session: &mut Session) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let is_unsaved = session.rules.is_unsaved();
        let save = if is_unsaved { main_button("Save") } else { egui::Button::new("Save") };
        if ui.add(save).on_hover_text("Write the rules file, keeping its comments").clicked() {
            session.save_rules(None);
        }
        if ui
            .add_enabled(
                is_unsaved || session.rules.draft_fault.is_some(),
                egui::Button::new("Revert"),
            )
            .clicked()
        {
            session.rules.revert();
        }
        session.shown.inspector = !ui.button("Close").clicked();
        let name = session.rules.path.as_deref().map_or("built-in rules".into(), file::name_of);
        ui.add(egui::Label::new(faint(name)).truncate());
    });
    // In a scope of its own, so that its coming and going does not renumber the fields below.
    ui.scope(|ui| {
        if let Some(fault) = &session.rules.draft_fault {
            ui.colored_label(theme::RED, format!("Not in force: {fault}"));
        }
    });
    ui.separator();
}

fn free_name<T>(stem: &str, items: &[T], name_of: impl Fn(&T) -> &String) -> String {
    let mut names = (items.len() + 1..).map(|number| format!("{stem} {number}"));
    names
        .find(|name| !items.iter().any(|it| name_of(it).eq_ignore_ascii_case(name)))
        .unwrap_or_default()
}
