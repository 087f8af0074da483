/* The values of the parameters of the program's own ARB programs. */
#include "gl/context.h"
#include "gl/draw/internal_shader.h"
#include "gl/draw/own_glsl.h"
#include "gl/draw/state_uniforms.h"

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

static void read_parameter(struct context *gl, enum arbsl_stage stage,
                           struct own_parameter *parameter)
{
   GLenum target = program_target(stage);
   if (parameter->source == PARAMETER_ENVIRONMENT) {
      host.glGetProgramEnvParameterfvARB(target, parameter->index, parameter->value);
   } else if (parameter->source == PARAMETER_LOCAL) {
      bind_own_program(gl, stage);
      host.glGetProgramLocalParameterfvARB(target, parameter->index, parameter->value);
   } else if (parameter->source == PARAMETER_MATRIX) {
      read_matrix_column(parameter);
   }
}

void update_own_parameters(struct context *gl, enum arbsl_stage stage, own_parameters *parameters,
                           struct executable *executable)
{
   VECTOR_FOREACH (parameter, parameters)
      read_parameter(gl, stage, parameter);
   for (size_t i = 0; parameters->count && i < executable->slot_count; i++) {
      const struct uniform_slot *slot = &executable->slots[i];
      int first = internal_uniform_number(slot->variable, PARAMETER_PREFIX);
      unsigned element = (slot->first_value - slot->variable->location) / 4;
      if (first >= 0 && first + element < parameters->count)
         executable_store(executable, slot->first_value, parameters->items[first + element].value,
                          4);
   }
}
