#version 330 core
// Put in front of every shader. Space is the map's: x east, y north, z up.

uniform mat4 toClip;  // from a position relative to the eye
uniform vec3 eye;
uniform vec3 forward;
uniform vec3 right;   // to the picture's edge, one unit ahead
uniform vec3 up;
uniform float pixel;  // a pixel's size, one unit ahead
