#version 120
// Linked into both programs: the knot mirrors what the backdrop shows.

const float HORIZON = -0.13;
const vec2 SUN = vec2(0.42, 0.066); // from the middle of the horizon

float ridge(float bearing, float scale)
{
    vec4 waves = sin(bearing * scale * vec4(1.0, 2.3, 5.1, 11.7) + scale);
    return 0.022 + dot(abs(waves), vec4(-0.02, 0.014, -0.007, 0.003));
}

// Dusk over hills and a still lake.
vec3 sky(vec3 direction)
{
    vec2 view = direction.xy / max(abs(direction.z), 0.1);
    float height = abs(view.y - HORIZON);
    vec3 light = vec3(0.004, 0.006, 0.03);
    light += vec3(0.16, 0.05, 0.22) * exp(-7.0 * height);
    light += vec3(1.0, 0.25, 0.05) * exp(-20.0 * height);

    float from_sun = distance(vec2(view.x, height), SUN);
    light += vec3(1.0, 0.38, 0.1) * (0.9 * exp(-11.0 * from_sun));
    light += vec3(5.0, 3.0, 1.2) * (1.0 - smoothstep(0.027, 0.029, from_sun));

    for (int range = 1; range <= 2; range++) {
        float top = ridge(view.x, 3.0 + 2.0 * range) + 0.045 - 0.02 * range;
        vec3 hill = vec3(0.012, 0.006, 0.03) + 0.12 * light;
        light = mix(hill, light, smoothstep(-0.001, 0.001, height - top));
    }
    return view.y < HORIZON ? light * vec3(0.4, 0.45, 0.6) : light;
}

// From light to the screen's colours.
vec3 develop(vec3 light)
{
    return pow(1.0 - exp(-1.4 * light), vec3(1.0 / 2.2));
}
