#include "util/complaints.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "util/os.h"

static struct lock turn;
/* It is never closed, since another thread may still be writing to it. */
static FILE *relay;
static FILE *_Atomic original;
static const char *_Atomic awaited;
static atomic_bool was_heard;

static ssize_t pass_on(void *cookie, const char *bytes, size_t size)
{
   (void)cookie;
   const char *words = awaited;
   if (memmem(bytes, size, words, strlen(words)))
      was_heard = true;
   return (ssize_t)fwrite(bytes, 1, size, original);
}

/* The GNU C library lets a program set `stderr`. That leaves the file descriptor as it is. */
void listen_for_complaint(const char *words)
{
   lock_take(&turn);
   if (!relay && (relay = fopencookie(NULL, "w", (cookie_io_functions_t){.write = pass_on})))
      setbuf(relay, NULL);
   awaited = words;
   was_heard = false;
   original = stderr == relay ? original : stderr;
   stderr = relay ? relay : stderr;
}

bool stop_listening(void)
{
   stderr = original;
   bool result = was_heard;
   lock_release(&turn);
   return result;
}
