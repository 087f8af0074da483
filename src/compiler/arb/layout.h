/*
 * Where the varyings travel when a stage is translated without the other. Such a stage follows the
 * layout in its `options.varyings`, which is the caller's or else comes from the declarations.
 */
#ifndef COMPILER_ARB_LAYOUT_H
#define COMPILER_ARB_LAYOUT_H

#include "compiler/arb/backend.h"

/* A layout, as it applies to one program. */
struct arb_places {
   int *components;    /* the hardware's for each of the shader's; -1 where there is none */
   const char **names; /* of the varying in each of the shader's slots */
   unsigned count;     /* of `components` */
   unsigned spare_set; /* the first that is past all of the layout's own varyings */
};

/* These two give a layout that lives in c->arena. */
const struct arbsl_arb_varyings *arb_lay_out_declarations(const struct translation *t);
/* From the routes of a finished translation. */
const struct arbsl_arb_varyings *arb_list_routes(const struct translation *t);

/* Fails if a varying has another type in the layout. */
struct arb_places arb_find_places(const struct translation *t);

/* After a translation that followed its declarations. */
void arb_warn_of_moved_coordinates(const struct translation *t);

#endif
