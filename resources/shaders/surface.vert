in vec3 a0;  // position
in vec2 a1;  // texture coordinates
in vec4 a2;  // place in the atlas
in vec4 a3;  // tint, and look
in vec3 a4;  // normal
in vec4 a5;  // brightness, outdoors and fade, nearness, chart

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
    offset = a0 - eye;
    coordinates = a1;
    normal = a4;
    tint = a3.rgb;
    light = vec4(openLight(a4, a5.y), baseLight(a5.x, a4, 0.0));
    fade = fadeOf(a5.y);
    chart = a5.w;
    place = a2;
    look = a3.a;
    gl_Position = toClip * vec4(offset * a5.z, 1.0);
}
