//! The game's levels as a row of cards, each with its picture and where it leads.

use std::path::Path;

use egui::{Button, Context, Label, Rect, RichText, Sense, Ui, vec2};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::forms::text;
use super::widgets::{faint, small_button};
use super::{icons, theme};
use crate::editor::{LevelId, Severity};
use crate::host::window::now;
use crate::level::Level;
use crate::project::{GameVersion, ListedLevel, NewLevel, Project};
use crate::studio::dialog::Dialog;
use crate::studio::workspace::Workspace;
use crate::view::Minimap;

const PICTURE: Vec2 = Vec2::new(124.0, 64.0);
const CARD: egui::Vec2 = vec2(136.0, 132.0);
/// The least time between redrawings of a picture, or of the list, while a level is painted.
const REST_SECONDS: f64 = 0.3;

struct Thumbnail {
    level: Level,
    texture: egui::TextureHandle,
    drawn_at: f64,
}

#[derive(Default)]
pub struct LevelList {
    rows: Vec<ListedLevel>,
    /// The game that `rows` are of.
    listed: GameVersion,
    thumbnails: FxHashMap<LevelId, Thumbnail>,
    last_open: Option<LevelId>,
}

fn stem_of(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl LevelList {
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace) {
        let is_painting = context.input(|input| input.pointer.any_down());
        if !is_painting && !self.listed.holds(&workspace.project) {
            self.rows = workspace.project.level_list();
            self.listed = GameVersion::of(&workspace.project);
            self.thumbnails.retain(|id, _| self.rows.iter().any(|row| row.id == *id));
        }
        egui::TopBottomPanel::top("levels").resizable(false).show(context, |ui| {
            ui.add_space(4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| show_adding_buttons(ui, workspace));
                egui::ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        for index in 0..self.rows.len() {
                            self.show_card(ui, workspace, index);
                        }
                    });
                });
            });
            ui.add_space(4.0);
        });
    }

    fn show_card(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize) {
        let id = self.rows[index].id;
        let is_open = id == workspace.project.editor.open_id();
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::CLICK);
        if is_open && self.last_open.replace(id) != Some(id) {
            ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        let resting = if response.hovered() { theme::BUTTON } else { theme::SHELF };
        ui.painter().rect_filled(rect, 6, if is_open { theme::CHOSEN } else { resting });
        let picture = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(PICTURE.x, PICTURE.y));
        if let Some(texture) = self.thumbnail(ui, &workspace.project, id) {
            egui::Image::new((texture, picture.size())).corner_radius(4).paint_at(ui, picture);
        }

        let below =
            Rect::from_min_max(picture.left_bottom() + vec2(0.0, 3.0), rect.max - vec2(6.0, 0.0));
        let mut ui = ui.new_child(
            egui::UiBuilder::new()
                .id_salt(id)
                .max_rect(below)
                .layout(egui::Layout::top_down(egui::Align::Min)),
        );
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        ui.spacing_mut().interact_size.y = 18.0;
        show_name(&mut ui, workspace, id, is_open);
        show_links(&mut ui, &self.rows[index], index == 0);
        if is_open {
            ui.horizontal(|ui| show_arranging_buttons(ui, workspace, &self.rows, index));
        } else {
            show_state(&mut ui, workspace, id);
        }
        if response.clicked() {
            workspace.open_level(id);
        }
    }

    fn thumbnail(&mut self, ui: &Ui, project: &Project, id: LevelId) -> Option<egui::TextureId> {
        let (.., level) = project.editor.levels().find(|entry| entry.0 == id)?;
        let is_good =
            |own: &Thumbnail| own.level.is_clone_of(level) || now() < own.drawn_at + REST_SECONDS;
        if !self.thumbnails.get(&id).is_some_and(is_good) {
            let map = Minimap::of_level(level, project.rules(), PICTURE * ui.pixels_per_point());
            let texture = icons::texture_of(ui.ctx(), &map);
            self.thumbnails
                .insert(id, Thumbnail { level: level.clone(), texture, drawn_at: now() });
        }
        self.thumbnails.get(&id).map(|thumbnail| thumbnail.texture.id())
    }
}

fn show_adding_buttons(ui: &mut Ui, workspace: &mut Workspace) {
    let buttons = [
        ("+ next level", NewLevel::Sequel, "An empty level, which winning this one leads to"),
        (
            "+ room",
            NewLevel::Room,
            "An empty level that nothing leads to yet. A trigger can travel there.",
        ),
        ("Copy", NewLevel::Copy, "A copy of this level, to be played after it"),
    ];
    for (title, what, tip) in buttons {
        if ui.add(Button::new(title).min_size(vec2(92.0, 24.0))).on_hover_text(tip).clicked() {
            workspace.change_project(|project| project.add_level(what));
        }
    }
    if ui.add(Button::new(faint("Close")).frame(false).min_size(vec2(92.0, 24.0))).clicked() {
        workspace.shown.level_list = false;
    }
}

fn show_name(ui: &mut Ui, workspace: &mut Workspace, id: LevelId, is_open: bool) {
    let mut name = stem_of(workspace.project.name_of(id));
    if !is_open {
        ui.add(Label::new(RichText::new(name).strong()).truncate());
    } else if text(ui, "name", &mut name, PICTURE.x - 8.0, "") {
        workspace.change_project(|project| project.rename_level(id, &name));
    }
}

fn show_links(ui: &mut Ui, row: &ListedLevel, is_first: bool) {
    let mut links = Vec::new();
    links.extend(row.next.iter().map(|next| format!("then {}", stem_of(next))));
    if !row.doors.is_empty() {
        let doors: Vec<String> = row.doors.iter().map(|door| stem_of(door)).collect();
        links.push(format!("to {}", doors.join(", ")));
    }
    let links = if links.is_empty() { "the end".to_owned() } else { links.join("; ") };
    let words = match (is_first, row.is_reached) {
        (true, _) => faint(format!("first, {links}")),
        (false, true) => faint(links),
        (false, false) => RichText::new("nothing leads here").color(theme::GOLD),
    };
    ui.add(Label::new(words.small()).truncate());
}

fn show_state(ui: &mut Ui, workspace: &Workspace, id: LevelId) {
    let path = workspace.project.path_of(workspace.project.name_of(id));
    let problems = workspace.check.problems.iter();
    let faults =
        problems.filter(|it| it.level == path && it.problem.severity != Severity::Hint).count();
    ui.horizontal(|ui| {
        if faults > 0 {
            ui.label(RichText::new(format!("{faults} to mend ")).small().color(theme::RED));
        }
        if workspace.project.is_level_unsaved(id) {
            ui.label(RichText::new("• unsaved").small().color(theme::GOLD));
        }
    });
}

fn show_arranging_buttons(
    ui: &mut Ui,
    workspace: &mut Workspace,
    rows: &[ListedLevel],
    index: usize,
) {
    let id = rows[index].id;
    let project = &workspace.project;
    let earlier = rows[..index].iter().rev().find(|row| project.sequel_of(row.id) == Some(id));
    let has_sequel = project.sequel_of(id).is_some();
    if let Some(earlier) = earlier
        && small_button(ui, "⏴", "Play it sooner")
    {
        workspace.change_project(|project| project.move_later(earlier.id));
    }
    if has_sequel && small_button(ui, "⏵", "Play it later") {
        workspace.change_project(|project| project.move_later(id));
    }
    if index > 0 && small_button(ui, "⏮", "Start the game here") {
        workspace.change_project(|project| project.make_first(id));
    }
    if rows.len() > 1 && small_button(ui, "🗑", "Delete this level") {
        workspace.dialog = Some(Dialog::DeleteLevel(id));
    }
}
