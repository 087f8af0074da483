/* --uniform NAME=V,... and NAME[ELEMENT]=V,... */
#include <stdlib.h>

#include "cli/compile.h"
#include "util/text.h"

static const struct arbsl_variable *uniform_at(const struct arbsl_program *program, size_t index)
{
   return arbsl_program_variable(program, ARBSL_UNIFORMS, index);
}

static unsigned element_size(const struct arbsl_variable *uniform)
{
   return uniform->base == ARBSL_SAMPLER ? 1 : uniform->rows * uniform->columns;
}

static unsigned value_count(const struct arbsl_variable *uniform)
{
   return MAX2(uniform->length, 1) * element_size(uniform);
}

static union arbsl_scalar *settle(struct uniforms *uniforms, size_t index)
{
   uniforms->settled[index] = true;
   return &uniforms->values[index];
}

/* The samplers that no option names keep the units that they would have had without any. */
static void number_samplers(const struct arbsl_program *program, struct uniforms *uniforms)
{
   int unit = 0;
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = uniform_at(program, i)); i++)
      for (unsigned e = 0; uniform->base == ARBSL_SAMPLER && e < value_count(uniform); e++)
         settle(uniforms, uniform->location + e)->i = unit++;
}

/* What follows the '=' if the assignment is to this uniform, or NULL. */
static const char *match(const struct arbsl_variable *uniform, const char *assignment,
                         unsigned long *element)
{
   size_t length = strlen(uniform->name);
   if (uniform->location < 0 || strncmp(assignment, uniform->name, length) != 0)
      return NULL;
   char *rest = (char *)assignment + length;
   *element = 0;
   if (uniform->length && *rest == '[') {
      *element = strtoul(rest + 1, &rest, 10);
      if (*rest++ != ']' || *element >= uniform->length)
         return NULL;
   }
   return *rest == '=' ? rest + 1 : NULL;
}

static bool parse_scalar(const char *word, enum arbsl_base_type base, union arbsl_scalar *value)
{
   if (base == ARBSL_BOOL) {
      value->i = !strcmp(word, "true") || !strcmp(word, "1");
      return value->i || !strcmp(word, "false") || !strcmp(word, "0");
   }
   char *end;
   if (base == ARBSL_FLOAT) {
      value->f = parse_float(word, &end);
      return *word && !*end;
   }
   long long number = strtoll(word, &end, 10);
   value->u = (uint32_t)number;
   if (base == ARBSL_UINT)
      return *word && !*end && value->u == number;
   return *word && !*end && value->i == number && (base == ARBSL_INT || number >= 0);
}

static bool store(const struct arbsl_variable *uniform, unsigned long element, char *list,
                  struct uniforms *uniforms)
{
   size_t next = element * element_size(uniform), end = value_count(uniform);
   for (char *word; (word = strsep(&list, ","));)
      if (next == end ||
          !parse_scalar(word, uniform->base, settle(uniforms, uniform->location + next++)))
         return false;
   return next % element_size(uniform) == 0;
}

static bool assign(const struct job *job, const struct arbsl_program *program,
                   const char *assignment, struct uniforms *uniforms)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = uniform_at(program, i)); i++) {
      unsigned long element;
      const char *list = match(uniform, assignment, &element);
      if (!list)
         continue;
      if (store(uniform, element, arena_strdup(job->arena, list), uniforms))
         return true;
      fprintf(job->messages, "%s: error: '%s' does not suit the %s '%s'\n", job->name, list,
              uniform->type_name, uniform->name);
      return false;
   }
   /* No error: the option may be meant for another of the programs. */
   fprintf(job->messages, "%s: warning: there is no active uniform '%.*s'\n", job->name,
           (int)strcspn(assignment, "="), assignment);
   return true;
}

bool assign_uniforms(const struct job *job, const struct arbsl_program *program,
                     struct uniforms *uniforms)
{
   size_t count;
   const union arbsl_scalar *initial = arbsl_program_uniforms(program, &count);
   uniforms->values = arena_copy(job->arena, initial, count * sizeof *initial);
   uniforms->settled = ARENA_ARRAY(job->arena, bool, count);
   number_samplers(program, uniforms);
   VECTOR_FOREACH (assignment, &job->settings->uniforms)
      if (!assign(job, program, *assignment, uniforms))
         return false;
   return true;
}

static const char *name_of_value(const struct arbsl_program *program, unsigned index)
{
   const struct arbsl_variable *uniform = uniform_at(program, 0);
   for (size_t i = 1; uniform->location < 0 || index - uniform->location >= value_count(uniform);
        i++)
      uniform = uniform_at(program, i);
   return uniform->name;
}

bool check_pinned(const struct job *job, const struct arbsl_program *program,
                  const struct uniforms *uniforms, const struct arbsl_arb_bindings *bindings)
{
   for (size_t i = 0; uniforms->settled && i < bindings->pinned_uniform_count; i++) {
      unsigned index = bindings->pinned_uniforms[i];
      if (!uniforms->settled[index]) {
         fprintf(job->messages,
                 "%s: error: the text depends on the value of '%s': give it with --uniform\n",
                 job->name, name_of_value(program, index));
         return false;
      }
   }
   return true;
}
