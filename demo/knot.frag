#version 120
// Iridescent enamel, wound with gold.

struct Lamp {
    vec3 direction, colour;
};

const Lamp LAMPS[3] = Lamp[](
    Lamp(normalize(vec3(-0.5, 0.7, 0.6)), vec3(1.0, 0.95, 0.9)),
    Lamp(normalize(vec3(0.9, 0.1, 0.1)), vec3(1.0, 0.42, 0.2)),
    Lamp(normalize(vec3(-0.6, -0.7, 0.2)), vec3(0.15, 0.3, 0.7)));

uniform float time;
varying vec3 position, normal;
varying vec2 place;

vec3 sky(vec3 direction);
vec3 develop(vec3 light);

void main()
{
    vec3 n = normalize(normal), view = normalize(position), mirrored = reflect(view, n);
    float grazing = 1.0 - abs(dot(n, view));

    float thread = abs(fract(3.0 * place.y + 24.0 * place.x - 0.1 * time) - 0.5);
    float gold = 1.0 - smoothstep(0.05, 0.075, thread);
    vec3 enamel = 0.5 + 0.5 * cos(2.6 * grazing + vec3(3.0, 1.2, 0.2));
    vec3 diffuse = mix(0.45 * enamel * enamel, vec3(0.5, 0.26, 0.05), gold);
    vec3 gloss = mix(vec3(0.15 + 0.85 * pow(grazing, 3.0)), vec3(1.0, 0.7, 0.3), gold);

    vec3 light = gloss * sky(mirrored) + 0.04 * diffuse;
    for (int i = 0; i < LAMPS.length(); i++) {
        float facing = dot(n, LAMPS[i].direction);
        if (facing <= 0.0)
            continue;
        float highlight = pow(max(dot(mirrored, LAMPS[i].direction), 0.0), 60.0);
        light += LAMPS[i].colour * facing * (diffuse + 12.0 * gloss * highlight);
    }
    gl_FragColor = vec4(develop(light), 1.0);
}
