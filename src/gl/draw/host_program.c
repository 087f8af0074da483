#include "gl/draw/host_program.h"

#include <stdlib.h>

#include "gl/context.h"

enum { LONGEST_SHARED_TEXT = 1024 };

static const char *load(struct context *gl, enum arbsl_stage stage, const char *text, GLuint name)
{
   collect_host_errors(gl);
   save_own_program_error(gl);
   bind_layer_program(gl, stage, name);
   host.glProgramStringARB(program_target(stage), GL_PROGRAM_FORMAT_ASCII_ARB,
                           (GLsizei)strlen(text), text);
   if (host.glGetError() || host_integer(GL_PROGRAM_ERROR_POSITION_ARB) != -1) {
      const char *complaint = (const char *)host.glGetString(GL_PROGRAM_ERROR_STRING_ARB);
      return complaint && *complaint ? complaint : "the driver refused its ARB program";
   }
   GLint native = false;
   host.glGetProgramivARB(program_target(stage), GL_PROGRAM_UNDER_NATIVE_LIMITS_ARB, &native);
   return native ? NULL : "its ARB program is over the driver's native limits";
}

const char *load_host_program(struct context *gl, enum arbsl_stage stage, const char *text,
                              bool may_share, struct host_program *program)
{
   struct shared_programs *shared = gl->shared_programs;
   for (unsigned i = 0; may_share && i < shared->count; i++) {
      if (!strcmp(shared->programs[i].text, text)) {
         *program = (struct host_program){shared->programs[i].name, true};
         return NULL;
      }
   }
   *program = (struct host_program){unused_host_name(host.glIsProgramARB)};
   const char *fault = load(gl, stage, text, program->name);
   if (fault || !may_share || shared->count == MAX_SHARED_PROGRAMS ||
       strlen(text) > LONGEST_SHARED_TEXT)
      return fault;
   shared->programs[shared->count] = (struct shared_program){strdup(text), program->name};
   program->is_shared = shared->programs[shared->count].text;
   shared->count += program->is_shared;
   return NULL;
}

void delete_host_program(const struct host_program *program)
{
   if (program->name && !program->is_shared)
      host.glDeleteProgramsARB(1, &program->name);
}

struct shared_programs *adopt_shared_programs(struct share_group *group)
{
   pthread_mutex_lock(&group->lock);
   struct shared_programs *shared = group->spare_programs;
   if (shared)
      group->spare_programs = shared->next_spare;
   pthread_mutex_unlock(&group->lock);
   return shared ? shared : calloc(1, sizeof *shared);
}

void leave_shared_programs(struct share_group *group, struct shared_programs *shared)
{
   pthread_mutex_lock(&group->lock);
   shared->next_spare = group->spare_programs;
   group->spare_programs = shared;
   pthread_mutex_unlock(&group->lock);
}

void free_spare_programs(struct share_group *group)
{
   for (struct shared_programs *shared; (shared = group->spare_programs); free(shared)) {
      group->spare_programs = shared->next_spare;
      for (unsigned i = 0; i < shared->count; i++)
         free(shared->programs[i].text);
   }
}
