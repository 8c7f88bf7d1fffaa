// Many cells on one quad: `uv` is an axial coordinate, and each texel is a cell.
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 extra;

vec4 cell(vec2 at) {
    return texture2D(Texture, (at + 0.5) * extra.x);
}

void main() {
    // Four centres make a rhombus of two triangles. Find ours, and our place in it.
    vec2 base = floor(uv);
    vec2 part = uv - base;
    float far = step(1.0, part.x + part.y);
    vec2 shares = mix(part, 1.0 - part.yx, far);
    vec3 weights = vec3(1.0 - shares.x - shares.y, shares);
    gl_FragColor =
        shade(cell(base + far), cell(base + vec2(1.0, 0.0)), cell(base + vec2(0.0, 1.0)), weights);
}
