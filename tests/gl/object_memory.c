/*
 * The shader API's use of memory, on a context that has no host: any failed allocation is
 * GL_OUT_OF_MEMORY and leaks nothing, and setting uniforms allocates nothing.
 */
#include <stdlib.h>

#include "../support/harness.h"
#include "failing_allocator.h"
#include "gl/context.h"
#include "gl/entry_points.h"

static const char *const source = "#extension GL_none : warn\n" /* so that it has a log */
                                  "attribute vec4 place; uniform vec4 offset;"
                                  "void main() { gl_Position = place + offset; }";

static void use_program(struct context *gl)
{
   GLuint program = layer_glCreateProgram(gl), shader = layer_glCreateShader(gl, GL_VERTEX_SHADER);
   layer_glAttachShader(gl, program, shader);
   layer_glBindAttribLocation(gl, program, 1, "place");
   for (unsigned round = 0; round < 2; round++) {
      layer_glShaderSource(gl, shader, 1, &source, NULL);
      layer_glCompileShader(gl, shader);
      layer_glLinkProgram(gl, program);
      layer_glUseProgram(gl, program);
   }
   layer_glShaderSource(gl, shader, 1, &source, NULL);
}

static void set_uniforms(struct context *gl)
{
   use_program(gl);
   GLint offset = layer_glGetUniformLocation(gl, shader_state_program_name(&gl->shader), "offset");
   const struct executable *executable = shader_state_executable(&gl->shader);
   uint64_t changes = executable->changes;
   allocations = 0;
   for (unsigned round = 0; round < 3; round++)
      layer_glUniform4f(gl, offset, 1, 2, 3, 4);
   if (allocations || executable->changes != changes + 1)
      fail(__LINE__, "setting a uniform allocates, or counts as a change when it is none");
}

/* Returns the first GL error. */
static GLenum run_failing_at(long allocation, void (*work)(struct context *gl))
{
   struct share_group group = {0};
   struct context gl = {.group = &group};
   gl.language.limits = (struct arbsl_language_limits){
      .size = sizeof gl.language.limits,
      .lights = 8,
      .clip_planes = 6,
      .texture_units = 2,
      .texture_coords = 2,
      .vertex_attribs = 16,
      .draw_buffers = 1,
      .varying_floats = 32,
      .uniform_components = {512, 64},
      .texture_image_units = {0, 2},
      .combined_texture_image_units = 2,
   };
   shader_namespace_init(&group.shaders);
   allocations = 0;
   failing_allocation = allocation;
   work(&gl);
   shader_state_finish(&gl.shader);
   shader_namespace_finish(&group.shaders);
   if (live_blocks)
      fail(__LINE__, "%ld blocks leak when allocation %ld fails", live_blocks, allocation);
   return gl.error;
}

static void each_allocation_may_fail(void)
{
   if (run_failing_at(0, set_uniforms) || run_failing_at(0, use_program) || !allocations)
      fail(__LINE__, "the program does not build through the wrappers");
   for (long allocation = allocations; allocation > 0; allocation--)
      if (run_failing_at(allocation, use_program) != GL_OUT_OF_MEMORY)
         fail(__LINE__, "the failure of allocation %ld is not GL_OUT_OF_MEMORY", allocation);
}

const struct test tests[] = {
   TEST(each_allocation_may_fail),
   {0},
};
