/*
 * Overhears what a driver prints on standard error, for a failure that it reports in no other way.
 * The text still goes out. One thread listens at a time, and the others wait. It is part of the
 * boundary: see os.h.
 */
#ifndef UTIL_COMPLAINTS_H
#define UTIL_COMPLAINTS_H

#include <stdbool.h>

void listen_for_complaint(const char *words);
/* Returns whether they have been printed since. */
bool stop_listening(void);

#endif
