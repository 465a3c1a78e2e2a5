uniform sampler2D atlas;
uniform vec2 atlasSize;
uniform float fullBright;

in vec3 offset;
in vec2 coordinates;
flat in vec4 place;
flat in vec4 shade;
out vec4 colour;

const float kMasked = 1.0;
const float kSky = 2.0;
const float kMarker = 3.0;
const float kMipLevels = 4.0;

void main() {
    // The mip level comes from the unwrapped coordinates; wrapped ones jump at every seam.
    vec2 across = dFdx(coordinates) * place.zw;
    vec2 down = dFdy(coordinates) * place.zw;
    float level = clamp(0.25 * log2(dot(across, across) * dot(down, down)), 0.0, kMipLevels);
    vec2 texel = place.xy + min(floor(fract(coordinates) * place.zw), place.zw - 1.0) + 0.5;
    vec4 sampled = textureLod(atlas, texel / atlasSize, level);
    if (shade.a == kMasked && sampled.a < 0.35) discard;

    // As in Doom, what is near is brighter, and dark rooms gain the most.
    float nearness = 1.0 / (1.0 + dot(offset, forward) / 256.0);
    vec3 light = mix(shade.rgb + 0.32 * nearness * (1.0 - shade.rgb), vec3(1.0), fullBright);
    vec3 sky = mix(vec3(0.70, 0.80, 0.90), vec3(0.22, 0.42, 0.74), sqrt(abs(normalize(offset).z)));
    vec3 surface = sampled.rgb / max(sampled.a, 0.004) * light;
    colour = vec4(shade.a == kSky ? sky : shade.a == kMarker ? shade.rgb : surface, 1.0);
}
