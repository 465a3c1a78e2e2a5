in vec3 a0;  // a corner of a triangle that covers the picture

out vec3 direction;

void main() {
    direction = forward + right * a0.x + up * a0.y;
    gl_Position = vec4(a0.xy, 1.0, 1.0);
}
