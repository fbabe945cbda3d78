#version 330
struct Bone { mat4x3 pose; bool is_fixed; };
layout(std140, row_major) uniform Skin { Bone bones[4]; float scale; } skins[2];
@v
layout(location = 1) in ivec2 joint;
in vec4 position;
out Data { flat uint id; vec2 uv[2]; } data;
void main() {
  gl_Position = vec4(skins[1].bones[joint.x].pose * position, skins[0].scale);
  gl_ClipDistance[1] = position[joint.y];
  data.id = uint(gl_VertexID) << 2 | 1u;
  data.uv[1] = position.st;
}
@g
layout(triangles) in;
layout(line_strip, max_vertices = 4) out;
in Data { flat uint id; vec2 uv[2]; } data[];
noperspective out vec3 edge;
void main() {
  int i = 0;
  do {
    gl_Position = gl_in[i % gl_in.length()].gl_Position;
    edge = vec3(data[i].uv[1], data[0].id);
    EmitVertex();
  } while (++i < gl_PrimitiveIDIn);
  EndPrimitive();
}
@f
layout(origin_upper_left) in vec4 gl_FragCoord;
noperspective in vec3 edge;
uniform isampler2DArray layers;
out vec4 colour[2];
void main() {
  float stack[8];
  switch (texelFetchOffset(layers, ivec3(edge), 0, ivec2(1, -1)).x) {
    case 0: float whole; stack[int(edge.x)] = modf(edge.y, whole);
    default: gl_FragDepth = fwidth(edge.z); break;
    case 1 + 1: return;
  }
  colour[1] = inverse(mat4(stack[3])) * gl_FragCoord;
}
