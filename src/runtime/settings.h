/* What the environment asks of the runtime. It is read once, and not at all in a setuid process. */
#ifndef RUNTIME_SETTINGS_H
#define RUNTIME_SETTINGS_H

#include "runtime/isa.h"
#include "runtime/kernel.h"

struct runtime_settings {
   enum kernel_tier tier;
   enum isa isa;
};

const struct runtime_settings *runtime_settings(void);

#endif
