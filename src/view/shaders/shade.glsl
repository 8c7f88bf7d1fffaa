// The ground at a point among three cells, from their colours and its barycentric weights.
// Both renderers call this, which is why they draw the same picture.

// 1 to blend edges, or 0; the strength of the grid; and 1 if there is sea outside, or 0 for a void.
uniform vec3 style;
varying vec2 place;

const vec3 GRID = vec3(0.05, 0.1, 0.15);

// How far inside the chosen cells the point is: 0 on their outline, 1 and -1 at cell centres.
// A fourth-power norm in place of a maximum rounds the outline's corners a little.
float inside(vec3 chosen, vec3 fourth) {
    vec2 sums = sqrt(sqrt(vec2(dot(fourth, chosen), dot(fourth, 1.0 - chosen))));
    return sums.x - sums.y;
}

vec3 blend(vec4 a, vec4 b, vec4 c, vec3 shares) {
    return (a.rgb * shares.x + b.rgb * shares.y + c.rgb * shares.z)
        / (shares.x + shares.y + shares.z + 1e-9);
}

vec4 over(vec4 below, vec3 color, float alpha) {
    return mix(below, vec4(color, 1.0), alpha);
}

float ramp(float value) {
    return clamp(value, 0.0, 1.0);
}

// The width of a smooth edge, and how much fine detail to show.
#define EDGE min(1.2 * pixel, 0.45)
#define DETAIL ramp(1.6 - 5.0 * pixel)

// How much of each cell's colour there is, given the largest weight.
vec3 shares_of(vec3 weights, float top) {
    vec3 shares = clamp(1.0 + (weights - top) * (1.0 / max(0.42 * style.x, EDGE)), 0.0, 1.0);
    return shares * shares;
}

// The grid lies where the two largest weights differ by less than its width.
float grid(float lead) {
    return style.y * DETAIL * ramp(1.0 + (0.012 - lead) * (1.0 / EDGE));
}

vec4 shade(vec4 a, vec4 b, vec4 c, vec3 weights) {
    vec3 surface = vec3(a.a, b.a, c.a);
    vec3 painted = step(0.25, surface);
    vec3 land = step(0.75, surface);
    float edge = EDGE;
    float detail = DETAIL;

    float top = max(weights.x, max(weights.y, weights.z));
    vec3 fourth = weights * weights * weights * weights;
    vec3 shares = shares_of(weights, top) + 1e-3 * fourth;
    float coast = inside(land, fourth);
    float shelf = inside(painted, fourth);

    float glow = dot(weights, painted);
    vec4 ground = over(vec4(0.0), vec3(0.30, 0.72, 0.80), 0.75 * style.z * glow * ramp(1.5 * glow));
    float water = ramp(0.5 + shelf / max(1.1 * style.x * style.z, edge));
    ground = over(ground, blend(a, b, c, shares * (painted - land)),
        water * ramp(40.0 * dot(weights, painted - land)));

    // A lip of foam that laps, and a thin wave that runs in to it.
    float lap = sin(TAU * (place.x / 4.0 + place.y / 8.0) + 1.4 * seconds);
    float lip = ramp((coast + 0.13 + 0.04 * lap) / edge + 0.5);
    float run = fract(0.22 * seconds + 0.06 * lap);
    float wave = ramp((0.03 - abs(coast + 0.62 - 0.5 * run)) / edge + 0.5) * run * run;
    wave *= ramp(40.0 * dot(weights, land));
    float surf = max(style.z, water * ramp(40.0 * dot(weights, painted - land)));
    ground = over(ground, vec3(0.95, 0.99, 0.98), surf * detail * max(0.85 * lip, 0.6 * wave));

    float bank = 1.0 - 0.16 * detail * ramp((0.09 - coast) / edge + 0.5);
    ground = over(ground, bank * blend(a, b, c, shares * land), ramp(0.5 + coast / edge));

    float second = 1.0 - top - min(weights.x, min(weights.y, weights.z));
    return over(ground, GRID, grid(top - second) * ramp(2.0 * glow) * max(style.z, ground.a));
}
