#version 100
precision highp float;

uniform sampler2D diffuseMap;

varying vec3 vNormal;
varying vec2 vUv;

void main() {
    vec3 n = normalize(vNormal);
    float sun = max(dot(n, normalize(vec3(0.4, 0.7, 0.6))), 0.0);
    vec3 sky = mix(vec3(0.15, 0.1, 0.1), vec3(0.25, 0.3, 0.4), 0.5 + 0.5 * n.y);
    gl_FragColor = vec4(texture2D(diffuseMap, vUv).rgb * (sky + sun), 1.0);
}
