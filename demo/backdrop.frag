#version 120

varying vec3 ray;

vec3 sky(vec3 direction);
vec3 develop(vec3 light);

void main()
{
    gl_FragColor = vec4(develop(sky(normalize(ray))), 1.0);
}
