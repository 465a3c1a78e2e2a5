in vec4 tint;
in float aside;
flat in float halfWidth;
out vec4 colour;

void main() {
    float cover = halfWidth > 0.0 ? clamp((halfWidth - abs(aside)) / max(fwidth(aside), 0.001), 0.0, 1.0) : 1.0;
    colour = vec4(tint.rgb, tint.a * cover);
}
