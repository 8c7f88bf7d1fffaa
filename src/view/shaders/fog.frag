// `uv` is an axial coordinate. A texel's red says that its cell has been seen, and its green that it
// is seen now. `extra.xy` is the size of a texel.
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 color;
varying vec4 extra;

vec2 cell(vec2 at) {
    return texture2D(Texture, (at + 0.5) * extra.xy).rg;
}

void main() {
    vec2 base = floor(uv);
    vec2 part = uv - base;
    float far = step(1.0, part.x + part.y);
    vec2 shares = mix(part, 1.0 - part.yx, far);
    vec2 light = cell(base + far) * (1.0 - shares.x - shares.y)
        + cell(base + vec2(1.0, 0.0)) * shares.x + cell(base + vec2(0.0, 1.0)) * shares.y;
    vec2 clear = smoothstep(vec2(0.12, 0.1), vec2(0.8, 0.9), light);
    gl_FragColor = vec4(color.rgb, 1.0) * (1.0 - clear.x * (0.45 + 0.55 * clear.y));
}
