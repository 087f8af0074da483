/* The drivers that complain on standard error do not exist for Windows. */
#include "util/complaints.h"

void listen_for_complaint(const char *words)
{
   (void)words;
}

bool stop_listening(void)
{
   return false;
}
