//! The materials, and a batch of quads to draw with them. All that the view draws is quads.

use glam::{DVec2, Vec2, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, Equation, PipelineParams, RenderingBackend,
    ShaderSource, UniformDesc, UniformType,
};
use macroquad::prelude::{self as mq, Material, MaterialParams, Mesh, Texture2D, Vertex};

use super::camera::Camera;
use crate::hex::SQRT_3;

/// With six indices each, this stays under macroquad's 5,000 for a draw call.
const QUADS_PER_CALL: usize = 830;
/// The water's pattern repeats after this many columns and rows.
const PERIOD: f64 = 32.0;

/// Without a GPU, each pixel of a shader costs in full. So the ground has a cheaper brush for each
/// easy case, and inland cells go first and leave a depth that keeps the water from being shaded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Plain,
    Inland,
    Water,
    Calm,
    Shore,
    Sheet,
    Distant,
    Hexagon,
    Shape,
    Sprite,
    Fog,
}

pub(super) struct Gpu {
    /// In the order of `Brush`.
    materials: Vec<Material>,
    brush: Brush,
    batch: Mesh,
}

impl Gpu {
    pub fn new() -> Result<Self, macroquad::Error> {
        let quad = include_str!("shaders/quad.vert");
        let shade = include_str!("shaders/shade.glsl");
        let kite = include_str!("shaders/kite.vert");
        let under = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, under));
        let blended = PipelineParams { color_blend, ..Default::default() };
        let solid = PipelineParams {
            depth_write: true,
            depth_test: Comparison::Less,
            ..Default::default()
        };
        let sources = [
            (quad, shade, include_str!("shaders/plain.frag"), solid),
            (kite, shade, include_str!("shaders/inland.frag"), solid),
            (quad, "", include_str!("shaders/water.frag"), solid),
            (quad, "", include_str!("shaders/calm.frag"), PipelineParams::default()),
            (kite, shade, include_str!("shaders/shore.frag"), blended),
            (quad, shade, include_str!("shaders/sheet.frag"), blended),
            (quad, "", include_str!("shaders/distant.frag"), blended),
            (quad, "", include_str!("shaders/hexagon.frag"), blended),
            (quad, "", include_str!("shaders/shape.frag"), blended),
            (quad, "", include_str!("shaders/sprite.frag"), blended),
            (quad, "", include_str!("shaders/fog.frag"), blended),
        ];
        let materials = sources.into_iter().map(material).collect::<Result<_, _>>()?;
        let batch = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { materials, brush: Brush::Water, batch })
    }

    pub fn begin_frame(&mut self, camera: &Camera, seconds: f64) {
        let pitch = DVec2::new(1.5, SQRT_3);
        let corner = camera.turned(camera.center) - camera.size / 2.0 / camera.zoom();
        let corner = (corner / pitch).rem_euclid(DVec2::splat(PERIOD));
        let frame = Vec4::from((corner.as_vec2(), (1.0 / (pitch * camera.zoom())).as_vec2()));
        for material in &self.materials {
            material.set_uniform("frame", frame);
            material.set_uniform("seconds", (seconds % 3600.0) as f32);
            material.set_uniform("pixel", camera.pixel() as f32);
        }
    }

    pub fn set_ground_style(&mut self, blend: f32, grid: f32, has_sea: bool) {
        for brush in [Brush::Plain, Brush::Inland, Brush::Shore, Brush::Sheet] {
            self.materials[brush as usize]
                .set_uniform("style", glam::Vec3::new(blend, grid, has_sea.into()));
        }
    }

    pub fn quad(&mut self, brush: Brush, texture: Option<&Texture2D>, corners: [Vertex; 4]) {
        let is_full = self.batch.vertices.len() == 4 * QUADS_PER_CALL;
        if is_full || brush != self.brush || texture != self.batch.texture.as_ref() {
            self.flush();
            self.brush = brush;
            self.batch.texture = texture.cloned();
        }
        let first = self.batch.vertices.len() as u16;
        self.batch.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.batch.vertices.extend(corners);
    }

    pub fn flush(&mut self) {
        if !self.batch.vertices.is_empty() {
            mq::gl_use_material(&self.materials[self.brush as usize]);
            mq::draw_mesh(&self.batch);
            mq::gl_use_default_material();
            self.batch.vertices.clear();
            self.batch.indices.clear();
        }
    }
}

pub(super) fn vertex(screen: Vec2, uv: Vec2, color: [u8; 4], extra: Vec4) -> Vertex {
    Vertex { position: screen.extend(0.0), uv, color, normal: extra }
}

fn material(
    (vertex, library, fragment, pipeline_params): (&str, &str, &str, PipelineParams),
) -> Result<Material, macroquad::Error> {
    let common = include_str!("shaders/common.glsl");
    let vertex = [common, vertex].concat();
    let fragment = [common, library, fragment].concat();
    let uniforms = [
        ("frame", UniformType::Float4),
        ("seconds", UniformType::Float1),
        ("pixel", UniformType::Float1),
        ("style", UniformType::Float3),
    ];
    let params = MaterialParams {
        pipeline_params,
        uniforms: uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into(),
        textures: Vec::new(),
    };
    mq::load_material(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, params)
}

/// Lends out the renderer under macroquad, once all that is queued has been drawn. `task` must not
/// draw with macroquad.
pub(crate) fn with_backend<T>(task: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    with_internals(|mut gl| {
        gl.flush();
        task(gl.quad_context)
    })
}

/// Keeps the rest of this frame's quads to a box of the window, in points.
pub(crate) fn clip_to((least, most): (Vec2, Vec2), camera: &Camera) {
    let scale = camera.pixels_per_point as f32;
    let [least, most] = [(least * scale).floor(), (most * scale).ceil()].map(|it| it.as_ivec2());
    let size = (most - least).max(glam::IVec2::ZERO);
    with_internals(|gl| gl.quad_gl.scissor(Some((least.x, least.y, size.x, size.y))));
}

#[allow(unsafe_code, reason = "egui and clipping have no other way to the renderer")]
fn with_internals<T>(task: impl FnOnce(mq::InternalGlContext<'_>) -> T) -> T {
    // SAFETY: macroquad checks that this is its own thread, and the borrow ends with the call.
    task(unsafe { mq::get_internal_gl() })
}
