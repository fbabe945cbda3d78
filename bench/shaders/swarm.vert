// Instances scattered over the picture. A prologue defines NUDGES and TINT.
in vec3 position;
in vec3 normal;

uniform mat4 projection;
uniform int first;
uniform vec4 nudges[NUDGES];

out vec3 color;

void main() {
    int id = first + gl_InstanceID;
    vec2 cell = fract(float(id) * vec2(0.7548777, 0.5698403)) - 0.5;
    vec3 centre = vec3(cell * vec2(14.0, 8.0), -10.0) + nudges[id % NUDGES].xyz;
    color = vec3(TINT, 0.6, 0.3) * (0.6 + 0.4 * normal.z);
    gl_Position = projection * vec4(centre + 0.05 * position, 1.0);
}
