#include "gl/draw/own_vertex.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/stand_in.h"
#include "gl/draw/state_uniforms.h"
#include "util/hash.h"

/* It holds until the next call. NULL if memory ran out. */
static const char *read_text(struct context *gl)
{
   GLint length = 0;
   bind_own_program(gl, ARBSL_STAGE_VERTEX);
   host.glGetProgramivARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_LENGTH_ARB, &length);
   char *text = SCRATCH_ARRAY(&gl->fallback.scratch[SCRATCH_OWN_TEXT], char, (size_t)length + 1);
   if (!text)
      return NULL;
   host.glGetProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_STRING_ARB, text);
   text[length] = '\0';
   return text;
}

bool identify_own_vertex(struct context *gl, uint64_t *identity)
{
   const char *text = read_text(gl);
   if (!require(gl, text, GL_OUT_OF_MEMORY) || !require(gl, *text, GL_INVALID_OPERATION))
      return false;
   *identity = hash_bytes(text, strlen(text));
   return true;
}

static bool build(struct own_vertex *own, const char *text)
{
   if (setjmp(*own->arena.escape))
      return false;
   const char *source = translate_own_vertex(own, text);
   if (!source)
      return true;
   struct arbsl_program *program = build_stand_in(source, "ARB vertex program");
   own->executable = program ? executable_create(program) : NULL;
   return own->executable;
}

struct own_vertex *make_own_vertex(struct context *gl)
{
   const char *text = read_text(gl);
   struct own_vertex *own = text ? calloc(1, sizeof *own) : NULL;
   if (!own)
      return NULL;
   jmp_buf escape;
   own->arena.escape = &escape;
   bool built = build(own, text);
   own->arena.escape = NULL;
   if (built)
      return own;
   free_own_vertex(own);
   return NULL;
}

static void read_matrix_column(struct own_parameter *parameter)
{
   GLfloat matrix[16], columns[4][4];
   GLenum mode = host_integer(GL_MATRIX_MODE);
   host.glMatrixMode(GL_MATRIX0_ARB + parameter->index);
   host.glGetFloatv(GL_CURRENT_MATRIX_ARB, matrix);
   host.glMatrixMode(mode);
   modify_matrix(matrix, parameter->modifiers, (GLfloat *)columns);
   memcpy(parameter->value, columns[parameter->column], sizeof *columns);
}

void read_own_parameters(struct context *gl, struct own_vertex *own)
{
   const GLenum target = GL_VERTEX_PROGRAM_ARB;
   bind_own_program(gl, ARBSL_STAGE_VERTEX);
   VECTOR_FOREACH (parameter, &own->parameters) {
      if (parameter->source == PARAMETER_ENVIRONMENT)
         host.glGetProgramEnvParameterfvARB(target, parameter->index, parameter->value);
      else if (parameter->source == PARAMETER_LOCAL)
         host.glGetProgramLocalParameterfvARB(target, parameter->index, parameter->value);
      else if (parameter->source == PARAMETER_MATRIX)
         read_matrix_column(parameter);
   }

   struct executable *executable = own->executable;
   for (size_t i = 0; i < executable->slot_count; i++) {
      const struct uniform_slot *slot = &executable->slots[i];
      size_t number = strtoul(slot->variable->name + 1, NULL, 10) +
                      (slot->first_value - slot->variable->location) / 4;
      memcpy(&executable->values[slot->first_value], own->parameters.items[number].value,
             4 * sizeof(GLfloat));
   }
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
