// A box grown by a radius, as in `geom::Shape`. `extra` holds the half sizes, the radius, and the
// width of an outline or 0 for a solid.
varying vec2 uv;
varying vec4 color;
varying vec4 extra;

void main() {
    vec2 beyond = abs(uv) - extra.xy;
    float depth = extra.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    depth = extra.w > 0.0 ? min(depth, extra.w - depth) : depth;
    gl_FragColor = vec4(color.rgb, 1.0) * color.a * clamp(0.5 + depth / pixel, 0.0, 1.0);
}
