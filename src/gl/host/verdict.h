/*
 * What a driver that hides its refusals really made of a program. Mesa's r300 and i915 send a debug
 * message for each program that they compile, and none if they give up. The layer has KHR_debug of
 * its own, so the program sees nothing of the host's.
 */
#ifndef GL_HOST_VERDICT_H
#define GL_HOST_VERDICT_H

#include "gl/host/description.h"

struct hearing {
   struct compiled {
      unsigned count; /* of the stage's programs that the driver compiled without complaint */
      /* Of the last of them; zero where the driver does not say. */
      unsigned instructions, temporaries, indirections;
   } stages[ARBSL_STAGE_COUNT];

   bool was_enabled, is_listening;
   void *callback, *user;
};

/* The host has FEATURE_HOST_MESSAGES. Its errors are lost from the first call to the second. */
void open_hearing(const struct host_description *description, struct hearing *hearing);
void close_hearing(struct hearing *hearing);

/* After the upload of one program: NULL, or why it is of no use. */
const char *find_objection(const struct host_description *description, enum arbsl_stage stage,
                           const struct hearing *hearing);

#endif
