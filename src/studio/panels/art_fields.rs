//! Where files can be dropped, and the fields that show which have been.

use egui::{Button, Context, Id, Rect, Ui};

use super::forms::text;
use super::widgets::{choice, faint, field, number, small_button};
use crate::rules::{Look, OwnSprite};
use crate::schema::{Key, Table};
use crate::studio::dialog::{ArtSlot, FileTask, IconOf};
use crate::studio::workspace::Workspace;

/// That of a sprite on a unit with the usual hit box, in cell radii.
const USUAL_SPRITE_SIZE: f64 = 1.6;

fn zones() -> Id {
    Id::new("drop zones")
}

pub fn clear_zones(context: &Context) {
    context.data_mut(|data| data.remove::<Vec<(Rect, ArtSlot)>>(zones()));
}

/// For this frame, a file that is dropped on the box goes to `slot`.
pub fn offer(ui: &Ui, rect: Rect, slot: ArtSlot) {
    let zone = (rect.intersect(ui.clip_rect()), slot);
    ui.data_mut(|data| data.get_temp_mut_or_default::<Vec<(Rect, ArtSlot)>>(zones()).push(zone));
}

/// The smallest zone that holds the point.
pub fn slot_at(context: &Context, at: glam::Vec2) -> ArtSlot {
    let all: Vec<(Rect, ArtSlot)> = context.data(|data| data.get_temp(zones())).unwrap_or_default();
    let under = all.into_iter().filter(|(rect, _)| rect.contains(egui::pos2(at.x, at.y)));
    under.min_by(|a, b| a.0.area().total_cmp(&b.0.area())).map_or(ArtSlot::Map, |(_, slot)| slot)
}

/// A button that picks a file, or shows the one that is there. Returns whether that is to be taken away.
pub fn file(ui: &mut Ui, workspace: &mut Workspace, name: &str, slot: ArtSlot) -> bool {
    let shown =
        crate::view::text::cut_to(name.rsplit(['/', '\\']).next().unwrap_or_default(), 13.0, 130.0);
    let button = ui.add(Button::new(if name.is_empty() { "Pick or drop…" } else { &shown }));
    offer(ui, button.rect.expand(3.0), slot);
    if button.on_hover_text(if name.is_empty() { "Your own file" } else { name }).clicked() {
        workspace.ask(FileTask::Art(slot));
    }
    !name.is_empty() && small_button(ui, "✖", "Go back to the built-in one")
}

/// The same for a key that holds just a file's name.
pub fn file_name(ui: &mut Ui, workspace: &mut Workspace, name: &mut String, slot: ArtSlot) {
    if file(ui, workspace, name, slot) {
        name.clear();
    }
}

/// One of the built-in looks, or a picture.
pub fn icon(ui: &mut Ui, workspace: &mut Workspace, name: &mut String, whose: IconOf) {
    let mut options = vec![String::new()];
    options.extend(Look::ALL.iter().map(|&look| <&str>::from(look).to_owned()));
    if !options.contains(name) {
        file_name(ui, workspace, name, ArtSlot::Icon(whose));
        return;
    }
    ui.spacing_mut().combo_width = 70.0;
    choice(
        ui,
        "icon",
        name,
        &options,
        |name| if name.is_empty() { "none".to_owned() } else { name },
    );
    file(ui, workspace, "", ArtSlot::Icon(whose));
}

pub fn sprite(ui: &mut Ui, workspace: &mut Workspace, own: &mut Option<OwnSprite>, slot: ArtSlot) {
    field(ui, "Sprite", "A picture, a grid of frames, or Aseprite's JSON.", |ui| {
        let name = own.as_ref().map_or("", |it| &it.file);
        let is_taken_away = file(ui, workspace, name, slot);
        own.take_if(|_| is_taken_away);
    });
    let Some(sprite) = own else { return };
    field(ui, "Its size", "Its longer side, in cell radii.", |ui| {
        let mut size = sprite.size.unwrap_or(USUAL_SPRITE_SIZE);
        let (least, most) =
            Key::find(OwnSprite::KEYS, "size").and_then(|key| key.range).unwrap_or_default();
        number(ui, &mut size, least..=most, 0.01);
        if size != sprite.size.unwrap_or(USUAL_SPRITE_SIZE) {
            sprite.size = Some(size);
        }
        ui.checkbox(&mut sprite.turns, "turns with it");
    });
    if sprite.file.to_lowercase().ends_with(".json") {
        return;
    }
    field(
        ui,
        "Frames",
        "Cuts the picture into a grid. Four columns are down, up, left and right.",
        |ui| {
            let mut is_grid = sprite.frame_size.is_some();
            if ui.checkbox(&mut is_grid, "").changed() {
                sprite.frame_size = is_grid.then_some([16, 16]);
            }
            if let Some(size) = &mut sprite.frame_size {
                for side in size.iter_mut() {
                    number(ui, side, 1..=8192, 0.2);
                }
                ui.label(faint("pixels"));
            }
        },
    );
    for tag in ["idle", "walk", "attack", "hurt", "die"]
        .into_iter()
        .filter(|_| sprite.frame_size.is_some())
    {
        field(ui, &format!("  {tag}"), "Its frames, from 0 in reading order.", |ui| {
            let frames = sprite.tags.get(tag).into_iter().flatten().map(u32::to_string);
            let mut typed = Vec::from_iter(frames).join(" ");
            if text(ui, tag, &mut typed, 130.0, "as usual") {
                let frames =
                    typed.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
                sprite.tags.insert(tag.to_owned(), frames.collect());
                sprite.tags.retain(|_, frames| !frames.is_empty());
            }
        });
    }
}
