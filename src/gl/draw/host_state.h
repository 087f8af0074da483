/*
 * Host state that both the program and the layer set. The program's own is remembered here. The
 * host keeps what the last draw needed, and changes only when the next draw needs something else
 * or the program is about to look.
 */
#ifndef GL_DRAW_HOST_STATE_H
#define GL_DRAW_HOST_STATE_H

#include <GL/gl.h>
#include <GL/glext.h>
#include <arbsl/arbsl.h>
#include <string.h>

#include "gl/command.h"
#include "gl/host/description.h"

enum enable {
   ENABLE_CLIP_PLANES = 0xff,
   ENABLE_VERTEX_PROGRAM = 1 << 8,
   ENABLE_FRAGMENT_PROGRAM = 1 << 9,
   ENABLE_TWO_SIDE = 1 << 10,
   ENABLE_POINT_SIZE = 1 << 11,
   ENABLE_POINT_SPRITE = 1 << 12,
   ENABLE_TWO_SIDED_STENCIL = 1 << 13,
};

struct host_state {
   struct {
      unsigned enables;
      unsigned coord_replace;             /* a bit a texture unit */
      GLuint programs[ARBSL_STAGE_COUNT]; /* while the layer's is bound in its place */
   } own, host;
   unsigned coord_replace_used; /* the units where the host has ever had it on */
   bool program_borrowed[ARBSL_STAGE_COUNT];
   /* What the program's last glProgramStringARB reported, once the layer has loaded over it. */
   struct {
      char *text;
      GLint position;
   } own_error;
};

static inline unsigned program_enable(enum arbsl_stage stage)
{
   return stage == ARBSL_STAGE_VERTEX ? ENABLE_VERTEX_PROGRAM : ENABLE_FRAGMENT_PROGRAM;
}

/* Whether sending `count` floats again would change nothing. */
static inline bool same_bits(const void *a, const void *b, size_t count)
{
   return !memcmp(a, b, count * sizeof(GLfloat));
}

static inline void assign_bits(unsigned *bits, unsigned mask, unsigned values)
{
   *bits = (*bits & ~mask) | (values & mask);
}

/* Gives the host's enables in `mask` the values in `enables`. */
void set_host_enables(struct context *gl, unsigned mask, unsigned enables);
/* After the host popped these attribute groups; `saved` is what the program had at the push. */
void restore_enables(struct context *gl, GLbitfield groups, unsigned saved);

void bind_layer_program(struct context *gl, enum arbsl_stage stage, GLuint name);
void bind_own_program(struct context *gl, enum arbsl_stage stage);
/* Call it before the program loads one of its own. */
void prepare_own_load(struct context *gl);
/* Call it before the layer loads a program. */
void save_own_program_error(struct context *gl);

bool query_host_state(const struct context *gl, GLenum name, GLint *value);

host_call_hook with_own_programs;

/* ---- environments.c ---- */

void set_host_coord_replace(struct context *gl, unsigned units);
/* After the host popped these attribute groups; `saved` is the program's mask at the push. */
void restore_environments(struct context *gl, GLbitfield groups, unsigned saved);

#endif
