// A Gaussian blur in one pass, which grows stronger away from a band of focus.
const int RADIUS = 2;
const float SIGMA = 1.5;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    float spread = 1.0 + 6.0 * abs(uv.y - 0.5 - 0.2 * sin(iTime));
    vec2 texel = spread / vec2(textureSize(iChannel0, 0));

    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            vec2 offset = vec2(x, y);
            float weight = exp(-dot(offset, offset) / (2.0 * SIGMA * SIGMA));
            sum += weight * texture(iChannel0, uv + offset * texel).rgb;
            total += weight;
        }
    }
    fragColor = vec4(sum / total, 1.0);
}
