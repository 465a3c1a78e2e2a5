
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
uniform sampler2D lightmap;
uniform sampler2D charts;   // the table that core/scene/lightmap.h describes
uniform sampler2D dimming;  // for each style: its strength, and whether it is the sun's; then shadow maps
uniform vec4 contacts[8];   // feet, and a radius
uniform float contactCount;
uniform vec4 carried[128];  // four entries for each lamp that moves
uniform float carriedCount;
uniform sampler2D palette;

// A software renderer runs both sides of every branch. So whoever knows that a picture has no use for some code leaves
// it out, with NO_PALETTE, NO_SMOOTHING or NO_LAMPS. That for baked light is there only with BAKED_LIGHT.
#ifdef NO_PALETTE
const float retro = 0.0;
#else
uniform float retro;  // the size of the palette's pattern; 0 without a palette
#endif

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
#ifdef NO_SMOOTHING
    return texelAt(place, at, level);
#else
    if (options.w > 0.0) return texelAt(place, at, level);
    vec2 size = place.zw / float(1 << level);
    vec2 share = fract(at * size - 0.5);
    vec2 low = (floor(at * size - 0.5) + 0.5) / size;
    vec2 high = low + 1.0 / size;
    return mix(mix(texelAt(place, low, level), texelAt(place, vec2(high.x, low.y), level), share.x),
               mix(texelAt(place, vec2(low.x, high.y), level), texelAt(place, high, level), share.x), share.y);
#endif
}

vec4 entryOf(sampler2D table, int index) { return texelFetch(table, ivec2(index & 1023, index >> 10), 0); }
vec4 entry(int index) { return entryOf(lights, index); }

// A lamp is its place and range, its colour and its cone's edge, and its cone's middle.
vec3 lightOfLamp(vec4 lamp, vec4 shone, vec3 middle, vec3 offset, vec3 normal) {
    float size = length(normal);
    vec3 toLamp = lamp.xyz - eye - offset;
    float away = max(length(toLamp), 0.001);
    float left = max(0.0, 1.0 - away / lamp.w);
    float cone = shone.w > -1.0 ? clamp(2.0 * (-dot(toLamp, middle) / away - shone.w) / (1.0 - shone.w), 0.0, 1.0) : 1.0;
    return shone.rgb * cone * left * left * (size == 0.0 ? 0.7 : max(0.0, dot(normal, toLamp) / (away * size)));
}

vec3 lampLight(vec3 offset, vec3 normal) {
    vec2 cell = floor((eye.xy + offset.xy - lightGrid.xy) * lightGrid.z);
    vec3 sum = vec3(0.0);
    if (min(cell.x, cell.y) < 0.0 || max(cell.x, cell.y) >= lightGrid.w) return sum;
    ivec2 entries = ivec2(entry(int(cell.y * lightGrid.w + cell.x)).xy);
    for (int i = entries.x; i < entries.y; i += 3) sum += lightOfLamp(entry(i), entry(i + 1), entry(i + 2).xyz, offset, normal);
    return sum;
}

// One layer's texel. A surface has one facing, a model blends three of its six, and a sprite takes the brightest of five.
vec4 bakedTexel(vec2 at, float width, int facings, vec3 normal) {
    vec2 size = vec2(textureSize(lightmap, 0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < facings; ++i) {
        float along = facings == 3 ? dot(normal, vec3(i == 0, i == 1, i == 2)) : 1.0;
        float facing = facings == 3 ? float(2 * i) + float(along < 0.0) : float(i);
        vec4 texel = textureLod(lightmap, (at + vec2(facing * width, 0.0) + 0.5) / size, 0.0);
        sum = facings == 5 ? max(sum, texel * vec4(0.8, 0.8, 0.8, 1.0)) : sum + texel * along * along;
    }
    return sum;
}

// The light of all a tile's layers, and last how open it lies, which is below 0 where there is no tile.
vec4 bakedSlice(ivec4 info, vec2 cell, int slice, int facings, vec3 normal, vec3 sunlight) {
    ivec2 pages = ivec2(info.y & 1023, info.y >> 10);
    ivec2 tile = ivec2(clamp(floor(cell / 16.0), vec2(0.0), vec2(pages - 1)));
    ivec4 layer = ivec4(entryOf(charts, info.x + (slice * pages.y + tile.y) * pages.x + tile.x));
    vec4 window = vec4((ivec4(layer.y) >> ivec4(0, 6, 12, 18) & 63) - 16);
    vec2 inside = clamp(cell - vec2(16 * tile), window.xy, window.zw) - window.xy;
    vec4 sum = vec4(0.0, 0.0, 0.0, -1.0);
    while (layer.z > 0) {
        vec4 style = entryOf(dimming, layer.z - 1);
        vec4 texel = bakedTexel(inside + vec2(layer.x & 4095, layer.x >> 12), window.z - window.x + 1.0, facings, normal);
        sum = vec4(sum.rgb + 2.0 * style.x * texel.rgb * (style.y > 0.0 ? sunlight : vec3(1.0)), sum.a < 0.0 ? texel.a : sum.a);
        layer = layer.w > 0 ? ivec4(entryOf(charts, layer.w)) : ivec4(0);
    }
    return sum;
}

// As Lightmap::sample. The normal has length 1, or 0 for a sprite.
vec4 bakedLight(int chart, vec3 point, vec3 normal, out bool isFlat) {
    bool isSprite = normal == vec3(0.0);
    vec3 sunlight = sun * (isSprite ? 0.7 : max(0.0, dot(normal, toSun)));
    vec4 found = vec4(-1.0);
    isFlat = false;
    while (chart > 0) {
        vec3 at = vec4(point, 1.0) * mat3x4(entryOf(charts, chart), entryOf(charts, chart + 1), entryOf(charts, chart + 2));
        ivec4 info = ivec4(entryOf(charts, chart + 3));
        chart = info.w;
        int slices = info.z & 1023;
        if (slices == 0 || (found.a >= 0.0 && at.z < 0.0)) continue;
        isFlat = info.z < 1024;
        float depth = clamp(at.z, 0.0, float(slices - 1));
        vec4 blend = vec4(-1.0);
        for (int slice = int(depth); slice <= int(ceil(depth)); ++slice) {
            vec4 own = bakedSlice(info, at.xy, slice, isFlat ? 1 : 3 + 2 * int(isSprite), normal, sunlight);
            if (own.a >= 0.0) blend = blend.a < 0.0 ? own : mix(blend, own, fract(depth));
        }
        if (blend.a >= 0.0) found = blend;
    }
    return found;
}

// The share of its light that the contact shadows leave to a point on a floor.
float clearOfContacts(vec3 point) {
    float clear = 1.0;
    for (int i = 0; i < int(contactCount); ++i) {
        vec3 gap = contacts[i].xyz - point;
        float inside = max(0.0, 1.0 - dot(gap.xy, gap.xy) / (contacts[i].w * contacts[i].w));
        clear *= 1.0 - 0.5 * inside * clamp(min(1.0 - gap.z / 96.0, 2.0 + gap.z / 8.0), 0.0, 1.0);
    }
    return clear;
}

// The share of a lamp's light that gets to a point. The map is that of `LampShadows`: its origin, and its first entry.
float clearOfWalls(vec4 map, vec3 point, vec3 unit) {
    vec3 way = point - map.xyz;
    // Lifted by the gap between two rays, a surface does not shade itself.
    float gap = max(0.14 * length(way), 0.01);
    way += unit * gap;
    // Nor do floors and ceilings shade the walls and sprites that touch them.
    way.z -= (1.0 - abs(unit.z)) * clamp(way.z, -0.6 * gap, 0.6 * gap);
    vec3 size = abs(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : 1 + int(size.z > size.y);
    vec3 turned = axis == 0 ? way : way.yzx;
    if (axis == 2) turned = way.zxy;
    vec2 place = 7.5 + 7.5 * turned.yz / max(abs(turned.x), 0.001);
    ivec2 corner = min(ivec2(place), 14);
    int first = (2 * axis + int(turned.x < 0.0)) * 256 + 16 * corner.y + corner.x;
    vec4 reaches;
    for (int i = 0; i < 4; ++i) {
        int ray = first + (i & 1) + 16 * (i >> 1);
        reaches[i] = entryOf(dimming, int(map.w) + (ray >> 2))[ray & 3];
    }
    vec4 clear = step(length(way), reaches);
    vec2 rows = mix(clear.xz, clear.yw, place.x - float(corner.x));
    return smoothstep(0.15, 0.65, mix(rows.x, rows.y, place.y - float(corner.y)));
}

// `light` is the ambient and the sun's, then the sector's. `offset` is from the eye.
vec3 litAndFogged(vec3 surface, vec4 light, float chart, vec3 offset, vec3 normal, vec4 fade) {
    float base = sectorLight(light.a, dot(offset, forward));
    vec3 total = light.rgb + base;
    vec4 baked = vec4(-1.0);
#ifdef BAKED_LIGHT
    bool isFlat;
    vec3 unit = normal / max(length(normal), 1e-9);
    baked = bakedLight(int(chart), eye + offset, unit, isFlat);
    if (baked.a >= 0.0) total = ((ambient + base) * baked.a + baked.rgb) * (isFlat && unit.z > 0.5 ? clearOfContacts(eye + offset) : 1.0);
#endif
#ifndef NO_LAMPS
    if (lightGrid.z > 0.0 && baked.a < 0.0) total += lampLight(offset, normal);
    for (int i = 0; i < 4 * int(carriedCount); i += 4) {
        vec3 shone = lightOfLamp(carried[i], carried[i + 1], carried[i + 2].xyz, offset, normal) * (baked.a < 0.0 ? 1.0 : carried[i + 2].w);
#ifdef BAKED_LIGHT
        if (carried[i + 3].w >= 0.0 && shone != vec3(0.0)) shone *= clearOfWalls(carried[i + 3], eye + offset, unit);
#endif
        total += shone;
    }
#endif
    vec3 lit = min(surface * clamp(total, 0.0, 2.0), 1.0);
    if (fade.a > 0.0) lit = mix(fade.rgb, lit, exp(-length(offset) * fade.a));
    lit = mix(fog.rgb, lit, exp2(-length(offset) * fog.a));
    return fullBright > 0.0 ? surface : lit;
}
