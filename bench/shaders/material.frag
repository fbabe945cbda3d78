#version 330 core
// Metallic-roughness shading under point lights, with tone mapping.
in vec3 viewPosition;
in vec2 texCoord;
in mat3 tangentFrame;

struct Light {
    vec3 position;
    vec3 color;
};

uniform Light lights[4];
uniform sampler2D albedoMap;
uniform sampler2D normalMap;
uniform float metallic;
uniform float roughness;

out vec4 fragColor;

const float PI = 3.14159265;

float distribution(float NdotH, float alpha) {
    float a2 = alpha * alpha;
    float d = NdotH * NdotH * (a2 - 1.0) + 1.0;
    return a2 / (PI * d * d);
}

float geometry(float cosine, float k) {
    return cosine / (cosine * (1.0 - k) + k);
}

vec3 fresnel(float cosine, vec3 f0) {
    return f0 + (1.0 - f0) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

void main() {
    vec3 albedo = pow(texture(albedoMap, texCoord).rgb, vec3(2.2));
    vec3 N = normalize(tangentFrame * (texture(normalMap, texCoord).rgb * 2.0 - 1.0));
    vec3 V = normalize(-viewPosition);
    float NdotV = max(dot(N, V), 0.0);
    vec3 f0 = mix(vec3(0.04), albedo, metallic);
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;

    vec3 color = 0.03 * albedo;
    for (int i = 0; i < 4; ++i) {
        vec3 toLight = lights[i].position - viewPosition;
        vec3 L = normalize(toLight);
        vec3 H = normalize(V + L);
        float NdotL = max(dot(N, L), 0.0);

        float D = distribution(max(dot(N, H), 0.0), roughness * roughness);
        float G = geometry(NdotV, k) * geometry(NdotL, k);
        vec3 F = fresnel(max(dot(H, V), 0.0), f0);
        vec3 specular = D * G * F / (4.0 * NdotV * NdotL + 0.0001);
        vec3 diffuse = (1.0 - F) * (1.0 - metallic) * albedo / PI;
        color += (diffuse + specular) * NdotL * lights[i].color / dot(toLight, toLight);
    }

    color = color / (color + 1.0);
    fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
