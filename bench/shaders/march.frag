// Signed distances, marched: a few shapes on a tiled floor, with soft shadows and occlusion.
#define MAX_STEPS 96
#define FAR 30.0

mat2 rotate(float a) {
    float c = cos(a), s = sin(a);
    return mat2(c, -s, s, c);
}

float sdBox(vec3 p, vec3 size) {
    vec3 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float sdTorus(vec3 p, float major, float minor) {
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float smoothMin(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

vec2 nearer(vec2 a, vec2 b) {
    return a.x < b.x ? a : b;
}

// The distance, and the material.
vec2 map(vec3 p) {
    vec2 hit = vec2(p.y, 0.0);

    vec3 q = p - vec3(-1.6, 0.7, 0.0);
    q.xz *= rotate(iTime + 0.5);
    hit = nearer(hit, vec2(sdBox(q, vec3(0.5)) - 0.1, 1.0));

    float ball = length(p - vec3(0.2, 0.9 + 0.3 * sin(2.0 * iTime), 0.0)) - 0.5;
    float ring = sdTorus(p - vec3(0.2, 0.3, 0.0), 0.7, 0.2);
    hit = nearer(hit, vec2(smoothMin(ball, ring, 0.4), 2.0));

    q = p - vec3(2.0, 0.6, 0.0);
    q.z = mod(q.z + 1.0, 2.0) - 1.0;
    return nearer(hit, vec2(length(q) - 0.45, 3.0));
}

vec2 march(vec3 origin, vec3 direction) {
    float t = 0.0;
    for (int i = 0; i < MAX_STEPS; i++) {
        vec2 hit = map(origin + t * direction);
        if (hit.x < 0.0005 * t) return vec2(t, hit.y);
        t += hit.x;
        if (t > FAR) break;
    }
    return vec2(t, -1.0);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(map(p + e.xyy).x - map(p - e.xyy).x,
                          map(p + e.yxy).x - map(p - e.yxy).x,
                          map(p + e.yyx).x - map(p - e.yyx).x));
}

float softShadow(vec3 p, vec3 toLight) {
    float light = 1.0;
    float t = 0.05;
    for (int i = 0; i < 24; i++) {
        float d = map(p + t * toLight).x;
        light = min(light, 10.0 * d / t);
        t += clamp(d, 0.03, 0.4);
        if (light < 0.005 || t > 5.0) break;
    }
    return clamp(light, 0.0, 1.0);
}

float occlusion(vec3 p, vec3 n) {
    float sum = 0.0;
    for (int i = 1; i <= 4; i++) {
        float h = 0.06 * float(i);
        sum += (h - map(p + h * n).x) / float(i);
    }
    return clamp(1.0 - 4.0 * sum, 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(4.5 * sin(0.2 * iTime - 0.4), 2.2, 4.5 * cos(0.2 * iTime - 0.4));
    vec3 forward = normalize(vec3(0.0, 0.5, 0.0) - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 ray = normalize(mat3(right, cross(right, forward), forward) * vec3(uv, 2.0));

    vec3 sky = vec3(0.55, 0.7, 0.95) - 0.5 * max(ray.y, 0.0);
    vec3 color = sky;
    vec2 hit = march(eye, ray);
    if (hit.y >= 0.0) {
        vec3 p = eye + hit.x * ray;
        vec3 n = normalAt(p);
        vec3 albedo = 0.4 + 0.3 * cos(2.0 * hit.y + vec3(0.0, 1.0, 2.0));
        if (hit.y < 0.5) albedo = vec3(0.2 + 0.1 * mod(floor(p.x) + floor(p.z), 2.0));

        vec3 sun = normalize(vec3(-0.6, 0.7, 0.5));
        float diffuse = max(dot(n, sun), 0.0);
        if (diffuse > 0.0) diffuse *= softShadow(p, sun);
        float specular = pow(max(dot(n, normalize(sun - ray)), 0.0), 32.0);
        color = albedo * (vec3(1.4, 1.2, 0.9) * diffuse + 0.5 * sky * occlusion(p, n));
        color += 0.5 * specular * diffuse;
        color = mix(color, sky, 1.0 - exp(-0.0004 * hit.x * hit.x * hit.x));
    }
    fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
