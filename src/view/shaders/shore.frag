varying vec2 shares;
varying vec4 own;
varying vec4 left;
varying vec4 right;

void main() {
    gl_FragColor = shade(own, left, right, vec3(1.0 - shares.x - shares.y, shares));
}
