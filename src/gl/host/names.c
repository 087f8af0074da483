#include "gl/host/names.h"

#include "gl/context.h"
#include "util/os.h"

enum { HIGHEST = 0xffffff, RANGE = HIGHEST / 2 };

/*
 * A program may bind objects under small names of its own choice, without generating them. So the
 * layer's names count down from a large one, and none comes back while it may be bound.
 */
GLuint unused_host_name(name_test *is_taken)
{
   static atomic_uint taken;
   GLuint name;
   do
      name = HIGHEST - taken++ % RANGE;
   while (is_taken(name));
   return name;
}

/*
 * Mesa generates names above the highest in use, which may be the layer's. Programs index arrays by
 * theirs, or keep them in 16 bits, so they get those that they would have got without the layer.
 */
static void keep_small(GLuint *name, GLuint *last)
{
   if (*name <= HIGHEST - RANGE) {
      *last = MAX2(*last, *name);
      return;
   }
   host.glDeleteProgramsARB(1, name);
   do
      *name = ++*last;
   while (host.glIsProgramARB(*name));
}

void adapt_glGenProgramsARB(struct context *gl, GLsizei n, GLuint *programs)
{
   lock_take(&gl->group->lock);
   host.glGenProgramsARB(n, programs);
   for (GLsizei i = 0; programs && i < n; i++)
      keep_small(&programs[i], &gl->group->last_program);
   lock_release(&gl->group->lock);
}
