/*
 * What the files that translate an ARB program share. The host has checked the text, so what is not
 * understood belongs to an extension that the layer does not offer.
 */
#ifndef GL_DRAW_OWN_READER_H
#define GL_DRAW_OWN_READER_H

#include <stdlib.h>

#include "gl/draw/internal_shader.h"
#include "gl/draw/own_glsl.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$" DIGITS

/* A result is a register whose name is "=" and its GLSL. It is copied there at the end. */
struct symbol {
   const char *name, *glsl;
};

struct reader {
   struct arena *arena;
   enum arbsl_stage stage;
   const char *at;
   struct own_glsl glsl;
   struct text declarations, statements;
   struct text position_text;
   const char *copied; /* the end of what that has been made from */
   VECTOR(struct symbol) symbols;
   unsigned variable_count;
   uint32_t samplers; /* a bit for each unit that has one declared */
   GLenum fog_mode;   /* or 0 */
   bool has_draw_buffers;
};

static inline bool is_fragment(const struct reader *r)
{
   return r->stage == ARBSL_STAGE_FRAGMENT;
}

/* ---- own_operands.c: what these return is GLSL ---- */

const char *declare_register(struct reader *r, const char *name, bool is_address);
/* What follows ATTRIB, PARAM, OUTPUT or ALIAS. */
void read_definition(struct reader *r);
/* A name, or a binding. */
const char *read_register(struct reader *r);
/* That, or an element of an array. */
const char *read_source(struct reader *r);

/* ---- Tokens ---- */

/* Nothing is left to read afterwards, so every loop ends. */
static inline void give_up(struct reader *r, const char *at)
{
   if (!r->glsl.fault)
      r->glsl.fault = arena_printf(
         r->arena, "its ARB %s program has \"%.*s\", which is not offered",
         is_fragment(r) ? "fragment" : "vertex", (int)MIN2(strcspn(at, ";\r\n"), 60), at);
   r->at = "";
}

static inline const char *skip_space(struct reader *r)
{
   while (*(r->at += strspn(r->at, " \t\r\n")) == '#')
      r->at += strcspn(r->at, "\r\n");
   return r->at;
}

static inline bool take(struct reader *r, const char *token)
{
   size_t length = strlen(token);
   bool is_word = strchr(NAME_CHARACTERS, *token);
   if (strncmp(skip_space(r), token, length) ||
       (is_word && strspn(r->at, NAME_CHARACTERS) > length))
      return false;
   r->at += length;
   return true;
}

static inline void expect(struct reader *r, const char *token)
{
   if (!take(r, token))
      give_up(r, r->at);
}

static inline const char *read_word(struct reader *r)
{
   size_t length = strspn(skip_space(r), NAME_CHARACTERS);
   const char *word = arena_strndup(r->arena, r->at, length);
   r->at += length;
   if (!length)
      give_up(r, r->at);
   return word;
}

static inline unsigned read_integer(struct reader *r)
{
   return strtoul(read_word(r), NULL, 10);
}

static inline bool read_sign(struct reader *r)
{
   return !take(r, "+") && take(r, "-");
}

static inline float read_number(struct reader *r)
{
   bool negates = read_sign(r);
   char *end;
   float number = parse_float(skip_space(r), &end);
   r->at = end;
   return negates ? -number : number;
}

static inline void copy_up_to(struct reader *r, const char *end)
{
   if (!r->glsl.fault)
      text_append(&r->position_text, r->copied, end - r->copied);
   r->copied = r->at;
}

#endif
