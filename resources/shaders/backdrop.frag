uniform vec3 backdrop;
uniform vec3 gridColour;
uniform float groundGrid;

in vec3 direction;
out vec4 colour;

// How much of the pixel a grid's lines cover. They fade out where they would crowd together.
float lines(vec2 ground, float spacing) {
    vec2 perPixel = fwidth(ground) / spacing;
    vec2 away = abs(fract(ground / spacing + 0.5) - 0.5) / perPixel;
    return max(0.0, 1.0 - min(away.x, away.y)) * (1.0 - smoothstep(0.04, 0.25, max(perPixel.x, perPixel.y)));
}

void main() {
    float reach = -eye.z / direction.z;
    vec2 ground = eye.xy + direction.xy * reach;
    float spacing = max(groundGrid, 1.0);
    float grid = 0.08 * lines(ground, spacing) + 0.12 * lines(ground, spacing * 4.0);
    float haze = 0.07 * exp(-5.0 * abs(normalize(direction).z));
    colour = vec4(mix(backdrop, gridColour, haze + (groundGrid > 0.0 && reach > 0.0 ? grid : 0.0)), 1.0);
    colour = inPalette(options.z > 0.0 ? skyAt(direction, vec4(0.0)) : colour.rgb, gl_FragCoord.xy);
}
