#include "gl/host/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "gl/host/functions.h"
#include "util/complaints.h"

/* A message reads like "FS shader: 12 inst, 2 tex, 1 tex_indirect, 3 temps". */
static const char *const headings[ARBSL_STAGE_COUNT] = {
   [ARBSL_STAGE_VERTEX] = "VS shader:",
   [ARBSL_STAGE_FRAGMENT] = "FS shader:",
};

static unsigned figure(const char *message, const char *label)
{
   const char *start = strstr(message, label);
   while (start && start > message && start[-1] != ' ')
      start--;
   return start ? (unsigned)strtoul(start, NULL, 10) : 0;
}

static void GLAPIENTRY hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const GLchar *message, const void *user)
{
   (void)source, (void)type, (void)id, (void)severity, (void)length;
   struct hearing *hearing = (struct hearing *)user;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (!strncmp(message, headings[stage], strlen(headings[stage])))
         hearing->stages[stage] = (struct compiled){
            .count = hearing->stages[stage].count + 1,
            .instructions = figure(message, " inst"),
            .temporaries = figure(message, " temps"),
            .indirections = figure(message, " tex_indirect"),
         };
}

/* Asking for synchronous messages would stop Mesa's own thread for good. */
void open_hearing(const struct host_description *description, struct hearing *hearing)
{
   const char *complaint = description->chip->driver->complaint;
   *hearing =
      (struct hearing){.was_enabled = host.glIsEnabled(GL_DEBUG_OUTPUT), .is_listening = complaint};
   if (complaint)
      listen_for_complaint(complaint);
   host.glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &hearing->callback);
   host.glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &hearing->user);
   host.glDebugMessageCallback(hear, hearing);
   host.glEnable(GL_DEBUG_OUTPUT);
}

void close_hearing(struct hearing *hearing)
{
   host_set_enabled(GL_DEBUG_OUTPUT, hearing->was_enabled);
   host.glDebugMessageCallback((GLDEBUGPROC)hearing->callback, hearing->user);
   host.glGetError(); /* which also waits for that thread */
   if (hearing->is_listening && stop_listening())
      hearing->stages[ARBSL_STAGE_FRAGMENT].count = 0;
}

static bool exceeds(unsigned used, unsigned limit)
{
   return limit && used > limit;
}

const char *find_objection(const struct host_description *description, enum arbsl_stage stage,
                           const struct hearing *hearing)
{
   const struct compiled *compiled = &hearing->stages[stage];
   const struct host_driver *driver = description->chip->driver;
   const unsigned *limits = description->profile.limits[stage];
   if (!compiled->count)
      return "the driver's compiler refused its ARB program";
   if (exceeds(compiled->indirections, limits[ARBSL_ARB_INDIRECTIONS]))
      return "the driver's code for it has too many texture indirections";
   if (stage == ARBSL_STAGE_VERTEX &&
       (exceeds(compiled->instructions + driver->late_vertex_instructions,
                limits[ARBSL_ARB_INSTRUCTIONS]) ||
        exceeds(compiled->temporaries + driver->late_vertex_temporaries,
                limits[ARBSL_ARB_TEMPORARIES])))
      return "the driver's code for it leaves no room for what a draw adds";
   return NULL;
}
