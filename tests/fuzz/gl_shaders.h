/* What the GL fuzzer's programs are made of: shaders for each way of drawing, and NULL for none. */
#ifndef TESTS_FUZZ_GL_SHADERS_H
#define TESTS_FUZZ_GL_SHADERS_H

#include <stddef.h>

/* These need no built-in state, and so serve OpenGL ES too. */
#define VERTEX(body)                                                                     \
   "attribute vec4 place, tint; attribute mat2 turn; uniform vec4 u[3]; uniform mat4 m;" \
   "uniform int n; uniform sampler2D image; varying vec4 v;"                             \
   "void main() { gl_Position = place; v = tint;" body "}"
#define FRAGMENT(body)                                                                     \
   "#ifdef GL_ES\n#extension GL_OES_standard_derivatives : enable\n"                       \
   "precision mediump float;\n#endif\n"                                                    \
   "uniform bool b; uniform float f; uniform sampler2D image; uniform samplerCube sky[2];" \
   "varying vec4 v; void main() { vec4 c = v;" body "gl_FragColor = c; }"

static const char *const vertex_shaders[] = {
   NULL,
   VERTEX(""),
   VERTEX("v = m * u[int(tint.x)]; v.xy *= turn; gl_PointSize = place.x * 9.0;"),
   VERTEX("for (int i = 0; i < n; i++) v += sin(v);"),
   VERTEX("for (float x = 0.0; x < tint.x; x++) gl_Position.xy += u[1].xy;"),
   VERTEX("v += texture2D(image, place.xy); gl_PointSize = v.x * 9.0;"),
   "varying vec4 v; void main() { gl_Position = ftransform(); v = gl_MultiTexCoord1;"
   "gl_FrontColor = gl_Color; gl_BackColor.xyz = gl_NormalMatrix * gl_Normal * gl_NormalScale;"
   "gl_TexCoord[0] = gl_MultiTexCoord0; gl_ClipVertex = gl_Vertex; }",
   "varying vec4 v; void main() { v = gl_Vertex; while (v.x > 1.0) v *= 0.5; gl_Position = v;"
   "gl_ClipVertex = v; gl_FrontColor = gl_LightSource[1].diffuse + gl_SecondaryColor;"
   "gl_FogFragCoord = gl_FogCoord; gl_TexCoord[1] = gl_TextureMatrix[1] * gl_ClipPlane[0]; }",
   "void main() { gl_Position = error; }",
};

static const char *const fragment_shaders[] = {
   NULL,
   FRAGMENT(""),
   FRAGMENT("if (b) c = texture2D(image, v.xy) * textureCube(sky[1], v.xyz);"),
   FRAGMENT("if (gl_FrontFacing) c.xy = gl_PointCoord + gl_FragCoord.xy * f;"),
   FRAGMENT("c = fwidth(c) + texture2D(image, v.xy) + textureCube(sky[0], v.xyz, f);"),
   FRAGMENT("while (c.x > f) c.x -= 1.0; if (c.y < 0.0) discard; c.zw = gl_PointCoord;"),
   "void main() { gl_FragColor = gl_Color + gl_TexCoord[0] + gl_Fog.color * gl_FogFragCoord; }",
   "void main() { gl_FragColor = gl_FrontFacing ? gl_Color : gl_SecondaryColor; }",
   "void main() { gl_FragData[0] = dFdx(gl_TexCoord[1]); gl_FragData[1] = gl_Color;"
   "gl_FragDepth = gl_FrontFacing ? gl_FragCoord.w : gl_DepthRange.far; }",
   "uniform sampler1D line;"
   "uniform sampler2DRect sheet; void main() { vec3 at = dFdy(gl_Color.xyz) + gl_FragCoord.xyz;"
   "gl_FragColor = texture1D(line, at.x) + texture2DRect(sheet, at.xy); }",
   "uniform sampler2DShadow image; void main() { gl_FragColor = shadow2D(image, "
   "dFdx(gl_Color.xyz)); }",
   "uniform sampler3D block; void main() { gl_FragColor = texture3D(block, dFdx(gl_Color.xyz)); }",
};

#endif
