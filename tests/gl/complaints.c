/* A driver's complaint on standard error is heard, and still goes out. */
#include "util/complaints.h"
#include "../support/harness.h"

#include <stdio.h>
#include <string.h>

static bool is_heard(const char *said)
{
   listen_for_complaint("bad swizzle");
   fprintf(stderr, "%s: %08x\n", said, 0xfd1);
   return stop_listening();
}

static void complaints_are_heard_and_passed_on(void)
{
   char printed[128] = "";
   FILE *real = stderr, *own = fmemopen(printed, sizeof printed, "w");
   stderr = own;
   bool is_right = is_heard("A bad swizzle") && !is_heard("All is well") && stderr == own;
   stderr = real;
   fclose(own);
   CHECK(is_right);
   CHECK(!strcmp(printed, "A bad swizzle: 00000fd1\nAll is well: 00000fd1\n"));
}

const struct test tests[] = {
   TEST(complaints_are_heard_and_passed_on),
   {0},
};
