#version 120

attribute vec2 grid;
varying vec3 ray;

void main()
{
    gl_Position = vec4(2.0 * grid - 1.0, 0.999, 1.0);
    ray = (gl_ProjectionMatrixInverse * gl_Position).xyz;
}
