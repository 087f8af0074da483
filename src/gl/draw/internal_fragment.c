/*
 * Each context keeps the internal shaders that it drew with last, linked with their vertex shaders.
 */
#include "gl/draw/internal_fragment.h"

#include <stdlib.h>

#include "compiler/program.h"
#include "gl/draw/internal_shader.h"
#include "gl/draw/own_glsl.h"
#include "gl/draw/variant.h"

enum { CACHE_SIZE = 128 };

/* Compared as bytes, so it has no padding. */
struct key {
   uint64_t own_text; /* its hash, or 0 for fixed function */
   uint32_t vertex;   /* the serial number of that executable, or 0 */
   struct fixed_fragment_state fixed;
};

/* Where the two executables have one uniform of the vertex shader. */
struct copy {
   unsigned from, to, count;
};

struct internal_fragment {
   struct internal_fragment *next; /* that was used before it */
   struct key key;
   struct arena arena;
   struct executable *executable; /* one that failed is kept, so as not to be tried again */
   own_parameters parameters;
   VECTOR(struct copy) copies;
   uint64_t copied_changes; /* the count of the vertex shader's executable at the last copy */
};

/* ---- Making one ---- */

static void pair_uniforms(struct internal_fragment *internal_shader,
                          const struct arbsl_program *vertex)
{
   VECTOR_FOREACH (from, &vertex->variables[ARBSL_UNIFORMS]) {
      VECTOR_FOREACH (to, &internal_shader->executable->program->variables[ARBSL_UNIFORMS]) {
         if (from->location >= 0 && !strcmp(from->name, to->name)) {
            unsigned length = MAX2(MIN2(from->length, to->length), 1);
            VECTOR_PUSH(&internal_shader->arena, &internal_shader->copies,
                        {from->location, to->location, length * to->columns * to->rows});
            break;
         }
      }
   }
   if (vertex->has_instance_uniform)
      VECTOR_PUSH(&internal_shader->arena, &internal_shader->copies,
                  {.from = vertex->uniform_count - 1,
                   .to = internal_shader->executable->program->uniform_count - 1,
                   .count = 1});
}

static void set_samplers(struct executable *executable)
{
   for (size_t i = 0; i < executable->sampler_count; i++) {
      int unit = internal_uniform_number(executable->slots[i].variable, SAMPLER_PREFIX);
      if (unit >= 0 && unit < MAX_OWN_UNITS)
         executable->values[executable->slots[i].first_value].i = unit;
   }
   executable_check_samplers(executable);
}

static void refuse(struct context *gl, const char *reason)
{
   report_refusal(gl, &(struct variant_family){0}, reason);
}

/* `own` is NULL for fixed function. False if memory ran out. */
static bool build(struct context *gl, struct internal_fragment *internal_shader,
                  const struct own_text *own, const struct arbsl_program *vertex)
{
   struct arena *arena = &internal_shader->arena;
   struct own_glsl glsl =
      own ? translate_own_program(arena, ARBSL_STAGE_FRAGMENT, own->bytes)
          : (struct own_glsl){.source = write_fixed_fragment(arena, &internal_shader->key.fixed)};
   if (!glsl.source) {
      refuse(gl, glsl.fault);
      return true;
   }
   internal_shader->parameters = glsl.parameters;
   struct arbsl_program *program = build_internal_fragment(
      arena, glsl.source, own ? "ARB fragment program" : "fixed function", vertex);
   if (program && arbsl_log_failed(arbsl_program_log(program))) {
      refuse(gl, arbsl_log_text(arbsl_program_log(program)));
      arbsl_program_free(program);
      return true;
   }
   if (!program || !(internal_shader->executable = executable_create(program)))
      return false;
   set_samplers(internal_shader->executable);
   if (vertex)
      pair_uniforms(internal_shader, vertex);
   return true;
}

static bool try_to_build(struct context *gl, struct internal_fragment *internal_shader,
                         const struct own_text *own, const struct arbsl_program *vertex)
{
   if (setjmp(*internal_shader->arena.escape))
      return false;
   return build(gl, internal_shader, own, vertex);
}

/* Frees those after it too. */
static void free_internal_shaders(struct internal_fragment *internal_shader)
{
   for (struct internal_fragment *next; internal_shader; internal_shader = next) {
      next = internal_shader->next;
      executable_release(internal_shader->executable);
      arena_free(&internal_shader->arena);
      free(internal_shader);
   }
}

/* NULL if memory ran out. */
static struct internal_fragment *make_internal_shader(struct context *gl, const struct key *key,
                                                      const struct own_text *own,
                                                      const struct executable *vertex)
{
   struct internal_fragment *internal_shader = calloc(1, sizeof *internal_shader);
   if (!internal_shader)
      return NULL;
   internal_shader->key = *key;
   jmp_buf escape;
   internal_shader->arena.escape = &escape;
   bool built = try_to_build(gl, internal_shader, own, vertex ? vertex->program : NULL);
   internal_shader->arena.escape = NULL;
   if (built)
      return internal_shader;
   free_internal_shaders(internal_shader);
   return NULL;
}

/* ---- The cache ---- */

static bool has_key(const struct internal_fragment *internal_shader, const struct key *key)
{
   return !memcmp(&internal_shader->key, key, sizeof *key);
}

/* Takes it out of the cache. If it is not there, makes room for it and returns NULL. */
static struct internal_fragment *take_cached(struct context *gl, const struct key *key)
{
   struct internal_fragment **link = &gl->internal_fragments;
   for (unsigned count = 1; count < CACHE_SIZE && *link && !has_key(*link, key); count++)
      link = &(*link)->next;
   struct internal_fragment *found = *link;
   if (found && has_key(found, key)) {
      *link = found->next;
      return found;
   }
   free_internal_shaders(found);
   *link = NULL;
   return NULL;
}

static void copy_uniforms(struct internal_fragment *internal_shader,
                          const struct executable *vertex)
{
   VECTOR_FOREACH (copy, &internal_shader->copies)
      executable_store(internal_shader->executable, copy->to, &vertex->values[copy->from],
                       copy->count);
   if (vertex->sampler_count)
      executable_check_samplers(internal_shader->executable);
   internal_shader->copied_changes = vertex->changes;
}

struct executable *with_internal_fragment(struct context *gl, struct executable *executable,
                                          const struct fixed_unit *units)
{
   const struct executable *vertex =
      executable && arbsl_program_has_stage(executable->program, ARBSL_STAGE_VERTEX) ? executable
                                                                                     : NULL;
   struct key key = {.vertex = vertex ? vertex->serial : 0};
   const struct own_text *own = NULL;
   if (gl->host_state.own.enables & ENABLE_FRAGMENT_PROGRAM) {
      own = bound_own_text(gl, ARBSL_STAGE_FRAGMENT);
      if (!require(gl, own, GL_INVALID_OPERATION))
         return NULL;
      key.own_text = own->hash;
   } else {
      find_fixed_fragment_state(gl, units, vertex, &key.fixed);
   }

   struct internal_fragment *internal_shader = take_cached(gl, &key);
   if (!internal_shader)
      internal_shader = make_internal_shader(gl, &key, own, vertex);
   if (!require(gl, internal_shader, GL_OUT_OF_MEMORY))
      return NULL;
   internal_shader->next = gl->internal_fragments;
   gl->internal_fragments = internal_shader;
   if (!require(gl, internal_shader->executable, GL_INVALID_OPERATION))
      return NULL;

   if (vertex && internal_shader->copied_changes != vertex->changes)
      copy_uniforms(internal_shader, vertex);
   update_own_parameters(gl, ARBSL_STAGE_FRAGMENT, &internal_shader->parameters,
                         internal_shader->executable);
   return internal_shader->executable;
}

void free_internal_fragments(struct context *gl)
{
   free_internal_shaders(gl->internal_fragments);
}
