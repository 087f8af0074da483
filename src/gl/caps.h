/* What a context offers, given its host and ARBSL_BACKEND and ARBSL_PROFILE. */
#ifndef GL_CAPS_H
#define GL_CAPS_H

#include "gl/entry_points.h"
#include "gl/host/description.h"

struct context;

/* A driver that accepts a longer one compiles it for many seconds, and the CPU is done sooner. */
enum { LONGEST_HOST_PROGRAM = 4096 };

/* The GLSL that the context offers. */
struct language {
   struct arbsl_language_limits limits;
   unsigned disabled_extensions; /* enum arbsl_extension */
};

enum backend { BACKEND_AUTO, BACKEND_ARB, BACKEND_SOFTWARE };

struct caps {
   char *extensions; /* NULL until the context has been current */
   bool has[EXTENSION_COUNT];
   char version[48];
   enum backend backend;
   struct arbsl_arb_profile profile; /* what programs are translated for */
};

/* Fills in gl->host, caps and language. False if the layer cannot stand on this context. */
bool init_caps(struct context *gl);

/* Generated. */
extern const struct offered_extension {
   const char *name;
   enum extension index;
   const char *needs[4]; /* extensions of the host */
   uint32_t features;    /* that it needs too, native or emulated */
   bool embedded, unadvertised;
} offered_extensions[];
extern const size_t offered_extension_count;

#endif
