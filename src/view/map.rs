//! The sea, the cells and their scenery.

use glam::{DVec2, Vec2, Vec4};
use hecs::{Entity, World};
use macroquad::texture::Texture2D;

use super::camera::Camera;
use super::cells::{CellEntities, CellLook, OVERHANG};
use super::colors::{CellColor, LAND};
use super::fog::Veil;
use super::gpu::{Brush, vertex};
use super::label::Lettering;
use super::minimap::Minimap;
use super::ocean::{Ocean, OceanTile};
use super::painter::Painter;
use super::palette::{GOLD, WHITE, fade, opaque};
use super::patches::Patches;
use super::rect::Rect;
use super::sheets::Sheets;
use super::sight::Sight;
use super::{relief, tiles};
use crate::art::{self, Sprite};
use crate::hex::{CORNERS, Direction, Hex};
use crate::level::Level;
use crate::logic::TeamId;
use crate::rules::Rules;
use crate::sorting::Sorting;
use crate::wilds::{Chart, plots_around};

#[derive(Clone, Copy)]
pub(crate) struct MapStyle {
    pub blend: bool,
    pub grid: bool,
}

#[derive(Default)]
pub(crate) struct Map {
    /// Cell entities and ocean tile entities.
    world: World,
    cells: CellEntities,
    ocean: Ocean,
    sheets: Sheets,
    relief: Patches,
    tiles: Patches,
    /// The endless islands in view.
    pub chart: Chart,
    pub veil: Veil,
    minimap: Option<DrawnMinimap>,
}

struct DrawnMinimap {
    texture: Texture2D,
    camera: Camera,
    drawn_at_seconds: f64,
    team: TeamId,
}

/// Further out than this many plots from the middle of the view, the sea is shown empty.
const MOST_PLOTS: f64 = 14.0;
const NEW_PLOTS_PER_FRAME: usize = 24;

impl Map {
    /// The level with the endless islands that are in view, if it has them.
    pub fn charted(&mut self, level: &Level, rules: &Rules, camera: &Camera) -> Level {
        if level.settings.islands.is_none() {
            self.chart = Chart::default();
            return level.clone();
        }
        let reach = (camera.size.length() / 2.0 / camera.zoom() / 48.0).ceil().min(MOST_PLOTS);
        let middle = Hex::at(camera.center);
        let mut plots = Vec::from_iter(plots_around(middle, reach as i32));
        plots.sort_on(|plot| plot.distance(crate::level::locate(middle).0));
        self.chart.cover(level, rules, &plots, NEW_PLOTS_PER_FRAME);
        self.chart.level.clone()
    }

    pub fn draw(&mut self, painter: &mut Painter, level: &Level, player: DVec2, style: MapStyle) {
        let camera = painter.camera;
        self.ocean.follow(&mut self.world, player, &camera);
        painter.gpu.set_ground_style(
            f32::from(style.blend),
            0.17 * f32::from(style.grid),
            !level.settings.is_void,
        );
        if camera.is_far() {
            self.cells.clear(&mut self.world);
            self.draw_ocean(painter, level);
            self.sheets.draw(painter, level);
        } else {
            self.cells.sync(&mut self.world, level, &camera);
            self.draw_cells(painter, level);
        }
    }

    /// The scenery and the level's own pictures, over its ground. Only cells that `is_known` have theirs.
    pub fn draw_art(
        &mut self,
        painter: &mut Painter,
        level: &Level,
        seconds: f64,
        is_known: &dyn Fn(Hex) -> bool,
    ) {
        painter.is_pixel_art = level.art().is_pixel_art;
        let is_all_pictures = level.terrains().all(|(id, _)| painter.library.has_picture(Some(id)));
        if !painter.camera.is_far() {
            self.draw_scenery(painter, level);
        } else if !is_all_pictures {
            relief::draw(painter, &mut self.relief, level);
        }
        tiles::draw(painter, &mut self.tiles, level, seconds, is_known);
    }

    /// It is drawn afresh a few times a second. `view` is the part of the window that gets a frame on it.
    pub fn draw_minimap(
        &mut self,
        painter: &mut Painter,
        sight: Sight<'_>,
        rect: Rect,
        view: Rect,
        seconds: f64,
    ) {
        self.minimap.take_if(|old| seconds - old.drawn_at_seconds > 0.2 || old.team != sight.team);
        let drawn = self.minimap.get_or_insert_with(|| {
            let pixels_per_point = (painter.camera.pixels_per_point as f32).min(1.5);
            let map = Minimap::of_game(sight, rect.size * pixels_per_point);
            let [width, height] = map.size().map(|side| side as u16);
            let texture = Texture2D::from_rgba8(width, height, map.pixels.as_flattened());
            DrawnMinimap {
                texture,
                camera: map.camera,
                drawn_at_seconds: seconds,
                team: sight.team,
            }
        });
        painter.picture(&drawn.texture, rect);

        let [corner, end] = [view.corner, view.end()].map(|point| {
            let pixel = drawn.camera.to_screen(painter.camera.to_world(point));
            rect.nearest_to(rect.corner + pixel * rect.size / drawn.camera.size.as_vec2())
        });
        let frame = Rect::between(corner, end);
        painter.plate(
            Rect::around(frame.center(), frame.size.max(Vec2::splat(5.0))),
            1.0,
            1.5,
            WHITE,
        );
    }

    /// Cell entities, ocean tiles, and how many times a tile has been recycled.
    pub fn counts(&self) -> (usize, usize, u64) {
        (self.cells.len(), self.ocean.len(), self.ocean.recycled)
    }

    /// Each tile shows its entity's number, which comes round again as it is recycled.
    pub fn outline_ocean_tiles(&self, painter: &mut Painter) {
        for (entity, tile) in &mut self.world.query::<(Entity, &OceanTile)>() {
            let [a, b, c, d] = self.ocean.corners(tile);
            painter.line(a, b, painter.points(1.5), fade(GOLD, 0.8));
            painter.line(a, d, painter.points(1.5), fade(GOLD, 0.8));
            let text = format!("tile {} at {}, {}", entity.id(), tile.key.x, tile.key.y);
            painter.label((a + c) / 2.0, text, Lettering::Caption, GOLD);
        }
    }

    /// A void is just the colour that the frame was cleared to.
    fn draw_ocean(&mut self, painter: &mut Painter, level: &Level) {
        if level.settings.is_void {
            return;
        }
        let color = opaque(art::SEA).to_be_bytes();
        let brush = if painter.camera.is_distant() { Brush::Calm } else { Brush::Water };
        for tile in self.world.query_mut::<&OceanTile>() {
            let corners = self.ocean.corners(tile).map(|corner| painter.camera.to_screen(corner));
            let corners = corners.map(|corner| vertex(corner, Vec2::ZERO, color, Vec4::ZERO));
            painter.gpu.quad(brush, None, corners);
        }
    }

    fn seen(&mut self, camera: Camera) -> impl Iterator<Item = (Hex, &CellLook)> {
        let cells = self.world.query_mut::<(&Hex, &CellLook)>().into_iter();
        cells
            .filter(move |(cell, _)| camera.sees(cell.center(), OVERHANG))
            .map(|(&cell, it)| (cell, it))
    }

    /// One brush after another, so that each makes one batch.
    fn draw_cells(&mut self, painter: &mut Painter, level: &Level) {
        let mut mixed = Vec::new();
        let mut has_plain = false;
        for (cell, look) in self.seen(painter.camera) {
            if is_plain(look) {
                has_plain = true;
                draw_whole(painter, cell, look.own);
            } else {
                mixed.push((cell, *look));
            }
        }
        for (cell, look) in &mixed {
            draw_kites(painter, *cell, look, Brush::Inland);
        }
        mixed.retain(|(_, look)| look.neighbors.iter().chain([&look.own]).any(|it| it[3] != LAND));
        // A view with land and no shore holds no sea.
        if !(has_plain && mixed.is_empty()) {
            self.draw_ocean(painter, level);
        }
        for (cell, look) in &mixed {
            draw_kites(painter, *cell, look, Brush::Shore);
        }
    }

    fn draw_scenery(&mut self, painter: &mut Painter, level: &Level) {
        let mut scenery = Vec::<(Hex, Sprite)>::new();
        let mut strokes = Vec::new();
        let down = painter.down(1.0);
        for (cell, look) in self.seen(painter.camera) {
            scenery.extend(
                look.scenery
                    .filter(|_| !painter.library.has_picture(level.cells.get(cell)))
                    .map(|it| (cell, it)),
            );
            if let Some(line) = &look.line {
                line.strokes(down, &mut |stroke| strokes.push((cell.center(), stroke)))
            }
        }
        strokes.sort_on(|(_, stroke)| stroke.depth);
        for (at, stroke) in strokes {
            painter.line(at + stroke.from, at + stroke.to, stroke.width, opaque(stroke.color));
        }
        // What lies flat has faded out by the zoom where the far renderer, which has none, takes over.
        let faded = fade(WHITE, (painter.camera.zoom() - 11.0) / 5.0);
        let slant = i32::from(!painter.camera.is_pointy);
        scenery.sort_on(|(cell, _)| (2 * cell.r + slant * cell.q, cell.q));
        for (cell, sprite) in scenery {
            let tint = if matches!(sprite, Sprite::Scenery(decoration, _) if decoration.stands()) {
                WHITE
            } else {
                faded
            };
            if tint & 255 > 0 {
                painter.sprite(sprite, cell.center(), 1.0, tint);
            }
        }
    }
}

/// Whether a cell is land amid land that differs from it by no more than the mottling.
fn is_plain(CellLook { own, neighbors, .. }: &CellLook) -> bool {
    let is_alike = |other: &CellColor| own.iter().zip(other).all(|(a, &b)| a.abs_diff(b) <= 6);
    own[3] == LAND && neighbors.iter().all(is_alike)
}

fn draw_whole(painter: &mut Painter, cell: Hex, color: CellColor) {
    let corners = CORNERS.map(|corner| {
        vertex(
            painter.camera.to_screen(cell.center() + corner),
            corner.as_vec2(),
            color,
            Vec4::ZERO,
        )
    });
    for half in [[0, 1, 2, 3], [3, 4, 5, 0]] {
        painter.gpu.quad(Brush::Plain, None, half.map(|index| corners[index]));
    }
}

/// Six kites, each from the centre out to a corner, where two neighbours' colours blend in.
fn draw_kites(painter: &mut Painter, cell: Hex, look: &CellLook, brush: Brush) {
    let screen = |offset: DVec2| painter.camera.to_screen(cell.center() + offset);
    let center = screen(DVec2::ZERO);
    let corners = CORNERS.map(screen);
    let middles = Direction::ALL.map(|side| screen(side.step().center() / 2.0));
    let packed = look.neighbors.map(|[red, green, blue, surface]| {
        Vec2::from([[red, green], [blue, surface]].map(|pair| u16::from_be_bytes(pair).into()))
    });
    for (left, right) in (0..6).map(|side| (side, (side + 1) % 6)) {
        let meeting = [look.own, look.neighbors[left], look.neighbors[right]];
        if meeting.iter().all(|color| color[3] == LAND) != (brush == Brush::Inland) {
            continue;
        }
        let neighbors = Vec4::from((packed[left], packed[right]));
        let points = [
            (center, Vec2::ZERO),
            (middles[left], Vec2::new(0.5, 0.0)),
            (corners[right], Vec2::splat(1.0 / 3.0)),
            (middles[right], Vec2::new(0.0, 0.5)),
        ];
        let kite = points.map(|(point, shares)| vertex(point, shares, look.own, neighbors));
        painter.gpu.quad(brush, None, kite);
    }
}
