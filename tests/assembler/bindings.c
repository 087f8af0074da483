/* Constants, and the names of attributes, results and OpenGL's state. */
#include <stdlib.h>

#include "reader.h"

#define MATRIX_ROW " ?-|inverse|transpose|invtrans row #4"

/*
 * A pattern's steps are a choice of words, or '#' and the bound of an index. A step after '?' may
 * be left out, for its first value. The values of all steps, as digits, are added to `first`.
 */
static const struct binding {
   unsigned languages;
   enum file file;
   const char *pattern;
   int first;
} bindings[] = {
   {VP, FILE_ATTRIBUTE, "vertex position", VERTEX_POSITION},
   {VP, FILE_ATTRIBUTE, "vertex weight ?#1", VERTEX_WEIGHT},
   {VP, FILE_ATTRIBUTE, "vertex normal", VERTEX_NORMAL},
   {VP, FILE_ATTRIBUTE, "vertex color ?primary|secondary", VERTEX_COLOR},
   {VP, FILE_ATTRIBUTE, "vertex fogcoord", VERTEX_FOGCOORD},
   {VP, FILE_ATTRIBUTE, "vertex texcoord ?#8", VERTEX_TEXCOORD},
   {VP, FILE_ATTRIBUTE, "vertex attrib #16", VERTEX_GENERIC},
   {VP, FILE_RESULT, "result position", SLOT_POSITION},
   {VP, FILE_RESULT, "result color ?front|back ?primary|secondary", SLOT_COLOR},
   {VP, FILE_RESULT, "result fogcoord", SLOT_FOGCOORD},
   {VP, FILE_RESULT, "result pointsize", SLOT_POINTSIZE},
   {VP, FILE_RESULT, "result texcoord ?#8", SLOT_TEXCOORD},
   {VP2, FILE_RESULT, "result clip #6", SLOT_CLIP},
   {FP, FILE_ATTRIBUTE, "fragment position", SLOT_POSITION},
   {FP, FILE_ATTRIBUTE, "fragment color ?primary|secondary", SLOT_COLOR},
   {FP, FILE_ATTRIBUTE, "fragment fogcoord", SLOT_FOGCOORD},
   {FP, FILE_ATTRIBUTE, "fragment texcoord ?#8", SLOT_TEXCOORD},
   {FP2, FILE_ATTRIBUTE, "fragment facing", SLOT_FACING},
   {FP, FILE_RESULT, "result color", RESULT_COLOR},
   {DRAW_BUFFERS, FILE_RESULT, "result color #8", RESULT_COLOR},
   {FP, FILE_RESULT, "result depth", RESULT_DEPTH},
   {ARB, FILE_PARAMETER, "program local #65536"},
   {ARB, FILE_PARAMETER, "program env #65536"},
   {ARB, FILE_PARAMETER, "state material ?front|back ambient|diffuse|specular|emission|shininess"},
   {ARB, FILE_PARAMETER, "state light #8 ambient|diffuse|specular|position|attenuation|half"},
   {ARB, FILE_PARAMETER, "state light #8 spot direction"},
   {ARB, FILE_PARAMETER, "state lightmodel ambient"},
   {ARB, FILE_PARAMETER, "state lightmodel ?front|back scenecolor"},
   {ARB, FILE_PARAMETER, "state lightprod #8 ?front|back ambient|diffuse|specular"},
   {ARB, FILE_PARAMETER, "state fog color|params"},
   {ARB, FILE_PARAMETER, "state matrix modelview ?#1" MATRIX_ROW},
   {ARB, FILE_PARAMETER, "state matrix projection|mvp" MATRIX_ROW},
   {ARB, FILE_PARAMETER, "state matrix texture ?#8" MATRIX_ROW},
   {ARB, FILE_PARAMETER, "state matrix program #8" MATRIX_ROW},
   {VP, FILE_PARAMETER, "state texgen ?#8 eye|object s|t|r|q"},
   {VP, FILE_PARAMETER, "state clip #8 plane"},
   {VP, FILE_PARAMETER, "state point size|attenuation"},
   {FP, FILE_PARAMETER, "state texenv ?#8 color"},
   {FP, FILE_PARAMETER, "state depth range"},
};

struct step {
   const char *word; /* NULL for an index */
   int index;
};

struct path {
   VECTOR(struct step) steps;
   bool is_range; /* from the last step's index to `last` */
   int last;
   bool is_relative;
   struct relative relative;
   int offset;
};

static void spell(struct text *name, struct step step)
{
   if (!step.word)
      text_printf(name, "[%d]", step.index);
   else if (*step.word != '-')
      text_printf(name, "%s%.*s", name->length ? "." : "", (int)strcspn(step.word, "| "),
                  step.word);
}

static int count_values(const char *pattern)
{
   if (*pattern == '#')
      return (int)strtol(pattern + 1, NULL, 10);
   int count = 1;
   for (; *pattern && *pattern != ' '; pattern++)
      count += *pattern == '|';
   return count;
}

/* Each matching function gives -1 for a mismatch. */
static int match_step(const char *pattern, struct step step)
{
   if (step.word)
      return find_choice(pattern, step.word);
   return *pattern == '#' && step.index < count_values(pattern) ? step.index : -1;
}

static int match_path(const char *pattern, const struct path *path, struct text *name)
{
   int number = 0;
   unsigned next = 0;
   while (*pattern) {
      bool is_optional = *pattern == '?';
      pattern += is_optional;
      int value = next < path->steps.count ? match_step(pattern, path->steps.items[next]) : -1;
      if (value < 0 && !is_optional)
         return -1;
      struct step first = {*pattern == '#' ? NULL : pattern};
      spell(name, value < 0 ? first : path->steps.items[next++]);
      number = number * count_values(pattern) + MAX2(value, 0);
      pattern += strcspn(pattern, " ");
      pattern += *pattern == ' ';
   }
   return next == path->steps.count ? number : -1;
}

static bool is_at_swizzle(struct reader *r)
{
   const char *word = scan_peek(r).text;
   return !word[strspn(word, speaks(r, FP) ? "xyzwrgba" : "xyzw")];
}

static struct path read_path(struct reader *r)
{
   struct path path = {0};
   VECTOR_PUSH(r->arena, &path.steps, (struct step){scan_advance(r)});
   while (!path.is_range && !path.is_relative) {
      if (scan_take(r, "[")) {
         path.is_relative = r->token.kind == TOKEN_WORD;
         if (path.is_relative)
            path.offset = assemble_relative_index(r, &path.relative);
         VECTOR_PUSH(r->arena, &path.steps,
                     (struct step){.index = path.is_relative ? 0 : scan_integer(r)});
         path.is_range = !path.is_relative && scan_take(r, "..");
         path.last = path.is_range ? scan_integer(r) : 0;
         scan_expect(r, "]");
      } else if (scan_at(r, ".") && !is_at_swizzle(r)) {
         scan_advance(r);
         VECTOR_PUSH(r->arena, &path.steps, (struct step){scan_advance(r)});
      } else {
         break;
      }
   }
   return path;
}

static bool has_word(const struct path *path, const char *word)
{
   VECTOR_FOREACH (step, &path->steps)
      if (step->word && !strcmp(step->word, word))
         return true;
   return false;
}

static struct variable add_parameter(struct reader *r, struct parameter parameter)
{
   VECTOR_PUSH(r->arena, &r->out->parameters, parameter);
   return (struct variable){.file = FILE_PARAMETER, .index = (int)r->out->parameters.count - 1};
}

/* A profile has no figure for local parameters: every driver has as many as it has parameters. */
static void check_index(struct reader *r, const struct path *path, const char *name)
{
   unsigned index = VECTOR_LAST(&path->steps).index, limit = 0;
   if (has_word(path, "texcoord") || has_word(path, "texture") || has_word(path, "texgen") ||
       has_word(path, "texenv")) {
      index = strtoul(strchr(name, '[') + 1, NULL, 10); /* the first, as a row may follow */
      limit = r->profile->texture_coords;
   } else if (has_word(path, "local") || has_word(path, "env")) {
      limit = r->profile->limits[r->out->stage][ARBSL_ARB_PARAMETERS];
   }
   if (limit && index >= limit)
      fail_load(r, "%s is beyond the %u that the profile has", name, limit);
}

static struct variable bind_relative(struct reader *r, const struct path *path,
                                     const struct binding *row)
{
   if (!speaks(r, VP3 | FP2) || !(has_word(path, "texcoord") || has_word(path, "attrib")))
      fail_load(r, "the binding has no relative addressing in this language");
   struct variable variable = {
      .file = row->file, .index = row->first + path->offset, .relative = path->relative};
   variable.relative.first = row->first;
   variable.relative.count = count_values(strchr(row->pattern, '#'));
   if (row->file == FILE_ATTRIBUTE)
      r->out->attributes |= ((1u << variable.relative.count) - 1) << row->first;
   return variable;
}

static struct variable bind_path(struct reader *r, const struct path *path)
{
   for (const struct binding *row = bindings; row < bindings + COUNT_OF(bindings); row++) {
      struct text name = {.arena = r->arena};
      int number = speaks(r, row->languages) ? match_path(row->pattern, path, &name) : -1;
      if (number < 0)
         continue;
      if (path->is_relative)
         return bind_relative(r, path, row);
      check_index(r, path, text_string(&name));
      if (row->file == FILE_PARAMETER)
         return add_parameter(r, (struct parameter){text_string(&name)});
      int slot = row->first + number;
      if (row->file == FILE_ATTRIBUTE)
         r->out->attributes |= 1u << slot;
      else if (slot == SLOT_POSITION && speaks(r, POSITION_INVARIANT))
         fail_load(r, "a position-invariant program has no result.position");
      return (struct variable){.file = row->file, .index = slot};
   }
   struct text name = {.arena = r->arena};
   VECTOR_FOREACH (step, &path->steps)
      spell(&name, *step);
   fail_load(r, "the binding %s is not in this language", text_string(&name));
}

static float read_signed_number(struct reader *r)
{
   return scan_sign(r) ? -scan_number(r) : scan_number(r);
}

static struct variable read_constant(struct reader *r)
{
   if (!scan_take(r, "{")) {
      float x = read_signed_number(r);
      return add_parameter(r, (struct parameter){.constant = {x, x, x, x}});
   }
   struct parameter parameter = {.constant = {0, 0, 0, 1}};
   int count = 0;
   do
      parameter.constant[count++] = read_signed_number(r);
   while (count < 4 && scan_take(r, ","));
   scan_expect(r, "}");
   return add_parameter(r, parameter);
}

bool is_at_binding(const struct reader *r)
{
   return r->token.kind != TOKEN_WORD || scan_at(r, speaks(r, VP) ? "vertex" : "fragment") ||
          find_choice("program|result|state", r->token.text) >= 0;
}

struct variable assemble_binding(struct reader *r, bool in_list)
{
   if (r->token.kind != TOKEN_WORD)
      return read_constant(r);
   const char *start = r->token.start;
   struct path path = read_path(r);
   if (in_list && has_word(&path, "matrix") && !has_word(&path, "row")) {
      VECTOR_PUSH(r->arena, &path.steps, (struct step){"row"});
      VECTOR_PUSH(r->arena, &path.steps, (struct step){.index = 0});
      path.is_range = true;
      path.last = 3;
   }
   struct step *last = &VECTOR_LAST(&path.steps);
   if (path.is_range && (!in_list || path.last < last->index))
      fail_load(r, "a range must rise, and be in an array");
   struct variable first = bind_path(r, &path);
   while (path.is_range && last->index++ < path.last)
      bind_path(r, &path);
   if (first.file == FILE_RESULT)
      VECTOR_PUSH(r->arena, &r->out->result_mentions,
                  (struct mention){start, r->passed, first.index});
   return first;
}

int local_index(const struct parameter *parameter)
{
   const char *name = parameter->name;
   return name && strstr(name, "program.local") ? (int)strtol(strchr(name, '[') + 1, NULL, 10) : -1;
}
