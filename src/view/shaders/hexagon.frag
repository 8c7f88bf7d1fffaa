// `uv` is measured in corner radii. `extra` holds the edge's width, or 0 for a solid mask, and
// then the size of a pixel, in the same units.
varying vec2 uv;
varying vec4 color;
varying vec4 extra;

void main() {
    // Halfway to the nearest neighbour's centre, less how far the point has gone that way.
    vec2 at = abs(uv);
    float depth = 0.8660254 - max(at.y, dot(at, vec2(0.8660254, 0.5)));
    depth = extra.x > 0.0 ? min(depth, extra.x - depth) : depth;
    gl_FragColor = vec4(color.rgb, 1.0) * color.a * clamp(0.5 + depth / extra.y, 0.0, 1.0);
}
