// Everything here depends only on the place in the world, so tiles have no seams. It repeats
// every 32 columns and rows, which keeps the numbers small however far the hero sails.
varying vec4 color;
varying vec2 place;

void main() {
    float detail = clamp(1.4 - 5.0 * pixel, 0.0, 1.0);
    vec2 swell = sin(TAU * vec2(dot(place, vec2(1.0, 3.0)), dot(place, vec2(-2.0, 1.0))) / 32.0
        + vec2(0.35, 0.25) * seconds);
    vec3 water = color.rgb + vec3(0.008, 0.02, 0.018) * detail * (swell.x + swell.y);

    // Each plot of sea has one crest, which rises, drifts and sinks in its own time.
    vec2 grid = place * vec2(0.5, 1.0);
    grid.x += 0.5 * floor(grid.y);
    vec2 plot = mod(floor(grid), 16.0);
    vec2 dice = fract(vec2(0.7548, 0.5698) * mod((plot.x * 7.0 + plot.y * 29.0 + 3.0)
        * (plot.x * 13.0 + plot.y * 5.0 + 1.0), 251.0));
    float life = fract(0.13 * seconds + dice.x);
    vec2 at = (fract(grid) - 0.5) * vec2(3.0, 1.732) - vec2(life + dice.y - 1.0, dice.y - 0.5);
    float height = max(0.0, 1.0 - 9.0 * (life - 0.5) * (life - 0.5));
    float width = 0.045 * (height - 4.0 * at.x * at.x);
    float crest = clamp((width - abs(at.y - 0.05 * cos(13.0 * at.x))) / pixel + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(mix(water, vec3(0.7, 0.9, 0.96), 0.5 * detail * height * crest), 1.0);
}
