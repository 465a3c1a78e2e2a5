// As groundColour in core/render/rasteriser.cpp. Each column is one layer's.
uniform mat4 layerPlaces;  // in the atlas
uniform mat4 layerMeans;
uniform mat4 layerScales;  // repeats to the map unit across and down, and what to add to the mip level
uniform vec2 fading;       // the mip levels between which a texture gives way to its mean

in vec3 offset;
in vec3 normal;
#ifdef SHARES_IN_A_TEXTURE  // for the browser, whose triangles are too large to carry them
uniform sampler2D sharesMap;
uniform vec4 sharesFrame;  // a factor on the place, and what to add
#else
in vec4 shares;
#endif
in vec4 light;
flat in float chart;
out vec4 colour;

void main() {
    #ifdef SHARES_IN_A_TEXTURE
    vec3 later = texture(sharesMap, (eye.xy + offset.xy) * sharesFrame.xy + sharesFrame.zw).rgb;
    vec4 shares = vec4(max(0.0, 1.0 - later.x - later.y - later.z), later);
#endif
    vec2 across = dFdx(offset.xy);
    vec2 down = dFdy(offset.xy);
    float unitLevel = 0.25 * log2(dot(across, across) * dot(down, down) + 1e-9);
    vec2 at = (eye.xy + offset.xy) * vec2(1.0, -1.0);
    // Only the two strongest layers show their grain, which halves the work and hardly shows.
    vec3 surface = (layerMeans * shares).rgb;
    vec4 left = shares;
    for (int pass = 0; pass < 2; ++pass) {
        vec4 strongest = step(max(max(left.x, left.y), max(left.z, left.w)), left);
        strongest *= vec4(1.0, 1.0 - strongest.x, 1.0 - max(strongest.x, strongest.y), 1.0 - max(strongest.x, max(strongest.y, strongest.z)));
        vec4 scale = layerScales * strongest;
        float level = unitLevel + scale.z;
        float grain = dot(left, strongest) * clamp((fading.y - level) / (fading.y - fading.x), 0.0, 1.0);
        surface += (sampledAt(layerPlaces * strongest, at * scale.xy, level).rgb - (layerMeans * strongest).rgb) * grain;
        left *= 1.0 - strongest;
    }
    colour = inPalette(litAndFogged(surface, light, chart, offset, normal, vec4(0.0)), gl_FragCoord.xy);
}
