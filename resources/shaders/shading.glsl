
// The formulas of core/render/lighting.cpp, which docs/lighting.md writes out.

uniform sampler2D atlas;
uniform vec2 atlasSize;
uniform vec3 ambient;
uniform vec3 sun;
uniform vec3 toSun;
uniform vec4 fog;       // its colour and density
uniform vec3 horizon;
uniform vec3 zenith;
uniform vec4 panorama;  // its place in the atlas; all zero for none
uniform vec4 options;   // the glow, the panorama's repeats, sky all round, crisp pixels
uniform float fullBright;
uniform float seconds;  // that water has rippled for
uniform float diminishes;  // 1 where light falls off as in Doom
uniform sampler2D lights;
uniform vec4 lightGrid;  // its west and south, cells to the unit, cells to a side
uniform sampler2D palette;
uniform float retro;  // the size of the palette's pattern; 0 without a palette

const float kMipLevels = 4.0;

// A pixel's place, from 0 to 15, in an ordered dither. `pixel` counts from the lower left.
int ditherRank(vec2 pixel) {
    ivec2 at = ivec2(pixel);
    return ((at.x ^ at.y) & 1) << 3 | (at.y & 1) << 2 | ((at.x ^ at.y) & 2) | (at.y & 2) >> 1;
}

// As PaletteTable::at in core/assets/palette.cpp.
vec4 inPalette(vec3 colour, vec2 pixel) {
    if (retro == 0.0 || fullBright > 0.0) return vec4(colour, 1.0);
    int rank = ditherRank(pixel);
    ivec3 steps = ivec3(clamp(colour, 0.0, 1.0) * 31.0 + 0.5);
    return vec4(texelFetch(palette, ivec2(steps.r + 32 * steps.g, steps.b + 32 * (rank % int(retro))), 0).rgb, 1.0);
}

float contrastOf(vec3 normal) { return normal.x * normal.x - normal.y * normal.y; }
float reliefOf(vec3 normal) { return 0.18 * normal.z + 0.06 * normal.x - 0.14; }

// A sector's brightness on a surface that faces this way. Where light diminishes, it is the colour map of what is far away.
float baseLight(float brightness, vec3 normal, float relief) {
    if (diminishes == 0.0) return brightness * (1.0 + 0.09 * contrastOf(normal) + relief * reliefOf(normal));
    // The inverse of `brightness` in core/scene/mesh.cpp.
    float light = 255.0 * pow(max(brightness - 0.12, 1e-6) / 0.88, 2.0 / 3.0);
    return 60.0 - min(light, 240.0) / 4.0 - 4.0 * trunc(contrastOf(normal) * 1.0001);
}

// What `baseLight` comes to at that depth. What is near is brighter, and dark rooms gain the most.
float sectorLight(float base, float depth) {
    if (diminishes == 0.0) return base + options.x * (1.0 - base) / (1.0 + depth / 256.0);
    return 1.0 - clamp(base + 0.5 - min(1280.0 / max(depth, 1.0), 23.5), 0.0, 31.0) / 32.0;
}

// `air` is Exposure::airBits: whether the surface is outdoors, and above that its sector's fade.
vec3 openLight(vec3 normal, float air) { return ambient + sun * mod(air, 2.0) * max(0.0, dot(normal, toSun)); }

// The fade's colour and density, as Fade in core/scene/light_sources.h packs them.
vec4 fadeOf(float air) {
    int bits = int(air) >> 1;
    return vec4(vec3(ivec3(bits >> 17, bits >> 11, bits >> 5) & 63) / 63.0, float(bits & 31) / 8000.0);
}

// `own` is the place in the atlas of a sector's own sky; all zero for the level's.
vec3 skyAt(vec3 direction, vec4 own) {
    vec3 gradient = mix(horizon, zenith, sqrt(abs(normalize(direction).z)));
    vec4 picture = own.z > 0.0 ? own : panorama;
    if (picture.z == 0.0) return gradient;
    float repeats = own.z > 0.0 ? max(1.0, floor(8.0 * own.w / own.z + 0.5)) : options.y;
    float across = fract(-atan(direction.y, direction.x) / 6.2831853 * repeats);
    float down = (100.0 - 160.0 * direction.z / max(1e-6, length(direction.xy))) / 128.0;
    vec4 texel = texelFetch(atlas, ivec2(picture.xy + min(vec2(across, max(down, 0.0)), 0.999) * picture.zw), 0);
    if (own.z > 0.0) gradient = texelFetch(atlas, ivec2(own.xy), 0).rgb;
    return mix(gradient, texel.rgb, texel.a * clamp(down * 10.0, 0.0, 1.0));
}

// The fractions of a place's corner say how it wraps each way: 0 repeats, a quarter clamps and a half mirrors.
vec4 texelAt(vec4 place, vec2 at, int level) {
    vec2 wrap = fract(place.xy);
    vec2 folded = mix(clamp(at, 0.0, 1.0), 1.0 - abs(1.0 - mod(at, 2.0)), greaterThan(wrap, vec2(0.4)));
    vec2 inside = mix(fract(at), folded, greaterThan(wrap, vec2(0.1)));
    return texelFetch(atlas, ivec2(place.xy + min(floor(inside * place.zw), place.zw - 1.0)) >> level, level);
}

// Smoothed by hand, because the texture wraps within its place in the atlas.
vec4 sampledAt(vec4 place, vec2 at, float mipLevel) {
    int level = int(clamp(mipLevel, 0.0, kMipLevels) + 0.5);
    if (options.w > 0.0) return texelAt(place, at, level);
    vec2 size = place.zw / float(1 << level);
    vec2 share = fract(at * size - 0.5);
    vec2 low = (floor(at * size - 0.5) + 0.5) / size;
    vec2 high = low + 1.0 / size;
    return mix(mix(texelAt(place, low, level), texelAt(place, vec2(high.x, low.y), level), share.x),
               mix(texelAt(place, vec2(low.x, high.y), level), texelAt(place, high, level), share.x), share.y);
}

vec4 entry(int index) { return texelFetch(lights, ivec2(index & 1023, index >> 10), 0); }

vec3 lampLight(vec3 offset, vec3 normal) {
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

// `light` is the ambient and the sun's, then the sector's. `offset` is from the eye.
vec3 litAndFogged(vec3 surface, vec4 light, vec3 offset, vec3 normal, vec4 fade) {
    vec3 total = light.rgb + sectorLight(light.a, dot(offset, forward));
    if (lightGrid.z > 0.0) total += lampLight(offset, normal);
    vec3 lit = min(surface * clamp(total, 0.0, 2.0), 1.0);
    if (fade.a > 0.0) lit = mix(fade.rgb, lit, exp(-length(offset) * fade.a));
    lit = mix(fog.rgb, lit, exp2(-length(offset) * fog.a));
    return fullBright > 0.0 ? surface : lit;
}
