// The colour that lambert.vert found, interpolated.
varying vec4 lit;

void main() { gl_FragColor = lit; }
