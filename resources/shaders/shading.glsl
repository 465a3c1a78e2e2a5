
// The formulas of core/scene/lighting.cpp, which docs/lighting.md writes out.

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

// A sector's brightness on a surface that faces this way.
float baseLight(float brightness, vec3 normal, float relief) {
    return brightness * (1.0 + 0.09 * (normal.x * normal.x - normal.y * normal.y)
                         + relief * (0.18 * normal.z + 0.06 * normal.x - 0.14));
}

vec3 openLight(vec3 normal, float outdoors) { return ambient + sun * outdoors * max(0.0, dot(normal, toSun)); }

vec3 skyAt(vec3 direction) {
    vec3 gradient = mix(horizon, zenith, sqrt(abs(normalize(direction).z)));
    if (panorama.z == 0.0) return gradient;
    float across = fract(-atan(direction.y, direction.x) / 6.2831853 * options.y);
    float down = (100.0 - 160.0 * direction.z / max(1e-6, length(direction.xy))) / 128.0;
    vec4 texel = texelFetch(atlas, ivec2(panorama.xy + min(vec2(across, max(down, 0.0)), 0.999) * panorama.zw), 0);
    return mix(gradient, texel.rgb, texel.a * clamp(down * 10.0, 0.0, 1.0));
}
