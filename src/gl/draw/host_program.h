/* Loading the layer's ARB programs into the host. */
#ifndef GL_DRAW_HOST_PROGRAM_H
#define GL_DRAW_HOST_PROGRAM_H

#include <GL/gl.h>
#include <arbsl/arbsl.h>

struct context;
struct share_group;

enum { MAX_SHARED_PROGRAMS = 32 };

/*
 * Variants with a stage on the CPU mostly need the same few short programs, and a driver may take
 * longer to compile one than the CPU takes over a first frame. A context has a set of them. When
 * it goes it can no longer delete them, so the next one of its share group takes the set over.
 */
struct shared_programs {
   struct shared_programs *next_spare;
   unsigned count;
   struct shared_program {
      char *text;
      GLuint name;
   } programs[MAX_SHARED_PROGRAMS];
};

struct host_program {
   GLuint name; /* 0 for none */
   bool is_shared;
};

/* A bit for each stage: whether it has been tried yet, and whether the driver gave a verdict. */
struct verdicts {
   unsigned tried, given;
};

/* Whether the driver hides its refusals, and they can be heard all the same. */
bool gives_verdicts(struct context *gl, enum arbsl_stage stage);

/* NULL, or why the host's program is of no use. Either way it has to be deleted. */
const char *load_host_program(struct context *gl, enum arbsl_stage stage, const char *text,
                              bool may_share, struct host_program *program);
void delete_host_program(const struct host_program *program);

/* NULL if memory ran out. */
struct shared_programs *adopt_shared_programs(struct share_group *group);
void leave_shared_programs(struct share_group *group, struct shared_programs *shared);
void free_spare_programs(struct share_group *group);

#endif
