#include "gl/draw/own_programs.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/own_glsl.h"
#include "util/hash.h"
#include "util/os.h"

/* ---- The table ---- */

struct entry {
   table_key key;
   struct own_text *text;
};

/* Each stage has a program 0 of its own. */
static table_key key_of(enum arbsl_stage stage, GLuint name)
{
   return name ? name : (table_key)(1 + stage) << 32;
}

static void release_text(struct own_text *text)
{
   if (text && !--text->references)
      free(text);
}

static void forget(struct own_programs *programs, table_key key)
{
   struct entry *entry = table_find(&programs->texts, key);
   if (!entry)
      return;
   release_text(entry->text);
   table_remove(&programs->texts, key);
   programs->changes++;
}

static GLuint bound_name(const struct context *gl, enum arbsl_stage stage)
{
   if (gl->host_state.program_borrowed[stage])
      return gl->host_state.own.programs[stage];
   GLint name = 0;
   host.glGetProgramivARB(program_target(stage), GL_PROGRAM_BINDING_ARB, &name);
   return name;
}

/* Takes over the text, unless memory ran out. */
static bool remember(struct context *gl, enum arbsl_stage stage, struct own_text *text)
{
   struct own_programs *programs = &gl->group->own_programs;
   table_key key = key_of(stage, bound_name(gl, stage));
   lock_take(&gl->group->lock);
   struct entry *entry = table_enter(&programs->texts, key, sizeof *entry);
   if (entry) {
      release_text(entry->text);
      entry->text = text;
   }
   programs->changes++;
   lock_release(&gl->group->lock);
   return require(gl, entry, GL_OUT_OF_MEMORY);
}

const struct own_text *bound_own_text(struct context *gl, enum arbsl_stage stage)
{
   struct own_programs *programs = &gl->group->own_programs;
   struct own_binding *binding = &gl->own_bindings[stage];
   GLuint name = bound_name(gl, stage);
   if (binding->name == name && binding->changes == programs->changes)
      return binding->text;
   release_text(binding->text);
   lock_take(&gl->group->lock);
   const struct entry *entry = table_find(&programs->texts, key_of(stage, name));
   *binding = (struct own_binding){name, programs->changes, entry ? entry->text : NULL};
   if (entry)
      entry->text->references++;
   lock_release(&gl->group->lock);
   return binding->text;
}

void own_bindings_finish(struct context *gl)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      release_text(gl->own_bindings[stage].text);
}

void own_programs_finish(struct own_programs *programs)
{
   for (const struct entry *entry; (entry = table_any(&programs->texts));)
      forget(programs, entry->key);
}

/* ---- Commands ---- */

static bool changes_text(const struct context *gl, GLenum target)
{
   return target == GL_FRAGMENT_PROGRAM_ARB &&
          (emulates(gl, FEATURE_RECTANGLE_TEXTURES) || emulates(gl, FEATURE_DRAW_BUFFERS) ||
           emulates(gl, FEATURE_SHADOW_PROGRAMS));
}

/* NULL if memory ran out. */
static struct own_text *create_text(const char *string, size_t length)
{
   struct own_text *text = calloc(1, sizeof *text + length + 1);
   if (text) {
      text->references = 1;
      text->hash = hash_bytes(string, length);
      memcpy(text->bytes, string, length);
   }
   return text;
}

/* Returns the error, after which the bound program is as it was. */
static GLenum load(struct context *gl, GLenum target, GLenum format, struct own_text *text,
                   size_t length)
{
   char *for_host = NULL;
   if (changes_text(gl, target)) {
      if (!(for_host = malloc(length + 1)))
         return GL_OUT_OF_MEMORY;
      memcpy(for_host, text->bytes, length + 1);
   }
   if (target == GL_FRAGMENT_PROGRAM_ARB)
      find_own_targets(text->bytes, text->targets,
                       host_has(gl, FEATURE_RECTANGLE_TEXTURES) ? NULL : for_host);
   if (for_host)
      text->has_hidden_options =
         hide_options(for_host, emulates(gl, FEATURE_DRAW_BUFFERS) ? gl->host.draw_buffers : 0,
                      emulates(gl, FEATURE_SHADOW_PROGRAMS));
   collect_host_errors(gl);
   prepare_own_load(gl);
   host.glProgramStringARB(target, format, (GLsizei)length, for_host ? for_host : text->bytes);
   free(for_host);
   return host.glGetError();
}

void layer_glProgramStringARB(struct context *gl, GLenum target, GLenum format, GLsizei len,
                              const void *string)
{
   if (!require(gl, len >= 0 && (string || !len), GL_INVALID_VALUE))
      return;
   struct own_text *text = create_text(len ? string : "", len);
   if (!require(gl, text, GL_OUT_OF_MEMORY))
      return;
   GLenum error = load(gl, target, format, text, len);
   set_error(gl, error);
   enum arbsl_stage stage =
      target == GL_VERTEX_PROGRAM_ARB ? ARBSL_STAGE_VERTEX : ARBSL_STAGE_FRAGMENT;
   if (error || !remember(gl, stage, text))
      free(text);
}

void adapt_glGetProgramStringARB(struct context *gl, GLenum target, GLenum pname, void *string)
{
   host.glGetProgramStringARB(target, pname, string);
   const struct own_text *text = changes_text(gl, target) && pname == GL_PROGRAM_STRING_ARB
                                    ? bound_own_text(gl, ARBSL_STAGE_FRAGMENT)
                                    : NULL;
   if (text)
      memcpy(string, text->bytes, strlen(text->bytes));
}

void adapt_glDeleteProgramsARB(struct context *gl, GLsizei n, const GLuint *programs)
{
   lock_take(&gl->group->lock);
   host.glDeleteProgramsARB(n, programs);
   for (GLsizei i = 0; programs && i < n; i++)
      forget(&gl->group->own_programs, programs[i]);
   lock_release(&gl->group->lock);
}
