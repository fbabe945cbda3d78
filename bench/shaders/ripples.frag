#version 120
varying vec3 eyeNormal;
varying float height;

void main() {
    float diffuse = max(dot(normalize(eyeNormal), vec3(0.48, 0.6, 0.64)), 0.0);
    vec3 color = mix(vec3(0.1, 0.3, 0.7), vec3(0.8, 0.9, 1.0), 0.5 + 0.5 * height);
    gl_FragColor = vec4(color * (0.2 + 0.8 * diffuse), 1.0);
}
