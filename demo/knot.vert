#version 120
// Bends a flat grid into a tube along a torus knot.

const float TAU = 6.2831853;
const vec2 WINDINGS = vec2(2.0, 3.0);

uniform float time;
attribute vec2 grid; // along the tube and around it, from 0 to 1
varying vec3 position, normal;
varying vec2 place;

vec3 curve(float along)
{
    vec2 angle = TAU * along * WINDINGS;
    float radius = 1.0 + 0.45 * cos(angle.y);
    return vec3(radius * sin(angle.x), radius * cos(angle.x), 0.55 * sin(angle.y));
}

void main()
{
    vec3 centre = curve(grid.x), ahead = curve(grid.x + 0.004);
    vec3 tangent = normalize(ahead - centre);
    vec3 side = normalize(cross(tangent, ahead + centre));
    vec3 outward = mat2x3(side, cross(tangent, side)) * vec2(cos(TAU * grid.y), sin(TAU * grid.y));
    float thickness = 0.27 + 0.03 * sin(3.0 * TAU * grid.x + time);

    vec4 eye = gl_ModelViewMatrix * vec4(centre + thickness * outward, 1.0);
    position = eye.xyz;
    normal = gl_NormalMatrix * outward;
    place = grid;
    gl_Position = gl_ProjectionMatrix * eye;
}
