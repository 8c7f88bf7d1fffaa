//! The game's hexagons and sprites, for the panels.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Context, Id, Painter, Rect, Shape, Stroke, TextureHandle, TextureOptions,
    pos2, vec2,
};
use glam::Vec2;
use tiny_skia::Pixmap;

use crate::art::{self, Canvas, Sprite};
use crate::level::{Decoration, Terrain, TerrainId};
use crate::media::{Bitmap, Library};
use crate::rules::{KindId, Look, Rules};
use crate::view::Minimap;

/// A sprite is baked this many points across, or three times that for a large box.
const POINTS: f32 = 48.0;

pub fn hexagon(painter: &Painter, rect: Rect, is_solid: bool, color: Color32) {
    let corners = crate::hex::CORNERS
        .map(|it| rect.center() + vec2(it.x as f32, it.y as f32) * rect.width() * 0.48);
    let (fill, stroke) = if is_solid {
        (color, Stroke::NONE)
    } else {
        (Color32::TRANSPARENT, Stroke::new(1.3, color))
    };
    painter.add(Shape::convex_polygon(corners.into(), fill, stroke));
}

pub fn swatch(painter: &Painter, rect: Rect, id: TerrainId, terrain: &Terrain) {
    let library = library(painter.ctx());
    if let Some(frame) =
        library.terrains.get(id.slot() + 1).and_then(|it| it.first()?.frames.first())
    {
        bitmap(painter, rect.shrink(1.0), &frame.bitmap);
        return;
    }
    hexagon(painter, rect, true, color_of(terrain.color));
    if terrain.decoration != Decoration::None {
        sprite(painter, Sprite::Scenery(terrain.decoration, 0), rect, [255; 3]);
    }
}

pub fn portrait(painter: &Painter, rect: Rect, rules: &Rules, kind: KindId) {
    let (look, color @ [red, green, blue]) = match kind {
        KindId::Unit(index) => (rules.kinds()[index].look, rules.kinds()[index].color.0),
        KindId::Thing(index) => art::thing_look(rules.things().get(index)),
    };
    hexagon(painter, rect, true, color_of([red / 3 + 20, green / 3 + 24, blue / 3 + 36]));
    if let Some(own) = rules
        .data()
        .sprite_of(kind)
        .and_then(|it| library(painter.ctx()).reel(it)?.portrait().cloned())
    {
        bitmap(painter, rect.shrink(rect.width() * 0.14), &own);
        return;
    }
    figure(
        painter,
        rect.expand(if look.is_creature() { 0.0 } else { rect.width() * 0.1 }),
        look,
        color,
    );
}

pub fn figure(painter: &Painter, rect: Rect, look: Look, color: [u8; 3]) {
    let rect = rect.translate(egui::Vec2::DOWN * rect.height() * 0.06);
    for (layer, tint) in art::layers(look, color) {
        sprite(painter, layer, rect, tint);
    }
}

pub fn set_library(context: &Context, library: &Arc<Library>) {
    context.data_mut(|data| {
        let old = std::mem::replace(
            data.get_temp_mut_or_default::<Arc<Library>>(Id::NULL),
            library.clone(),
        );
        if !Arc::ptr_eq(&old, library) {
            data.remove_by_type::<(Arc<Bitmap>, TextureHandle)>();
        }
    });
}

pub fn library(context: &Context) -> Arc<Library> {
    context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// A designer's picture, as large as fits in a box. Returns where that is.
pub fn bitmap(painter: &Painter, room: Rect, bitmap: &Arc<Bitmap>) -> Rect {
    part_of_bitmap(painter, room, bitmap, [0, 0, bitmap.width, bitmap.height])
}

/// The same for the part `[x, y, width, height]` of one.
pub fn part_of_bitmap(painter: &Painter, room: Rect, bitmap: &Arc<Bitmap>, part: [u32; 4]) -> Rect {
    let context = painter.ctx();
    let [left, top, width, height] = part.map(|pixels| pixels as f32);
    let size = vec2(width, height);
    let whole = vec2(bitmap.width as f32, bitmap.height as f32);
    let share = Rect::from_min_size((vec2(left, top) / whole).to_pos2(), size / whole);
    let scale = (room.size() / size).min_elem();
    let rect = Rect::from_center_size(room.center(), size * scale);
    let bitmap = bitmap.shrunk_for(scale.into());
    let id = Id::new(Arc::as_ptr(bitmap));
    // The picture is kept too, so that its address cannot become another's.
    let kept: (Arc<Bitmap>, TextureHandle) =
        context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
            let image = ColorImage::from_rgba_premultiplied(
                [bitmap.width, bitmap.height].map(|it| it as usize),
                bitmap.pixels.as_flattened(),
            );
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            (bitmap.clone(), context.load_texture("picture", image, options))
        });
    painter.image(kept.1.id(), rect, share, Color32::WHITE);
    context.data_mut(|data| data.insert_temp(id, kept));
    rect
}

pub fn texture_of(context: &Context, minimap: &Minimap) -> TextureHandle {
    let image = ColorImage::from_rgba_premultiplied(minimap.size(), minimap.pixels.as_flattened());
    context.load_texture("minimap", image, TextureOptions::LINEAR)
}

pub fn color_of([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn sprite(painter: &Painter, sprite: Sprite, rect: Rect, tint: [u8; 3]) {
    let context = painter.ctx();
    let points = if rect.width() > 1.25 * POINTS { 3.0 * POINTS } else { POINTS };
    let side = (points * context.pixels_per_point().ceil()) as u32;
    let id = Id::new((sprite, side));
    let Some(texture) =
        context.data(|data| data.get_temp(id)).or_else(|| bake(context, sprite, side))
    else {
        return;
    };
    painter.image(
        TextureHandle::id(&texture),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        color_of(tint),
    );
    context.data_mut(|data| data.insert_temp(id, texture));
}

fn bake(context: &Context, sprite: Sprite, side: u32) -> Option<TextureHandle> {
    let mut pixmap = Pixmap::new(side, side)?;
    let half = side as f32 / 2.0;
    sprite.draw(&mut Canvas::new(&mut pixmap, Vec2::splat(half), half / art::EXTENT));
    let image = ColorImage::from_rgba_premultiplied([side as usize; 2], pixmap.data());
    Some(context.load_texture("icon", image, TextureOptions::LINEAR))
}
