use glam::Vec2;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::INK;
use crate::hex::CORNERS;

const OUTLINE: f32 = 0.075;

/// A place on a pixmap to draw at. Colours are `0xRRGGBBAA`, and points are `[x, y, x, y, …]`.
pub(crate) struct Canvas<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
    tint: [u8; 3],
}

impl<'a> Canvas<'a> {
    pub fn new(pixmap: &'a mut Pixmap, center: Vec2, pixels_per_unit: f32) -> Self {
        let transform = Transform::from_translate(center.x, center.y)
            .pre_scale(pixels_per_unit, pixels_per_unit);
        Self { pixmap, transform, tint: [255; 3] }
    }

    pub fn at(&mut self, x: f32, y: f32, scale: f32) -> Canvas<'_> {
        self.with(self.transform.pre_translate(x, y).pre_scale(scale, scale), self.tint)
    }

    pub fn turned(&mut self, degrees: f32) -> Canvas<'_> {
        self.with(self.transform.pre_rotate(degrees), self.tint)
    }

    pub fn tinted(&mut self, tint: [u8; 3]) -> Canvas<'_> {
        self.with(self.transform, tint)
    }

    /// Draws something, and then its mirror image.
    pub fn both_sides(&mut self, draw: impl Fn(&mut Canvas<'_>)) {
        draw(self);
        draw(&mut self.with(self.transform.pre_scale(-1.0, 1.0), self.tint));
    }

    /// Centre x and y, then the two radii.
    pub fn oval(&mut self, oval: [f32; 4], color: u32) {
        self.fill(oval_path(oval).as_ref(), color, true);
    }

    pub fn inked_oval(&mut self, oval: [f32; 4], color: u32) {
        self.inked(oval_path(oval), color);
    }

    pub fn polygon(&mut self, points: &[f32], color: u32) {
        self.fill(straight_path(points, true).as_ref(), color, true);
    }

    pub fn inked_polygon(&mut self, points: &[f32], color: u32) {
        self.inked(straight_path(points, true), color);
    }

    /// A closed shape through a start point, and then pairs of control point and end point.
    pub fn inked_curve(&mut self, points: &[f32], color: u32) {
        self.inked(curved_path(points, true), color);
    }

    pub fn line(&mut self, points: &[f32], width: f32, color: u32) {
        self.stroke(straight_path(points, false).as_ref(), width, color);
    }

    /// An open line, with points as for [`Canvas::inked_curve`].
    pub fn arc(&mut self, points: &[f32], width: f32, color: u32) {
        self.stroke(curved_path(points, false).as_ref(), width, color);
    }

    /// A whole cell. Its edge is not smoothed, since that would leave seams between cells.
    pub fn cell(&mut self, [red, green, blue]: [u8; 3], grid: bool) {
        let path = straight_path(
            CORNERS.map(|corner| (corner.as_vec2() * 1.002).to_array()).as_flattened(),
            true,
        );
        self.fill(path.as_ref(), u32::from_be_bytes([red, green, blue, 255]), false);
        if grid {
            let inset = path.and_then(|path| path.transform(Transform::from_scale(0.975, 0.975)));
            self.stroke(inset.as_ref(), 0.04, 0x00000030);
        }
    }

    fn with(&mut self, transform: Transform, tint: [u8; 3]) -> Canvas<'_> {
        Canvas { pixmap: self.pixmap, transform, tint }
    }

    fn inked(&mut self, path: Option<Path>, color: u32) {
        self.stroke(path.as_ref(), 2.0 * OUTLINE, INK);
        self.fill(path.as_ref(), color, true);
    }

    fn fill(&mut self, path: Option<&Path>, color: u32, anti_alias: bool) {
        let paint = Paint { anti_alias, ..self.paint(color) };
        path.inspect(|path| {
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None)
        });
    }

    fn stroke(&mut self, path: Option<&Path>, width: f32, color: u32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = self.paint(color);
        path.inspect(|path| self.pixmap.stroke_path(path, &paint, &stroke, self.transform, None));
    }

    fn paint(&self, color: u32) -> Paint<'static> {
        let bytes = color.to_be_bytes();
        let tinted = |channel: usize| {
            (u32::from(bytes[channel]) * u32::from(self.tint[channel]) / 255) as u8
        };
        let mut paint = Paint::default();
        paint.set_color_rgba8(tinted(0), tinted(1), tinted(2), bytes[3]);
        paint
    }
}

fn oval_path([x, y, radius_x, radius_y]: [f32; 4]) -> Option<Path> {
    PathBuilder::from_oval(Rect::from_xywh(
        x - radius_x,
        y - radius_y,
        2.0 * radius_x,
        2.0 * radius_y,
    )?)
}

fn straight_path(points: &[f32], closed: bool) -> Option<Path> {
    path(points, closed, |path, &[x, y]| path.line_to(x, y))
}

fn curved_path(points: &[f32], closed: bool) -> Option<Path> {
    path(points, closed, |path, &[via_x, via_y, x, y]| path.quad_to(via_x, via_y, x, y))
}

fn path<const N: usize>(
    points: &[f32],
    closed: bool,
    segment: impl Fn(&mut PathBuilder, &[f32; N]),
) -> Option<Path> {
    let (&[x, y], rest) = points.split_first_chunk()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for numbers in rest.as_chunks().0 {
        segment(&mut path, numbers);
    }
    if closed {
        path.close();
    }
    path.finish()
}
