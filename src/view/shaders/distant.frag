// A sheet so far off that its cells have no shape to see, so the texture's own filter will do.
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 extra;

void main() {
    vec4 texel = texture2D(Texture, (uv + 0.5) * extra.x);
    gl_FragColor = vec4(texel.rgb, 1.0) * min(1.5 * texel.a, 1.0);
}
