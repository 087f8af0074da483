uniform vec4 tint;
void main() { gl_FragColor = gl_Color * tint; }
