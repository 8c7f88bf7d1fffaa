// A whole cell whose neighbours are all of its own colour. `uv` is measured in corner radii.
varying vec2 uv;
varying vec4 color;

void main() {
    vec2 at = abs(uv);
    float lead = 1.0 - max(at.y * 1.1547005, dot(at, vec2(1.0, 0.5773503)));
    gl_FragColor = vec4(mix(color.rgb, GRID, grid(lead)), 1.0);
}
