/* OLDGL_CHIP and OLDGL_LOG: reports a chip's program limits, and refuses programs beyond them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oldgl.h"

static const struct chip {
   const char *name;
   int image_units;
   struct usage vertex, fragment;
} chips[] = {
   {"minimum", 16, {128, 0, 0, 0, 12, 96}, {72, 48, 24, 4, 16, 24}},
   {"gma", 8, {128, 0, 0, 0, 12, 96}, {96, 64, 32, 4, 16, 32}}, /* assumed: the i915's fragments */
   {"r300", 16, {256, 0, 0, 0, 32, 256}, {96, 64, 32, 4, 32, 32}},
   {"r400", 16, {256, 0, 0, 0, 32, 256}, {512, 512, 512, 4, 64, 32}},
};

/* The options of programs, each with the extension that it needs. */
static const struct {
   const char *option, *extension;
} options[] = {
   {"ARB_draw_buffers", "GL_ARB_draw_buffers"},
   {"ATI_draw_buffers", "GL_ATI_draw_buffers"},
   {"ARB_fragment_program_shadow", "GL_ARB_fragment_program_shadow"},
};

/* NULL where Mesa's own limits apply. */
static const struct chip *find_chip(void)
{
   const char *name = getenv("OLDGL_CHIP");
   if (!name || !*name)
      return NULL;
   for (size_t i = 0; i < COUNT_OF(chips); i++)
      if (!strcmp(name, chips[i].name))
         return &chips[i];
   refuse_setting("OLDGL_CHIP");
}

static const struct usage *chip_limits(GLenum target)
{
   const struct chip *chip = find_chip();
   if (!chip)
      return NULL;
   return target == GL_VERTEX_PROGRAM_ARB ? &chip->vertex : &chip->fragment;
}

int chip_image_units(void)
{
   const struct chip *chip = find_chip();
   return chip ? chip->image_units : 0;
}

static bool has_missing_option(const char *text)
{
   for (size_t i = 0; i < COUNT_OF(options); i++)
      if (strstr(text, options[i].option) && !has_extension(options[i].extension))
         return true;
   return false;
}

static bool fits(GLenum target, const struct usage *use, const struct usage *max)
{
   if (use->total > max->total || use->temps > max->temps || use->params > max->params)
      return false;
   return target == GL_VERTEX_PROGRAM_ARB ||
          (use->alu <= max->alu && use->tex <= max->tex && use->indirections <= max->indirections);
}

static void log_program(GLenum target, const struct usage *use, bool accepted)
{
   const char *path = getenv("OLDGL_LOG");
   FILE *log = path ? fopen(path, "a") : NULL;
   if (!log)
      return;
   fprintf(log, "%s %s total=%d alu=%d tex=%d indirections=%d temps=%d params=%d\n",
           target == GL_VERTEX_PROGRAM_ARB ? "vp" : "fp", accepted ? "accepted" : "refused",
           use->total, use->alu, use->tex, use->indirections, use->temps, use->params);
   fclose(log);
}

/* Whether the text has prefix followed by a number of at least limit. */
static bool indexes_past(const char *text, const char *prefix, int limit)
{
   while ((text = strstr(text, prefix)))
      if (strtol(text += strlen(prefix), NULL, 10) >= limit)
         return true;
   return false;
}

/* Mesa's count, from a scratch object; -1 where Mesa refuses the text, with its error set. */
static int count_parameters(GLenum target, GLenum format, const char *text)
{
   PFNGLGETPROGRAMIVARBPROC get = MESA(PFNGLGETPROGRAMIVARBPROC, glGetProgramivARB);
   PFNGLBINDPROGRAMARBPROC bind = MESA(PFNGLBINDPROGRAMARBPROC, glBindProgramARB);
   GLint bound, error_position, count;
   GLuint scratch;
   get(target, GL_PROGRAM_BINDING_ARB, &bound);
   MESA(PFNGLGENPROGRAMSARBPROC, glGenProgramsARB)(1, &scratch);
   bind(target, scratch);
   /* With the NUL, since Mesa looks for one in the copy that a display list keeps. */
   MESA(PFNGLPROGRAMSTRINGARBPROC, glProgramStringARB)(target, format, strlen(text) + 1, text);
   MESA(void (*)(GLenum, GLint *), glGetIntegerv)(GL_PROGRAM_ERROR_POSITION_ARB, &error_position);
   get(target, GL_PROGRAM_PARAMETERS_ARB, &count);
   bind(target, bound);
   MESA(PFNGLDELETEPROGRAMSARBPROC, glDeleteProgramsARB)(1, &scratch);
   return error_position == -1 ? count : -1;
}

static bool acceptable(GLenum target, GLenum format, char *text)
{
   const struct usage *max = chip_limits(target);
   int params = count_parameters(target, format, text);
   blank_comments(text);
   bool accepted = params >= 0 && !has_missing_option(text);
   if (max && (indexes_past(text, "texture[", chip_image_units()) ||
               indexes_past(text, "program.local[", max->params) ||
               indexes_past(text, "program.env[", max->params)))
      accepted = false;

   struct usage use = measure_program(text);
   use.params = params;
   accepted = accepted && (!max || fits(target, &use, max));
   log_program(target, &use, accepted);
   return accepted || params < 0; /* Mesa words its own refusals */
}

/* It is long enough that Mesa does not read past its end. */
static const char magenta_program[] = "!!ARBfp1.0\nTEMP t;\nMOV t, {1, 0, 1, 1};\n"
                                      "MOV t, t;\nMOV t, t;\nMOV t, t;\nMOV t, t;\nMOV t, t;\n"
                                      "MOV result.color, t;\nEND\n";

void program_string(GLenum target, GLenum format, GLsizei length, const void *source)
{
   if (length > 0 && (chip_limits(target) || screens_enums() || getenv("OLDGL_LOG"))) {
      char *text = strndup(source, length);
      if (!text)
         abort();
      if (!acceptable(target, format, text))
         source = "?", length = 1; /* fails to load, and leaves the object as it was */
      free(text);
   }
   if (length > 1 && target == GL_FRAGMENT_PROGRAM_ARB && getenv("OLDGL_MAGENTA"))
      source = magenta_program, length = sizeof magenta_program;
   bool spoils = length > 0 && target == GL_FRAGMENT_PROGRAM_ARB && getenv("OLDGL_TXP");
   char *spoiled = spoils ? spoil_projections(source, length) : NULL;
   if (spoiled)
      source = spoiled, length = (GLsizei)strlen(spoiled) + 1;
   MESA(PFNGLPROGRAMSTRINGARBPROC, glProgramStringARB)(target, format, length, source);
   free(spoiled);
}

void get_program(GLenum target, GLenum name, GLint *value)
{
   MESA(PFNGLGETPROGRAMIVARBPROC, glGetProgramivARB)(target, name, value);
   const struct usage *max = chip_limits(target);
   if (!max)
      return;
#define LIMIT(what, field)                                                                  \
   if (max->field &&                                                                        \
       (name == GL_MAX_PROGRAM_##what##_ARB || name == GL_MAX_PROGRAM_NATIVE_##what##_ARB)) \
   *value = max->field
   LIMIT(INSTRUCTIONS, total);
   LIMIT(ALU_INSTRUCTIONS, alu);
   LIMIT(TEX_INSTRUCTIONS, tex);
   LIMIT(TEX_INDIRECTIONS, indirections);
   LIMIT(TEMPORARIES, temps);
   LIMIT(PARAMETERS, params);
   if (name == GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB || name == GL_MAX_PROGRAM_ENV_PARAMETERS_ARB)
      *value = max->params;
}
