in vec3 a0;  // position
in vec2 a1;  // texture coordinates
in vec4 a2;  // place in the atlas
in vec4 a3;  // colour, and look
in vec3 a4;  // normal
in vec4 i0;  // the rows of the instance's matrix
in vec4 i1;
in vec4 i2;
in vec4 i3;  // tint, and chart
in vec4 i4;  // brightness, outdoors and fade, nearness, marker

out vec3 offset;
out vec2 coordinates;
out vec3 normal;
out vec3 tint;
out vec4 light;
flat out vec4 place;
flat out float look;
flat out vec4 fade;
flat out float chart;

void main() {
    mat3 rows = mat3(i0.xyz, i1.xyz, i2.xyz);
    offset = a0 * rows + (vec3(i0.w, i1.w, i2.w) - eye);
    coordinates = a1;
    // Divided by the squares of the scales, the matrix is its own inverse transpose.
    normal = normalize((a4 / (i0.xyz * i0.xyz + i1.xyz * i1.xyz + i2.xyz * i2.xyz)) * rows);
    // A marker takes no light, and a colour map has no room for relief.
    tint = a3.rgb * i3.rgb * (1.0 + i4.w * 0.09 * contrastOf(normal) + max(i4.w, diminishes) * reliefOf(normal));
    light = vec4(openLight(normal, i4.y), baseLight(i4.x, normal, 1.0));
    fade = fadeOf(i4.y);
    chart = i3.w;
    place = a2;
    look = mix(a3.a, 3.0, i4.w);
    gl_Position = toClip * vec4(offset * i4.z, 1.0);
}
