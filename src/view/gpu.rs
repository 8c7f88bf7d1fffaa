//! The materials, and a batch of quads to draw with them. All that the view draws is quads.

use glam::{DVec2, Vec2, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, RenderingBackend, ShaderSource,
    UniformDesc, UniformType,
};
use macroquad::prelude::{self as mq, Material, MaterialParams, Mesh, Texture2D, Vertex};

use super::Camera;
use crate::hex::SQRT_3;

/// With six indices each, this stays under macroquad's 5,000 for a draw call.
const QUADS_PER_CALL: usize = 830;
/// The water's pattern repeats after this many columns and rows.
const PERIOD: f64 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Water,
    Kite,
    Sheet,
    Hexagon,
    Shape,
    Sprite,
}

pub(super) struct Gpu {
    /// In the order of `Brush`.
    materials: Vec<Material>,
    brush: Brush,
    batch: Mesh,
}

impl Gpu {
    pub fn new() -> Result<Self, macroquad::Error> {
        let (quad, shade) = (include_str!("shaders/quad.vert"), include_str!("shaders/shade.glsl"));
        let sources = [
            (quad, "", include_str!("shaders/water.frag")),
            (include_str!("shaders/kite.vert"), shade, include_str!("shaders/kite.frag")),
            (quad, shade, include_str!("shaders/sheet.frag")),
            (quad, "", include_str!("shaders/hexagon.frag")),
            (quad, "", include_str!("shaders/shape.frag")),
            (quad, "", include_str!("shaders/sprite.frag")),
        ];
        let materials = sources.into_iter().map(material).collect::<Result<_, _>>()?;
        let batch = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { materials, brush: Brush::Water, batch })
    }

    pub fn begin_frame(&mut self, camera: &Camera, seconds: f64) {
        let pitch = DVec2::new(1.5, SQRT_3);
        let corner = (camera.bounds(0.0).0 / pitch).rem_euclid(DVec2::splat(PERIOD));
        let frame = Vec4::from((corner.as_vec2(), (1.0 / (pitch * camera.zoom())).as_vec2()));
        for material in &self.materials {
            material.set_uniform("frame", frame);
            material.set_uniform("seconds", (seconds % 3600.0) as f32);
            material.set_uniform("pixel", camera.pixel() as f32);
        }
    }

    pub fn set_ground_style(&mut self, blend: f32, grid: f32) {
        for brush in [Brush::Kite, Brush::Sheet] {
            self.materials[brush as usize].set_uniform("style", Vec2::new(blend, grid));
        }
    }

    pub fn quad(&mut self, brush: Brush, texture: Option<&Texture2D>, corners: [Vertex; 4]) {
        let is_full = self.batch.vertices.len() == 4 * QUADS_PER_CALL;
        if is_full || brush != self.brush || texture != self.batch.texture.as_ref() {
            self.flush();
            (self.brush, self.batch.texture) = (brush, texture.cloned());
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

fn material((vertex, library, fragment): (&str, &str, &str)) -> Result<Material, macroquad::Error> {
    let common = include_str!("shaders/common.glsl");
    let (vertex, fragment) = ([common, vertex].concat(), [common, library, fragment].concat());
    let under = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, under));
    let uniforms = [
        ("frame", UniformType::Float4),
        ("seconds", UniformType::Float1),
        ("pixel", UniformType::Float1),
        ("style", UniformType::Float2),
    ];
    let params = MaterialParams {
        pipeline_params: PipelineParams { color_blend, ..Default::default() },
        uniforms: uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into(),
        textures: Vec::new(),
    };
    mq::load_material(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, params)
}

/// Lends out the renderer under macroquad, once all that is queued has been drawn. `task` must not
/// draw with macroquad.
#[allow(unsafe_code, reason = "egui and mipmaps need the backend, and this is the only way to it")]
pub(crate) fn with_backend<T>(task: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad checks that this is its own thread, and the borrow ends with the call.
    let mut gl = unsafe { mq::get_internal_gl() };
    gl.flush();
    task(gl.quad_context)
}
