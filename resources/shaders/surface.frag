in vec3 offset;
in vec2 coordinates;
in vec3 normal;
in vec3 tint;
in vec4 light;  // ambient and sun, then the sector's
flat in vec4 place;
flat in float look;
flat in vec4 fade;
flat in float chart;
out vec4 colour;

const float kMasked = 1.0;
const float kSky = 2.0;
const float kMarker = 3.0;
const float kWater = 4.0;

// As rippled in core/render/rasteriser.cpp.
vec2 rippled(vec2 at) {
    return at + 0.04 * sin(6.2831853 * (at.yx + seconds / 4.0)) + vec2(seconds / 32.0, 0.0);
}

void main() {
    // The mip level comes from the unwrapped coordinates; wrapped ones jump at every seam.
    vec2 across = dFdx(coordinates) * place.zw;
    vec2 down = dFdy(coordinates) * place.zw;
    float level = 0.25 * log2(dot(across, across) * dot(down, down) + 1e-9);
    if (look == kSky) {
        colour = inPalette(skyAt(offset, place), gl_FragCoord.xy);
        return;
    }
    bool isWater = floor(look) == kWater;
    vec4 sampled = place.z > 0.0 ? sampledAt(place, isWater ? rippled(coordinates) : coordinates, level) : vec4(1.0);
    // The look's fraction is half of what the surface lacks in opacity. Blending would leave a palette's colours, so
    // with one some pixels are left out instead.
    float clearness = 2.0 * fract(look);
    bool dithers = retro > 0.0 && fullBright == 0.0;
    bool seenThrough = dithers && float(ditherRank(gl_FragCoord.xy)) + 0.5 < 16.0 * clearness;
    if ((floor(look) == kMasked || isWater) && (sampled.a < 0.35 || seenThrough)) discard;
    vec3 surface = sampled.rgb / max(sampled.a, 0.004) * tint;
    colour = look == kMarker ? vec4(surface, 1.0) : inPalette(litAndFogged(surface, light, chart, offset, normal, fade), gl_FragCoord.xy);
    if (!dithers) colour.a = 1.0 - clearness;
}
