/* What each side gives os/settings.c. */
#ifndef UTIL_OS_ENVIRONMENT_H
#define UTIL_OS_ENVIRONMENT_H

/* NULL if it is unset, or the process is setuid. */
const char *environment_variable(const char *name);

#endif
