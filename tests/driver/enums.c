/*
 * Mesa takes the enums of features that the driver does not list. So each function that takes enums
 * gets a screen, which swaps those for one that nobody knows. Mesa then raises the proper error.
 */
#include <string.h>

#include "oldgl.h"

static const struct {
   GLenum value;
   struct origin origin;
} newer[] = {
#include "enums.inc"
};

static bool is_missing[0x10000];

void find_missing_enums(void)
{
   for (size_t i = 0; i < COUNT_OF(newer); i++)
      is_missing[newer[i].value] = !is_provided(newer[i].origin);
}

static GLenum screen(GLenum value)
{
   return value < COUNT_OF(is_missing) && is_missing[value] ? NO_ENUM : value;
}

/* GL_RED is old, but as an internal format it came with GL_RG. */
static GLenum screen_format(GLenum format)
{
   return format == GL_RED && is_missing[GL_RG] ? NO_ENUM : screen(format);
}

static GLenum screen_parameter(GLenum name, double value)
{
   bool wraps = name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T || name == GL_TEXTURE_WRAP_R;
   bool may_be_enum = value >= 0 && value < NO_ENUM;
   return wraps && may_be_enum && is_missing[(GLenum)value] ? NO_ENUM : screen(name);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SCREENED(result, name, parameters, arguments, keyword) \
   static void *behind_##name;                                 \
   static result screened_##name parameters                    \
   {                                                           \
      keyword((result(*) parameters)behind_##name) arguments;  \
   }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "screens.inc"
#undef SCREENED

void *screen_function(const char *name, void *function)
{
   static const struct {
      const char *name;
      void *screen, **behind;
   } screens[] = {
#define SCREENED(result, name, ...) {#name, screened_##name, &behind_##name},
#include "screens.inc"
   };
   for (size_t i = 0; function && i < COUNT_OF(screens); i++) {
      if (!strcmp(name, screens[i].name)) {
         *screens[i].behind = function;
         return screens[i].screen;
      }
   }
   return function;
}
