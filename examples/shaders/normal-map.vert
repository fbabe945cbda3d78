// Passes on the tangent frame: T toward growing u, B toward growing v, and the normal.
attribute vec4 tangent;  // w is -1 where the texture is mirrored

varying vec3 vPosition, vTangent, vBitangent, vNormal;
varying vec2 vUv;

void main() {
  vec3 bitangent = tangent.w * cross(gl_Normal, tangent.xyz);
  vPosition = vec3(gl_ModelViewMatrix * gl_Vertex);
  vTangent = normalize(mat3(gl_ModelViewMatrix) * tangent.xyz);
  vBitangent = normalize(mat3(gl_ModelViewMatrix) * bitangent);
  vNormal = normalize(gl_NormalMatrix * gl_Normal);
  vUv = gl_MultiTexCoord0.st;
  gl_Position = ftransform();
}
