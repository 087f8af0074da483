/* Builds a GLSL program, and prints the log of each step that fails. */
#ifndef TESTS_SUPPORT_GL_PROGRAM_H
#define TESTS_SUPPORT_GL_PROGRAM_H

#include <epoxy/gl.h>
#include <stdbool.h>
#include <stdio.h>

enum { MAX_LOG = 4096 };

static inline void attach_source(GLuint program, bool is_vertex, const char *text, size_t length)
{
   char log[MAX_LOG];
   GLint is_compiled;
   GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
   glShaderSource(shader, 1, &text, &(GLint){(GLint)length});
   glCompileShader(shader);
   glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
   glGetShaderInfoLog(shader, sizeof log, NULL, log);
   fputs(is_compiled ? "" : log, stderr);
   glAttachShader(program, shader);
   glDeleteShader(shader);
}

static inline bool link_program(GLuint program)
{
   char log[MAX_LOG];
   GLint is_linked;
   glLinkProgram(program);
   glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
   glGetProgramInfoLog(program, sizeof log, NULL, log);
   fputs(is_linked ? "" : log, stderr);
   return is_linked;
}

#endif
