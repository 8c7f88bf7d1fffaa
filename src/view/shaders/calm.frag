// Water so far off that it has no waves to see.
varying vec4 color;

void main() {
    gl_FragColor = color;
}
