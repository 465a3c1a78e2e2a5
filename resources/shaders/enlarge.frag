uniform sampler2D sketch;

in vec2 at;
out vec4 colour;

void main() { colour = texture(sketch, at); }
