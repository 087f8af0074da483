/* What a context offers, given its host and ARBSL_BACKEND and ARBSL_PROFILE. */
#ifndef GL_OFFER_H
#define GL_OFFER_H

#include <arbsl/arb.h>

struct context;

/* The GLSL that the context offers. */
struct language {
   struct arbsl_language_limits limits;
   unsigned disabled_extensions; /* enum arbsl_extension */
};

enum backend { BACKEND_AUTO, BACKEND_ARB, BACKEND_SOFTWARE };

struct offer {
   char *extensions; /* NULL until the context has been current */
   char version[48];
   enum backend backend;
   bool host_is_mesa, helps_mesa; /* see draw/mesa_faults.h */
   bool host_filters_in_bytes;
   struct arbsl_arb_profile profile;
   struct {
      bool opengl_2; /* and so separate stencil and the point sprite origin */
      bool buffers, draw_buffers, blend_equation_separate, two_sided_stencil, point_sprite;
      bool framebuffers;      /* EXT_framebuffer_object */
      bool read_framebuffers; /* EXT_framebuffer_blit */
      bool any_texture_size;  /* ARB_texture_non_power_of_two */
      bool pixel_buffers, float_textures, float_colors;
      bool parameter_arrays; /* EXT_gpu_program_parameters */
      unsigned texture_coords;
   } host_has;
};

/* Fills in gl->offer and gl->language. False if the layer cannot stand on the current context. */
bool make_offer(struct context *gl);

/* Generated. */
extern const struct offered_extension {
   const char *name;
   const char *need; /* an extension of the host, or NULL */
   bool embedded;
} offered_extensions[];
extern const size_t offered_extension_count;

#endif
