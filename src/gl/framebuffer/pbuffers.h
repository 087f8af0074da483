/*
 * Where the host has no framebuffer objects, the context is made current on a pbuffer. Each plane
 * of that holds one image at a time, whose home is a texture: it is painted in when a draw needs
 * what it had, and copied home when something else needs the image or the plane. A context has a
 * few pbuffers, so that depth and stencil, which are slow to move, mostly stay where they are.
 */
#ifndef GL_FRAMEBUFFER_PBUFFERS_H
#define GL_FRAMEBUFFER_PBUFFERS_H

#include "gl/framebuffer/framebuffer.h"

enum { MOST_PBUFFERS = 4 };

struct resident {
   struct image_place place; /* with a reference; no texture if the plane is free */
   GLint layer;
   unsigned version; /* of the image at home */
   bool is_newer;    /* than that */
   bool is_sampled;  /* its home is a texture of the program's */
};

struct pbuffer_slot {
   struct pbuffer *pbuffer; /* NULL for none */
   GLsizei size[2];
   GLenum buffer;
   struct resident planes[PLANES];
   unsigned long last_use;
};

struct pbuffer_state {
   struct pbuffer_slot slots[MOST_PBUFFERS], *current; /* NULL on the program's surfaces */
   unsigned char bits[COMPONENTS];                     /* of each; zero until there has been one */
   GLenum window_draw_buffer, window_read_buffer;      /* while one is current */
   struct pbuffer_slot spare, *before_spare;           /* it never has a resident */
   bool is_scarce;                                     /* the last try to add one failed */
   unsigned long uses;
};

/*
 * Makes a pbuffer current that can hold these, by plane. It is given those of the mask `planes`,
 * though not the pixels of those in `replaced`. False, with no error set, if that cannot be done.
 */
bool enter_pbuffer(struct context *gl, const struct attachment *attachments[PLANES],
                   unsigned planes, unsigned replaced);
/* Only sees to it that there is one. */
bool reserve_pbuffer(struct context *gl, const struct attachment *attachments[PLANES]);
/* These three are about the current pbuffer, if any. The last is the first two together. */
void save_sampled(struct context *gl);
void leave_pbuffer(struct context *gl);
void enter_window(struct context *gl);
/*
 * One more, for the layer's own drawing, with 8 bits in each channel. The first sees to it that it
 * has that size. The last goes back to the surface that the second left.
 */
bool reserve_spare_pbuffer(struct context *gl, const GLsizei size[2]);
bool enter_spare_pbuffer(struct context *gl);
void leave_spare_pbuffer(struct context *gl);
/* Those planes of the current pbuffer. */
void note_drawn_planes(struct context *gl, unsigned planes);
/* Brings home what has been drawn into the texture, or into any if that is NULL. */
bool settle_texture(struct context *gl, const struct texture *texture, unsigned planes);
/* Lets go of the images that nothing else refers to. */
void drop_orphans(struct context *gl);
/* The context is not current. */
void pbuffer_state_finish(struct context *gl);

#endif
