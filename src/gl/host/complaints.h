/*
 * Overhears what a driver prints on standard error, for a failure that it reports in no other way.
 * The text still goes out. One thread listens at a time, and the others wait.
 */
#ifndef GL_HOST_COMPLAINTS_H
#define GL_HOST_COMPLAINTS_H

#include <stdbool.h>

void listen_for_complaint(const char *words);
/* Returns whether they have been printed since. */
bool stop_listening(void);

#endif
