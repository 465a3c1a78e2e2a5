in vec3 a0;  // position
in vec3 a1;  // normal
in vec4 a2;  // the share of each layer
in vec3 a3;  // brightness, outdoors, chart
out vec3 offset;
out vec3 normal;
out vec4 shares;
out vec4 light;
flat out float chart;

void main() {
    offset = a0 - eye;
    normal = a1;
    shares = a2;
    chart = a3.z;
    light = vec4(openLight(a1, a3.y), baseLight(a3.x, a1, 0.0));
    gl_Position = toClip * vec4(offset, 1.0);
}
