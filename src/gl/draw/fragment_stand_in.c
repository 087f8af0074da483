/* Each context keeps the stand-ins that it drew with last, linked with their vertex shaders. */
#include "gl/draw/fragment_stand_in.h"

#include <stdlib.h>

#include "compiler/program.h"
#include "gl/draw/own_glsl.h"
#include "gl/draw/stand_in.h"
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

struct fragment_stand_in {
   struct fragment_stand_in *next; /* that was used before it */
   struct key key;
   struct arena arena;
   struct executable *executable; /* one that failed is kept, so as not to be tried again */
   own_parameters parameters;
   VECTOR(struct copy) copies;
   uint64_t copied_changes; /* the count of the vertex shader's executable at the last copy */
};

/* ---- Making one ---- */

static void pair_uniforms(struct fragment_stand_in *stand_in, const struct arbsl_program *vertex)
{
   VECTOR_FOREACH (from, &vertex->variables[ARBSL_UNIFORMS]) {
      VECTOR_FOREACH (to, &stand_in->executable->program->variables[ARBSL_UNIFORMS]) {
         if (from->location >= 0 && !strcmp(from->name, to->name)) {
            unsigned length = MAX2(MIN2(from->length, to->length), 1);
            VECTOR_PUSH(&stand_in->arena, &stand_in->copies,
                        {from->location, to->location, length * to->columns * to->rows});
            break;
         }
      }
   }
   if (vertex->has_instance_uniform)
      VECTOR_PUSH(&stand_in->arena, &stand_in->copies,
                  {.from = vertex->uniform_count - 1,
                   .to = stand_in->executable->program->uniform_count - 1,
                   .count = 1});
}

static void set_samplers(struct executable *executable)
{
   for (size_t i = 0; i < executable->sampler_count; i++) {
      int unit = stand_in_number(executable->slots[i].variable, SAMPLER_PREFIX);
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
static bool build(struct context *gl, struct fragment_stand_in *stand_in,
                  const struct own_text *own, const struct arbsl_program *vertex)
{
   struct arena *arena = &stand_in->arena;
   struct own_glsl glsl =
      own ? translate_own_program(arena, ARBSL_STAGE_FRAGMENT, own->bytes)
          : (struct own_glsl){.source = write_fixed_fragment(arena, &stand_in->key.fixed)};
   if (!glsl.source) {
      refuse(gl, glsl.fault);
      return true;
   }
   stand_in->parameters = glsl.parameters;
   struct arbsl_program *program = build_fragment_stand_in(
      arena, glsl.source, own ? "ARB fragment program" : "fixed function", vertex);
   if (program && arbsl_log_failed(arbsl_program_log(program))) {
      refuse(gl, arbsl_log_text(arbsl_program_log(program)));
      arbsl_program_free(program);
      return true;
   }
   if (!program || !(stand_in->executable = executable_create(program)))
      return false;
   set_samplers(stand_in->executable);
   if (vertex)
      pair_uniforms(stand_in, vertex);
   return true;
}

static bool try_to_build(struct context *gl, struct fragment_stand_in *stand_in,
                         const struct own_text *own, const struct arbsl_program *vertex)
{
   if (setjmp(*stand_in->arena.escape))
      return false;
   return build(gl, stand_in, own, vertex);
}

/* Frees those after it too. */
static void free_stand_ins(struct fragment_stand_in *stand_in)
{
   for (struct fragment_stand_in *next; stand_in; stand_in = next) {
      next = stand_in->next;
      executable_release(stand_in->executable);
      arena_free(&stand_in->arena);
      free(stand_in);
   }
}

/* NULL if memory ran out. */
static struct fragment_stand_in *make_stand_in(struct context *gl, const struct key *key,
                                               const struct own_text *own,
                                               const struct executable *vertex)
{
   struct fragment_stand_in *stand_in = calloc(1, sizeof *stand_in);
   if (!stand_in)
      return NULL;
   stand_in->key = *key;
   jmp_buf escape;
   stand_in->arena.escape = &escape;
   bool built = try_to_build(gl, stand_in, own, vertex ? vertex->program : NULL);
   stand_in->arena.escape = NULL;
   if (built)
      return stand_in;
   free_stand_ins(stand_in);
   return NULL;
}

/* ---- The cache ---- */

static bool has_key(const struct fragment_stand_in *stand_in, const struct key *key)
{
   return !memcmp(&stand_in->key, key, sizeof *key);
}

/* Takes it out of the cache. If it is not there, makes room for it and returns NULL. */
static struct fragment_stand_in *take_cached(struct context *gl, const struct key *key)
{
   struct fragment_stand_in **link = &gl->fragment_stand_ins;
   for (unsigned count = 1; count < CACHE_SIZE && *link && !has_key(*link, key); count++)
      link = &(*link)->next;
   struct fragment_stand_in *found = *link;
   if (found && has_key(found, key)) {
      *link = found->next;
      return found;
   }
   free_stand_ins(found);
   *link = NULL;
   return NULL;
}

static void copy_uniforms(struct fragment_stand_in *stand_in, const struct executable *vertex)
{
   VECTOR_FOREACH (copy, &stand_in->copies)
      executable_store(stand_in->executable, copy->to, &vertex->values[copy->from], copy->count);
   if (vertex->sampler_count)
      executable_check_samplers(stand_in->executable);
   stand_in->copied_changes = vertex->changes;
}

struct executable *with_fragment_stand_in(struct context *gl, struct executable *executable,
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

   struct fragment_stand_in *stand_in = take_cached(gl, &key);
   if (!stand_in)
      stand_in = make_stand_in(gl, &key, own, vertex);
   if (!require(gl, stand_in, GL_OUT_OF_MEMORY))
      return NULL;
   stand_in->next = gl->fragment_stand_ins;
   gl->fragment_stand_ins = stand_in;
   if (!require(gl, stand_in->executable, GL_INVALID_OPERATION))
      return NULL;

   if (vertex && stand_in->copied_changes != vertex->changes)
      copy_uniforms(stand_in, vertex);
   update_own_parameters(gl, ARBSL_STAGE_FRAGMENT, &stand_in->parameters, stand_in->executable);
   return stand_in->executable;
}

void free_fragment_stand_ins(struct context *gl)
{
   free_stand_ins(gl->fragment_stand_ins);
}
