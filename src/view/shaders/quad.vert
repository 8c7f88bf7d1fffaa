attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Projection;

varying vec2 uv;
varying vec4 color;
// Whatever else a material needs for each quad.
varying vec4 extra;
varying vec2 place;

void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
    extra = normal;
    place = frame.xy + position.xy * frame.zw;
}
