#version 330 core
in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec2 uv;

uniform mat4 modelView;
uniform mat4 projection;

out vec3 viewPosition;
out vec2 texCoord;
out mat3 tangentFrame;

void main() {
    mat3 normalMatrix = transpose(inverse(mat3(modelView)));
    vec3 n = normalize(normalMatrix * normal);
    vec3 t = normalize(mat3(modelView) * tangent.xyz);
    tangentFrame = mat3(t, cross(n, t) * tangent.w, n);
    texCoord = uv;
    viewPosition = vec3(modelView * vec4(position, 1.0));
    gl_Position = projection * vec4(viewPosition, 1.0);
}
