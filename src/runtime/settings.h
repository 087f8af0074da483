/* What the environment asks of the runtime. It is read once, and not at all in a setuid process. */
#ifndef RUNTIME_SETTINGS_H
#define RUNTIME_SETTINGS_H

#include <limits.h>

#include "runtime/isa.h"
#include "runtime/kernel.h"

struct runtime_settings {
   enum kernel_tier tier;
   enum isa isa;
   char compiler[PATH_MAX];
   char cache_folder[PATH_MAX]; /* empty if there is none */
   /* All that the C compiler gets of the environment, ended by NULL. */
   char *compiler_environment[3];
};

const struct runtime_settings *runtime_settings(void);

#endif
