#include "gl/draw/host_program.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/host/padding.h"
#include "gl/host/verdict.h"
#include "util/os.h"

enum { LONGEST_SHARED_TEXT = 1024 };

static void send_text(const struct context *gl, enum arbsl_stage stage, const char *text)
{
   bool pads = stage == ARBSL_STAGE_FRAGMENT && host_has_fault(gl, FAULT_READS_PAST_PROGRAMS);
   char *padded = pads ? pad_fragment_program(text) : NULL;
   text = padded ? padded : text;
   host.glProgramStringARB(program_target(stage), GL_PROGRAM_FORMAT_ASCII_ARB,
                           (GLsizei)strlen(text), text);
   free(padded);
}

/* `hearing` may be NULL. */
static const char *upload(struct context *gl, enum arbsl_stage stage, const char *text, GLuint name,
                          struct hearing *hearing)
{
   collect_host_errors(gl);
   save_own_program_error(gl);
   bind_layer_program(gl, stage, name);
   if (hearing)
      open_hearing(&gl->host, hearing);
   send_text(gl, stage, text);
   GLenum error = host.glGetError();
   if (hearing)
      close_hearing(hearing);
   if (error || host_integer(GL_PROGRAM_ERROR_POSITION_ARB) != -1) {
      const char *complaint = (const char *)host.glGetString(GL_PROGRAM_ERROR_STRING_ARB);
      return complaint && *complaint ? complaint : "the driver refused its ARB program";
   }
   GLint native = false;
   host.glGetProgramivARB(program_target(stage), GL_PROGRAM_UNDER_NATIVE_LIMITS_ARB, &native);
   return native ? NULL : "its ARB program is over the driver's native limits";
}

/* It depends on the chip, the stage and the version, so a program that must fit is tried. */
bool gives_verdicts(struct context *gl, enum arbsl_stage stage)
{
   static const char *const shortest[ARBSL_STAGE_COUNT] = {
      [ARBSL_STAGE_VERTEX] = "!!ARBvp1.0\nMOV result.position, vertex.position;\nEND\n",
      [ARBSL_STAGE_FRAGMENT] = "!!ARBfp1.0\nMOV result.color, fragment.color;\nEND\n",
   };
   if (!(gl->verdicts.tried >> stage & 1) && host_has_fault(gl, FAULT_HIDES_REFUSALS) &&
       host_has(gl, FEATURE_HOST_MESSAGES)) {
      struct hearing hearing;
      struct host_program program = {.name = unused_host_name(host.glIsProgramARB)};
      if (!upload(gl, stage, shortest[stage], program.name, &hearing) &&
          hearing.stages[stage].count)
         gl->verdicts.given |= 1u << stage;
      delete_host_program(&program);
   }
   gl->verdicts.tried |= 1u << stage;
   return gl->verdicts.given >> stage & 1;
}

static const char *load(struct context *gl, enum arbsl_stage stage, const char *text, GLuint name)
{
   if (!gives_verdicts(gl, stage))
      return upload(gl, stage, text, name, NULL);
   struct hearing hearing;
   const char *fault = upload(gl, stage, text, name, &hearing);
   return fault ? fault : find_objection(&gl->host, stage, &hearing);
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
   *program = (struct host_program){.name = unused_host_name(host.glIsProgramARB)};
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
   lock_take(&group->lock);
   struct shared_programs *shared = group->spare_programs;
   if (shared)
      group->spare_programs = shared->next_spare;
   lock_release(&group->lock);
   return shared ? shared : calloc(1, sizeof *shared);
}

void leave_shared_programs(struct share_group *group, struct shared_programs *shared)
{
   lock_take(&group->lock);
   shared->next_spare = group->spare_programs;
   group->spare_programs = shared;
   lock_release(&group->lock);
}

void free_spare_programs(struct share_group *group)
{
   for (struct shared_programs *shared; (shared = group->spare_programs); free(shared)) {
      group->spare_programs = shared->next_spare;
      for (unsigned i = 0; i < shared->count; i++)
         free(shared->programs[i].text);
   }
}
