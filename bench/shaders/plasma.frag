// The demo scene's plasma: a sum of waves, through a palette, under a vignette.
#define TAU 6.2831853

vec3 palette(float t) {
    return 0.5 + 0.5 * cos(TAU * (t + vec3(0.0, 0.33, 0.67)));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;

    float v = sin(4.0 * p.x + iTime);
    v += sin(3.0 * (p.x * sin(0.5 * iTime) + p.y * cos(0.33 * iTime)) + iTime);
    v += sin(6.0 * length(p + 0.5 * vec2(sin(0.2 * iTime), cos(0.3 * iTime))) - iTime);
    v += length(p) * sin(3.0 * atan(p.y, p.x) + iTime);

    float vignette = pow(16.0 * uv.x * uv.y * (1.0 - uv.x) * (1.0 - uv.y), 0.3);
    fragColor = vec4(palette(0.2 * v) * vignette, 1.0);
}
