// `extra.x` is how far the picture has flashed to white.
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 color;
varying vec4 extra;

void main() {
    vec4 texel = texture2D(Texture, uv);
    gl_FragColor = vec4(mix(texel.rgb * color.rgb, texel.aaa, extra.x), texel.a) * color.a;
}
