#include "compiler/operations.h"

const char *operation_spelling(enum operation operation)
{
   static const char *const spellings[OP_COUNT] = {"",
#define X(name, spelling) spelling,
                                                   OPERATIONS(X)
#undef X
   };
   return spellings[operation];
}

void texture_form_print(struct text *text, struct texture_form form)
{
   static const char *const lods[] = {"", "_bias", "_lod", "_gradient"};
   static const char *const accesses[] = {"texture", "texel", "texture_size"};
   text_printf(text, "%s%s%s", accesses[form.access], form.projective ? "_projective" : "",
               lods[form.lod]);
   if (texture_form_has_offset(form))
      text_printf(text, "_offset[%d, %d, %d]", form.offset[0], form.offset[1], form.offset[2]);
}
