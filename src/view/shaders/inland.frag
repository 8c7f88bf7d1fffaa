// What `shade` comes to when all three cells are land.
varying vec2 shares;
varying vec4 own;
varying vec4 left;
varying vec4 right;

void main() {
    vec3 weights = vec3(1.0 - shares.x - shares.y, shares);
    vec3 color = blend(own, left, right, shares_of(weights, weights.x));
    gl_FragColor = vec4(mix(color, GRID, grid(weights.x - max(shares.x, shares.y))), 1.0);
}
