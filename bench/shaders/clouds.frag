// Fractal noise whose domain is warped by more of the same. The hash is in integers, so that every
// driver has the same one.
const int OCTAVES = 5;

float hash(ivec2 cell) {
    uint h = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u;
    h ^= h >> 15;
    h *= 0x2C1B3C6Du;
    h ^= h >> 12;
    return float(h & 0xFFFFFFu) / 16777215.0;
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = fract(p);
    vec2 u = f * f * (3.0 - 2.0 * f);
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), u.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), u.x), u.y);
}

float fbm(vec2 p) {
    const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    float sum = 0.0;
    float amplitude = 0.5;
    for (int i = 0; i < OCTAVES; i++) {
        sum += amplitude * noise(p);
        p = turn * p * 2.02 + 7.0;
        amplitude *= 0.5;
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 4.0 * fragCoord / iResolution.y;
    vec2 warp = vec2(fbm(p + 0.1 * iTime), fbm(p + vec2(4.7, 2.3)));
    float density = fbm(p + 3.0 * warp + vec2(0.2 * iTime, 0.0));

    vec3 color = mix(vec3(0.1, 0.25, 0.55), vec3(1.0, 0.95, 0.9), smoothstep(0.3, 0.75, density));
    color = mix(color, vec3(0.95, 0.55, 0.3), 0.6 * warp.x * warp.y);
    fragColor = vec4(color, 1.0);
}
