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
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex position",
    .first = VERTEX_POSITION},
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex weight ?#1",
    .first = VERTEX_WEIGHT},
   {.languages = VP, .file = FILE_ATTRIBUTE, .pattern = "vertex normal", .first = VERTEX_NORMAL},
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex color ?primary|secondary",
    .first = VERTEX_COLOR},
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex fogcoord",
    .first = VERTEX_FOGCOORD},
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex texcoord ?#8",
    .first = VERTEX_TEXCOORD},
   {.languages = VP,
    .file = FILE_ATTRIBUTE,
    .pattern = "vertex attrib #16",
    .first = VERTEX_GENERIC},
   {.languages = VP, .file = FILE_RESULT, .pattern = "result position", .first = SLOT_POSITION},
   {.languages = VP,
    .file = FILE_RESULT,
    .pattern = "result color ?front|back ?primary|secondary",
    .first = SLOT_COLOR},
   {.languages = VP, .file = FILE_RESULT, .pattern = "result fogcoord", .first = SLOT_FOGCOORD},
   {.languages = VP, .file = FILE_RESULT, .pattern = "result pointsize", .first = SLOT_POINTSIZE},
   {.languages = VP, .file = FILE_RESULT, .pattern = "result texcoord ?#8", .first = SLOT_TEXCOORD},
   {.languages = VP2, .file = FILE_RESULT, .pattern = "result clip #6", .first = SLOT_CLIP},
   {.languages = FP,
    .file = FILE_ATTRIBUTE,
    .pattern = "fragment position",
    .first = SLOT_POSITION},
   {.languages = FP,
    .file = FILE_ATTRIBUTE,
    .pattern = "fragment color ?primary|secondary",
    .first = SLOT_COLOR},
   {.languages = FP,
    .file = FILE_ATTRIBUTE,
    .pattern = "fragment fogcoord",
    .first = SLOT_FOGCOORD},
   {.languages = FP,
    .file = FILE_ATTRIBUTE,
    .pattern = "fragment texcoord ?#8",
    .first = SLOT_TEXCOORD},
   {.languages = FP2, .file = FILE_ATTRIBUTE, .pattern = "fragment facing", .first = SLOT_FACING},
   {.languages = FP, .file = FILE_RESULT, .pattern = "result color", .first = RESULT_COLOR},
   {.languages = DRAW_BUFFERS,
    .file = FILE_RESULT,
    .pattern = "result color #8",
    .first = RESULT_COLOR},
   {.languages = FP, .file = FILE_RESULT, .pattern = "result depth", .first = RESULT_DEPTH},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "program local #65536"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "program env #65536"},
   {.languages = ARB,
    .file = FILE_PARAMETER,
    .pattern = "state material ?front|back ambient|diffuse|specular|emission|shininess"},
   {.languages = ARB,
    .file = FILE_PARAMETER,
    .pattern = "state light #8 ambient|diffuse|specular|position|attenuation|half"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state light #8 spot direction"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state lightmodel ambient"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state lightmodel ?front|back scenecolor"},
   {.languages = ARB,
    .file = FILE_PARAMETER,
    .pattern = "state lightprod #8 ?front|back ambient|diffuse|specular"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state fog color|params"},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state matrix modelview ?#1" MATRIX_ROW},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state matrix projection|mvp" MATRIX_ROW},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state matrix texture ?#8" MATRIX_ROW},
   {.languages = ARB, .file = FILE_PARAMETER, .pattern = "state matrix program #8" MATRIX_ROW},
   {.languages = VP, .file = FILE_PARAMETER, .pattern = "state texgen ?#8 eye|object s|t|r|q"},
   {.languages = VP, .file = FILE_PARAMETER, .pattern = "state clip #8 plane"},
   {.languages = VP, .file = FILE_PARAMETER, .pattern = "state point size|attenuation"},
   {.languages = FP, .file = FILE_PARAMETER, .pattern = "state texenv ?#8 color"},
   {.languages = FP, .file = FILE_PARAMETER, .pattern = "state depth range"},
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
      struct step first = {.word = *pattern == '#' ? NULL : pattern};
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
   VECTOR_PUSH(r->arena, &path.steps, (struct step){.word = scan_advance(r)});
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
         VECTOR_PUSH(r->arena, &path.steps, (struct step){.word = scan_advance(r)});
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
         return add_parameter(r, (struct parameter){.name = text_string(&name)});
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
      VECTOR_PUSH(r->arena, &path.steps, (struct step){.word = "row"});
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
