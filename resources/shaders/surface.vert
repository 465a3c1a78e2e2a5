in vec3 a0;  // position
in vec2 a1;  // texture coordinates
in vec4 a2;  // place in the atlas
in vec4 a3;  // shade, and look

out vec3 offset;
out vec2 coordinates;
flat out vec4 place;
flat out vec4 shade;

void main() {
    offset = a0 - eye;
    coordinates = a1;
    place = a2;
    shade = a3;
    gl_Position = toClip * vec4(offset, 1.0);
}
