#version 100
// Linear blend skinning, with four bones for each vertex.
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute vec4 joints;
attribute vec4 weights;

uniform mat4 bones[32];
uniform mat4 modelView;
uniform mat4 projection;

varying vec3 vNormal;
varying vec2 vUv;

void main() {
    mat4 skin = weights.x * bones[int(joints.x)] + weights.y * bones[int(joints.y)] +
                weights.z * bones[int(joints.z)] + weights.w * bones[int(joints.w)];
    vNormal = (modelView * skin * vec4(normal, 0.0)).xyz;
    vUv = uv;
    gl_Position = projection * modelView * skin * vec4(position, 1.0);
}
