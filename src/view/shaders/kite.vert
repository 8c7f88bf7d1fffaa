// A sixth of a cell: from its centre to one corner. Two neighbours meet it there.
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Projection;

varying vec2 shares;
varying vec4 own;
varying vec4 left;
varying vec4 right;
varying vec2 place;

// Two bytes to a float.
vec4 unpack(vec2 pairs) {
    vec2 high = floor(pairs / 256.0);
    vec2 low = pairs - 256.0 * high;
    return vec4(high.x, low.x, high.y, low.y) / 255.0;
}

void main() {
    gl_Position = Projection * vec4(position, 1.0);
    shares = texcoord;
    own = color0 / 255.0;
    left = unpack(normal.xy);
    right = unpack(normal.zw);
    place = frame.xy + position.xy * frame.zw;
}
