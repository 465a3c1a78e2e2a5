uniform float hidden;  // 1 while drawing what the level hides
uniform mat4 placing;  // where a ghost is now

in vec3 a0;  // position
in vec4 a1;  // a ribbon's direction, and pixels to one side of it; 0 for a plain triangle
in vec4 a2;  // colour

out vec4 tint;
out float aside;
flat out float halfWidth;

void main() {
    vec3 offset = (placing * vec4(a0, 1.0)).xyz - eye;
    if (a1.w != 0.0) offset += normalize(cross(mat3(placing) * a1.xyz, offset)) * a1.w * pixel * dot(offset, forward);
    tint = vec4(a2.rgb, a2.a * mix(1.0, a1.w != 0.0 ? 0.25 : 0.0, hidden));
    aside = a1.w;
    halfWidth = abs(a1.w);
    // A little nearer along the same line of sight, it wins against the surface that it lies on.
    gl_Position = tint.a > 0.0 ? toClip * vec4(offset * (a1.w != 0.0 ? 0.985 : 0.997), 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
