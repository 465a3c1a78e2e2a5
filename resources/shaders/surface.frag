uniform float fullBright;
uniform sampler2D lights;
uniform vec4 lightGrid;  // its west and south, cells to the unit, cells to a side

in vec3 offset;
in vec2 coordinates;
in vec3 normal;
in vec3 tint;
in vec4 light;  // ambient and sun, then the sector's
flat in vec4 place;
flat in float look;
out vec4 colour;

const float kMasked = 1.0;
const float kSky = 2.0;
const float kMarker = 3.0;
const float kMipLevels = 4.0;

vec4 texelAt(vec2 at, int level) {
    return texelFetch(atlas, ivec2(place.xy + min(floor(fract(at) * place.zw), place.zw - 1.0)) >> level, level);
}

// By hand, because the texture wraps within its place in the atlas.
vec4 smoothedAt(vec2 at, int level) {
    vec2 size = place.zw / float(1 << level);
    vec2 share = fract(at * size - 0.5);
    vec2 low = (floor(at * size - 0.5) + 0.5) / size;
    vec2 high = low + 1.0 / size;
    return mix(mix(texelAt(low, level), texelAt(vec2(high.x, low.y), level), share.x),
               mix(texelAt(vec2(low.x, high.y), level), texelAt(high, level), share.x), share.y);
}

vec4 entry(int index) { return texelFetch(lights, ivec2(index & 1023, index >> 10), 0); }

vec3 lampLight() {
    vec2 cell = floor((eye.xy + offset.xy - lightGrid.xy) * lightGrid.z);
    vec3 sum = vec3(0.0);
    if (min(cell.x, cell.y) < 0.0 || max(cell.x, cell.y) >= lightGrid.w) return sum;
    ivec2 entries = ivec2(entry(int(cell.y * lightGrid.w + cell.x)).xy);
    float size = length(normal);
    for (int i = entries.x; i < entries.y; i += 2) {
        vec4 lamp = entry(i);
        vec3 toLamp = lamp.xyz - eye - offset;
        float away = max(length(toLamp), 0.001);
        float left = max(0.0, 1.0 - away / lamp.w);
        sum += entry(i + 1).rgb * left * left * (size == 0.0 ? 0.7 : max(0.0, dot(normal, toLamp) / (away * size)));
    }
    return sum;
}

void main() {
    // The mip level comes from the unwrapped coordinates; wrapped ones jump at every seam.
    vec2 across = dFdx(coordinates) * place.zw;
    vec2 down = dFdy(coordinates) * place.zw;
    int level = int(clamp(0.25 * log2(dot(across, across) * dot(down, down) + 1e-9), 0.0, kMipLevels) + 0.5);
    if (look == kSky) {
        colour = vec4(skyAt(offset), 1.0);
        return;
    }
    vec4 sampled = vec4(1.0);
    if (place.z > 0.0 && options.w > 0.0) sampled = texelAt(coordinates, level);
    if (place.z > 0.0 && options.w == 0.0) sampled = smoothedAt(coordinates, level);
    if (look == kMasked && sampled.a < 0.35) discard;
    vec3 surface = sampled.rgb / max(sampled.a, 0.004) * tint;

    // As in Doom, what is near is brighter, and dark rooms gain the most.
    vec3 total = light.rgb + light.a + options.x * (1.0 - light.a) / (1.0 + dot(offset, forward) / 256.0);
    if (lightGrid.z > 0.0) total += lampLight();
    vec3 lit = mix(fog.rgb, min(surface * min(total, 2.0), 1.0), exp2(-length(offset) * fog.a));
    colour = vec4(look == kMarker || fullBright > 0.0 ? surface : lit, 1.0);
}
