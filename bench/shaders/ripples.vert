#version 120
// Waves that travel over a surface, and colour it by their height.
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;

uniform mat4 modelView;
uniform mat4 projection;
uniform float time;

varying vec3 eyeNormal;
varying float height;

void main() {
    height = sin(25.1327 * uv.x + 2.0 * time) * cos(37.6991 * uv.y - time);
    eyeNormal = mat3(modelView) * normal;
    gl_Position = projection * modelView * vec4(position + 0.03 * height * normal, 1.0);
}
