#version 100
// The start of every shader. Colours leave them premultiplied by alpha.
precision highp float;

// The window's corner in columns and rows, within one period of the water's pattern, and then the
// size of a point in the same units.
uniform vec4 frame;
uniform float seconds;
// The size of a pixel in the world.
uniform float pixel;

const float TAU = 6.2831853;
