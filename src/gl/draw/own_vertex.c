#include "gl/draw/own_vertex.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/internal_shader.h"

bool identify_own_vertex(struct context *gl, uint64_t *identity)
{
   const struct own_text *text = bound_own_text(gl, ARBSL_STAGE_VERTEX);
   if (text)
      *identity = text->hash;
   return require(gl, text, GL_INVALID_OPERATION);
}

static bool build(struct own_vertex *own, const char *text)
{
   if (setjmp(*own->arena.escape))
      return false;
   struct own_glsl glsl = translate_own_program(&own->arena, ARBSL_STAGE_VERTEX, text);
   own->parameters = glsl.parameters;
   own->fault = glsl.fault;
   own->position_text = glsl.position_text;
   if (!glsl.source)
      return true;
   struct arbsl_program *program = build_internal_shader(glsl.source, "ARB vertex program");
   own->executable = program ? executable_create(program) : NULL;
   return own->executable;
}

struct own_vertex *make_own_vertex(struct context *gl)
{
   const struct own_text *text = gl->own_bindings[ARBSL_STAGE_VERTEX].text;
   struct own_vertex *own = text ? calloc(1, sizeof *own) : NULL;
   if (!own)
      return NULL;
   jmp_buf escape;
   own->arena.escape = &escape;
   bool built = build(own, text->bytes);
   own->arena.escape = NULL;
   if (built)
      return own;
   free_own_vertex(own);
   return NULL;
}

void read_own_parameters(struct context *gl, struct own_vertex *own)
{
   update_own_parameters(gl, ARBSL_STAGE_VERTEX, &own->parameters, own->executable);
}

void send_own_locals(const struct own_vertex *own)
{
   VECTOR_FOREACH (parameter, &own->parameters)
      if (parameter->source == PARAMETER_LOCAL)
         host.glProgramLocalParameter4fvARB(GL_VERTEX_PROGRAM_ARB, parameter->index,
                                            parameter->value);
}

void free_own_vertex(struct own_vertex *own)
{
   if (!own)
      return;
   executable_release(own->executable);
   arena_free(&own->arena);
   free(own);
}
