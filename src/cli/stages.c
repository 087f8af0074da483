/* A file that holds both stages, under such conditions as "#ifdef VERTEX". */
#include "cli/compile.h"

/* Engines differ in the macro. Its name is one of these words ... */
static const struct {
   const char *word;
   enum arbsl_stage stage;
} stage_words[] = {
   {"VERTEX", ARBSL_STAGE_VERTEX},     {"VERT", ARBSL_STAGE_VERTEX},   {"VS", ARBSL_STAGE_VERTEX},
   {"FRAGMENT", ARBSL_STAGE_FRAGMENT}, {"FRAG", ARBSL_STAGE_FRAGMENT}, {"FS", ARBSL_STAGE_FRAGMENT},
   {"PIXEL", ARBSL_STAGE_FRAGMENT},    {"PS", ARBSL_STAGE_FRAGMENT},
};

/* ... with any of these around it. */
static const char *const fillers[] = {"_",       "SHADER",    "STAGE", "PROGRAM",
                                      "COMPILE", "COMPILING", "TYPE",  "IS"};

static const char *skip_word(const char *at, const char *word)
{
   return strncmp(at, word, strlen(word)) ? at : at + strlen(word);
}

static const char *skip_fillers(const char *at)
{
   for (const char *before = NULL; at != before;) {
      before = at;
      for (size_t i = 0; i < COUNT_OF(fillers); i++)
         at = skip_word(at, fillers[i]);
   }
   return at;
}

/* Of a name, or of "NAME=1". ARBSL_STAGE_COUNT if it is no stage's macro. */
static enum arbsl_stage stage_of_macro(const char *name)
{
   const char *word = skip_fillers(name);
   for (size_t i = 0; i < COUNT_OF(stage_words); i++) {
      const char *rest = skip_word(word, stage_words[i].word);
      if (rest != word && !*skip_word(skip_fillers(rest), "=1"))
         return stage_words[i].stage;
   }
   return ARBSL_STAGE_COUNT;
}

static bool names_position(struct job *job, const struct shader *shader)
{
   struct arbsl_preprocessed *preprocessed = preprocess_shader(job, shader);
   bool found = has_word(preprocessed, ARBSL_TOKENS, "gl_Position");
   arbsl_preprocessed_free(preprocessed);
   return found;
}

/*
 * Gives each stage the macros of its own that the file tests, and returns whether that makes two
 * shaders of it. One macro alone, such as PIXEL, may be a switch that means something else.
 */
static bool split(struct job *job, const struct arbsl_preprocessed *plain, struct shader *stages)
{
   const char *name;
   for (size_t i = 0; (name = arbsl_preprocessed_word(plain, ARBSL_TESTED_MACROS, i)); i++) {
      enum arbsl_stage stage = stage_of_macro(name);
      if (stage < ARBSL_STAGE_COUNT && !has_word(plain, ARBSL_DEFINED_MACROS, name))
         VECTOR_PUSH(job->arena, &stages[stage].defines, arena_strdup(job->arena, name));
   }
   const struct shader *vertex = &stages[ARBSL_STAGE_VERTEX];
   const struct shader *fragment = &stages[ARBSL_STAGE_FRAGMENT];
   if (!vertex->defines.count == !fragment->defines.count)
      return vertex->defines.count;
   return names_position(job, vertex) && !names_position(job, fragment);
}

static enum status refuse_unknown_stage(const struct job *job, const char *name)
{
   fprintf(job->messages,
           "%s: error: its name does not tell the stage, and it does not hold both under "
           "#ifdef VERTEX and #ifdef FRAGMENT: give --stage\n",
           name);
   return STATUS_USAGE;
}

/* A stage's macro from -D is the user's own choice, to which nothing is added. */
static bool add_as_defined(struct job *job, struct shader shader)
{
   VECTOR_FOREACH (define, &job->settings->defines) {
      enum arbsl_stage stage = stage_of_macro(*define);
      if (stage == ARBSL_STAGE_COUNT)
         continue;
      if (shader.source.stage == ARBSL_STAGE_COUNT)
         shader.source.stage = stage;
      VECTOR_PUSH(job->arena, &job->shaders, shader);
      return true;
   }
   return false;
}

enum status add_stages(struct job *job, struct shader shader)
{
   enum arbsl_stage wanted = shader.source.stage;
   if (wanted == ARBSL_STAGE_COUNT && report_cg(job, shader.name))
      return STATUS_USAGE;
   if (add_as_defined(job, shader))
      return STATUS_OK;

   struct shader stages[ARBSL_STAGE_COUNT] = {shader, shader};
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      stages[stage].source.stage = stage;
   struct arbsl_preprocessed *plain = preprocess_shader(job, &stages[ARBSL_STAGE_FRAGMENT]);
   bool has_both = split(job, plain, stages), is_known = has_both || wanted < ARBSL_STAGE_COUNT;
   if (!is_known) /* a fault may have hidden the conditions */
      report(job, arbsl_preprocessed_log(plain), shader.name);
   arbsl_preprocessed_free(plain);

   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (stage == wanted || (has_both && wanted == ARBSL_STAGE_COUNT))
         VECTOR_PUSH(job->arena, &job->shaders, has_both ? stages[stage] : shader);
   return is_known ? STATUS_OK : refuse_unknown_stage(job, shader.name);
}
