in vec3 a0;  // a corner of a triangle that covers the window

out vec2 at;

void main() {
    at = a0.xy * 0.5 + 0.5;
    gl_Position = vec4(a0.xy, 0.0, 1.0);
}
