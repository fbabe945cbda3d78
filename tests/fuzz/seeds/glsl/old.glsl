#version 120
#define SQUARE(a) ((a) * (a))
#define JOIN(a, b) a ## b
#if defined(GL_ARB_texture_rectangle) && __VERSION__ / 10 > 11
#extension GL_ARB_shader_texture_lod : enable
#endif
struct Light { vec3 colour; float range[2]; sampler2D map; };
uniform Light lights[3];
uniform int count = 2;
varying mat2 turn;
float table[];
@v
attribute vec4 weights;
vec4 bend(vec4 v, inout float k);
void main() {
  float k = table[2] = gl_LightSource[count].spotCutoff;
  gl_Position = ftransform() + bend(weights, k);
  turn = mat2(gl_NormalMatrix) * k;
  gl_FrontColor = gl_TexCoord[1] = texture2DLod(lights[0].map, gl_Vertex.xy, 1.0);
}
@v
vec4 bend(vec4 v, inout float k) { v.zyx[count] += k++; return SQUARE(v); }
@f
const float weights[] = float[](0.1, 0.2, sqrt(0.3), 4, 5e-1);
vec4 shade(Light light) { return texture2D(light.map, turn[0]) * light.range[count]; }
void main() {
  vec4 sum = gl_Color;
  for (int i = 0; i < count && sum.a < 1.0; ++i) {
    if (weights[i] > 0.3) continue; else if (sum.r < 0.0) discard;
    sum += i > 1 ? shade(lights[i]) : gl_TexCoord[1].JOIN(wz, yx);
  }
  gl_FragData[1] = sum;
}
