/* What a loader lends a context: off-screen surfaces, for a host without framebuffer objects. */
#ifndef GL_HOST_SURFACES_H
#define GL_HOST_SURFACES_H

#include <stdbool.h>

struct pbuffer;

/* A loader's record of a context starts with one. */
struct surfaces {
   /*
    * For the current context: with 8 bits of each of red, green, blue and alpha, a depth and a
    * stencil buffer, or as much of that as it can be made current on. NULL if there is none.
    */
   struct pbuffer *(*create)(struct surfaces *surfaces, int width, int height);
   /* The pbuffer is not current, and the context need not be. */
   void (*destroy)(struct surfaces *surfaces, struct pbuffer *pbuffer);
   /*
    * Moves the current context to the pbuffer, or for NULL back to the surfaces that the program
    * gave it, which have kept their pixels. False if it stays where it was.
    */
   bool (*enter)(struct surfaces *surfaces, struct pbuffer *pbuffer);
};

#endif
