/*
 * The statements of ARB programs, as GLSL: ARB_vertex_program, section 2.14, and
 * ARB_fragment_program, section 3.11.
 */
#include "gl/draw/attributes.h"
#include "gl/draw/own_reader.h"

enum { OPCODE_LENGTH = 3 };

/* Reads what follows the operands, and returns the result. */
typedef const char *rest_reader(struct reader *r);

static rest_reader read_extended_swizzle, read_tex, read_txb, read_txp;

/* The operands are a, b and c; a scalar is in all four components. */
static const struct instruction {
   const char *name;
   unsigned operand_count;
   const char *result;
   rest_reader *read_rest;
   bool gives_address;
} instructions[] = {
   {.name = "ABS", .operand_count = 1, .result = "abs(a)"},
   {.name = "ADD", .operand_count = 2, .result = "a + b"},
   {.name = "ARL", .operand_count = 1, .result = "address(a.x)", .gives_address = true},
   {.name = "CMP",
    .operand_count = 3,
    .result = "a.x < 0.0 ? b.x : c.x, a.y < 0.0 ? b.y : c.y, a.z < 0.0 ? b.z : c.z, a.w < 0.0 ? "
              "b.w : c.w"},
   {.name = "COS", .operand_count = 1, .result = "cos(a.x)"},
   {.name = "DP3", .operand_count = 2, .result = "dot(a.xyz, b.xyz)"},
   {.name = "DP4", .operand_count = 2, .result = "dot(a, b)"},
   {.name = "DPH", .operand_count = 2, .result = "dot(vec4(a.xyz, 1.0), b)"},
   {.name = "DST", .operand_count = 2, .result = "1.0, a.y * b.y, a.z, b.w"},
   {.name = "EX2", .operand_count = 1, .result = "exp2(a.x)"},
   {.name = "EXP", .operand_count = 1, .result = "exp2(floor(a.x)), fract(a.x), exp2(a.x), 1.0"},
   {.name = "FLR", .operand_count = 1, .result = "floor(a)"},
   {.name = "FRC", .operand_count = 1, .result = "fract(a)"},
   {.name = "LG2", .operand_count = 1, .result = "log2(a.x)"},
   {.name = "LIT",
    .operand_count = 1,
    .result = "1.0, max(a.x, 0.0), a.x > 0.0 ? power(max(a.y, 0.0), clamp(a.w, -128.0, 128.0)) : "
              "0.0, 1.0"},
   {.name = "LOG",
    .operand_count = 1,
    .result = "exponent(abs(a.x)), abs(a.x) / exp2(exponent(abs(a.x))), log2(abs(a.x)), 1.0"},
   {.name = "LRP", .operand_count = 3, .result = "mix(c, b, a)"},
   {.name = "MAD", .operand_count = 3, .result = "a * b + c"},
   {.name = "MAX", .operand_count = 2, .result = "max(a, b)"},
   {.name = "MIN", .operand_count = 2, .result = "min(a, b)"},
   {.name = "MOV", .operand_count = 1, .result = "a"},
   {.name = "MUL", .operand_count = 2, .result = "a * b"},
   {.name = "POW", .operand_count = 2, .result = "power(a.x, b.x)"},
   {.name = "RCP", .operand_count = 1, .result = "1.0 / a.x"},
   {.name = "RSQ", .operand_count = 1, .result = "inversesqrt(abs(a.x))"},
   {.name = "SCS", .operand_count = 1, .result = "cos(a.x), sin(a.x), 0.0, 1.0"},
   {.name = "SGE", .operand_count = 2, .result = "greaterThanEqual(a, b)"},
   {.name = "SIN", .operand_count = 1, .result = "sin(a.x)"},
   {.name = "SLT", .operand_count = 2, .result = "lessThan(a, b)"},
   {.name = "SUB", .operand_count = 2, .result = "a - b"},
   {.name = "SWZ", .operand_count = 1, .read_rest = read_extended_swizzle},
   {.name = "TEX", .operand_count = 1, .read_rest = read_tex},
   {.name = "TXB", .operand_count = 1, .read_rest = read_txb},
   {.name = "TXP", .operand_count = 1, .read_rest = read_txp},
   {.name = "XPD", .operand_count = 2, .result = "cross(a.xyz, b.xyz), 1.0"},
};

/* An address is not made with floor(), which would take the position from the host. */
static const char *const openings[ARBSL_STAGE_COUNT] = {
   [ARBSL_STAGE_VERTEX] = "#version 120\n"
                          "invariant gl_Position;\n"
                          "float exponent(float x) { return floor(log2(x)); }\n"
                          "int address(float x) { return int(x) - int(x < float(int(x))); }\n",
   [ARBSL_STAGE_FRAGMENT] = FRAGMENT_OPENING,
};

static const char power[] =
   "float power(float x, float y) { return y == 0.0 ? 1.0 : pow(x, y); }\n";

static const struct option {
   const char *name, *statements;
   GLenum fog_mode;
   bool has_draw_buffers;
} options[] = {
   {.name = "ARB_position_invariant",
    .statements = "gl_Position = ftransform();\ngl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n"},
   {.name = "ARB_fog_linear", .fog_mode = GL_LINEAR},
   {.name = "ARB_fog_exp", .fog_mode = GL_EXP},
   {.name = "ARB_fog_exp2", .fog_mode = GL_EXP2},
   {.name = "ARB_draw_buffers", .has_draw_buffers = true},
   {.name = "ATI_draw_buffers", .has_draw_buffers = true},
   {.name = "ARB_fragment_program_shadow"},
   {.name = "ARB_precision_hint_fastest"},
   {.name = "ARB_precision_hint_nicest"},
};

/* The results that GLSL has as scalars. */
static const struct {
   const char *name, *component;
} scalar_results[] = {{"gl_FogFragCoord", ".x"}, {"gl_PointSize", ".x"}, {"gl_FragDepth", ".z"}};

/* ---- Textures ---- */

static const char *const target_names[] = {
   [ARBSL_TEXTURE_1D] = "1D",     [ARBSL_TEXTURE_2D] = "2D",          [ARBSL_TEXTURE_3D] = "3D",
   [ARBSL_TEXTURE_CUBE] = "CUBE", [ARBSL_TEXTURE_RECTANGLE] = "RECT",
};

/* Takes the likes of ", texture[1], SHADOW2D". If it is not there, a part may have been taken. */
static bool take_texture(struct reader *r, struct internal_lookup *lookup)
{
   if (!take(r, ",") || !take(r, "texture"))
      return false;
   if (take(r, "[")) {
      lookup->unit = MIN2(strtoul(skip_space(r), NULL, 10), MAX_OWN_UNITS);
      r->at += strspn(r->at, DIGITS);
      take(r, "]");
   }
   if (!take(r, ",") || lookup->unit == MAX_OWN_UNITS)
      return false;
   lookup->compares = !strncmp(skip_space(r), "SHADOW", strlen("SHADOW"));
   r->at += lookup->compares ? strlen("SHADOW") : 0;
   for (lookup->target = 0; lookup->target < COUNT_OF(target_names); lookup->target++)
      if (take(r, target_names[lookup->target]))
         return true;
   return false;
}

/* A RECT after another target stays for the host to refuse, and a 2D after a RECT becomes 1D. */
static void hide_rectangle(char *end, enum arbsl_texture_target target)
{
   const char *other = target == ARBSL_TEXTURE_RECTANGLE ? "2D  "
                       : target == ARBSL_TEXTURE_2D      ? "1D"
                                                         : "";
   for (char *at = end - strlen(other); at < end; at++)
      *at = *other++;
}

void find_own_targets(const char *text, uint8_t targets[MAX_OWN_UNITS], char *for_host)
{
   struct reader r = {.at = text};
   while (*skip_space(&r)) {
      const char *start = r.at;
      struct internal_lookup lookup = {0};
      if (!take_texture(&r, &lookup)) {
         r.at = start + 1;
         continue;
      }
      if (!targets[lookup.unit])
         targets[lookup.unit] = 1 + lookup.target;
      if (for_host && targets[lookup.unit] == 1 + ARBSL_TEXTURE_RECTANGLE)
         hide_rectangle(for_host + (r.at - text), lookup.target);
   }
}

/* These take what the option of their name allows, and return where the part to blank starts. */

static const char *take_color_number(struct reader *r, unsigned count)
{
   if (!take(r, "result") || !take(r, ".") || !take(r, "color"))
      return NULL;
   const char *bracket = r->at;
   char *end = NULL;
   bool is_in_range = take(r, "[") && strtoul(skip_space(r), &end, 10) < count && end > r->at;
   r->at = end ? end : r->at;
   return is_in_range && take(r, "]") ? bracket : NULL;
}

static const char *take_shadow_prefix(struct reader *r)
{
   const char *start = take(r, "]") && take(r, ",") ? skip_space(r) : NULL;
   if (!start || !(take(r, "SHADOW1D") || take(r, "SHADOW2D") || take(r, "SHADOWRECT")))
      return NULL;
   r->at = start + strlen("SHADOW");
   return start;
}

bool hide_options(char *text, unsigned draw_buffers, bool hides_shadows)
{
   bool has_buffers = false, has_shadows = false;
   struct reader r = {.at = text};
   while (*skip_space(&r)) {
      const char *start = r.at, *hidden = NULL;
      if (take(&r, "OPTION")) {
         bool is_buffers = draw_buffers && take(&r, "ARB_draw_buffers");
         bool is_shadows = hides_shadows && take(&r, "ARB_fragment_program_shadow");
         hidden = (is_buffers || is_shadows) && take(&r, ";") ? start : NULL;
         has_buffers |= is_buffers;
         has_shadows |= is_shadows;
      } else if (*start == ']') {
         hidden = has_shadows ? take_shadow_prefix(&r) : NULL;
      } else if (has_buffers) {
         hidden = take_color_number(&r, draw_buffers);
      }
      if (hidden)
         memset(text + (hidden - text), ' ', r.at - hidden);
      r.at = MAX2(r.at, start + 1);
   }
   return has_buffers || has_shadows;
}

static const char *read_lookup(struct reader *r, struct internal_lookup lookup)
{
   if (!take_texture(r, &lookup)) {
      give_up(r, r->at);
      return "";
   }
   if (!(r->samplers >> lookup.unit & 1))
      declare_sampler(&r->declarations, lookup);
   r->samplers |= 1u << lookup.unit;
   return spell_lookup(r->arena, lookup, "a");
}

static const char *read_tex(struct reader *r)
{
   return read_lookup(r, (struct internal_lookup){0});
}

static const char *read_txb(struct reader *r)
{
   return read_lookup(r, (struct internal_lookup){.is_biased = true});
}

static const char *read_txp(struct reader *r)
{
   return read_lookup(r, (struct internal_lookup){.projects = true});
}

/* ---- Instructions ---- */

static void read_operand(struct reader *r, char name)
{
   const char *sign = read_sign(r) ? "-" : "", *source = read_source(r);
   text_printf(&r->statements, "%c = vec4(%s%s.%s);\n", name, sign, source,
               take(r, ".") ? read_word(r) : "xyzw");
}

static const char *read_extended_swizzle(struct reader *r)
{
   struct text text = {.arena = r->arena};
   for (unsigned i = 0; i < 4; i++) {
      expect(r, ",");
      const char *sign = read_sign(r) ? "-" : "", *word = read_word(r);
      text_printf(&text, "%s%s%s%s", i ? ", " : "", sign, strspn(word, DIGITS) ? "" : "a.", word);
   }
   return text_string(&text);
}

static bool is_varying(const struct reader *r, const char *glsl)
{
   VECTOR_FOREACH (symbol, &r->symbols)
      if (symbol->glsl == glsl && *symbol->name == '=')
         return strcmp(symbol->name, "=gl_Position") && strcmp(symbol->name, "=gl_PointSize");
   return false;
}

/* NULL if there is none. */
static const struct instruction *find_instruction(const char *name)
{
   for (size_t i = 0; i < COUNT_OF(instructions); i++)
      if (!strncmp(instructions[i].name, name, OPCODE_LENGTH))
         return &instructions[i];
   return NULL;
}

/* Returns whether it writes a varying. */
static bool read_instruction(struct reader *r)
{
   const char *start = skip_space(r), *name = read_word(r);
   const struct instruction *found = find_instruction(name);
   bool saturates = found && !strcmp(name + OPCODE_LENGTH, "_SAT");
   if (!found || (name[OPCODE_LENGTH] && !saturates)) {
      give_up(r, start);
      return false;
   }
   const char *target = read_register(r), *mask = take(r, ".") ? read_word(r) : "xyzw";
   for (unsigned i = 0; i < found->operand_count; i++) {
      expect(r, ",");
      read_operand(r, "abc"[i]);
   }
   const char *result = found->result ? found->result : found->read_rest(r);
   if (saturates)
      result = arena_printf(r->arena, "clamp(vec4(%s), 0.0, 1.0)", result);
   if (found->gives_address)
      text_printf(&r->statements, "%s = %s;\n", target, result);
   else
      text_printf(&r->statements, "%s.%s = vec4(%s).%s;\n", target, mask, result, mask);
   return is_varying(r, target);
}

/* ---- Programs ---- */

static void read_option(struct reader *r)
{
   for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
      if (take(r, option->name)) {
         text_add(&r->statements, option->statements ? option->statements : "");
         r->fog_mode |= option->fog_mode;
         r->has_draw_buffers |= option->has_draw_buffers;
         return;
      }
   }
   give_up(r, r->at);
}

static void read_statement(struct reader *r)
{
   copy_up_to(r, r->at);
   size_t length = r->position_text.length;
   bool is_address = take(r, "ADDRESS"), is_left_out = false;
   if (is_address || take(r, "TEMP")) {
      do
         declare_register(r, read_word(r), is_address);
      while (take(r, ","));
   } else if (take(r, "ATTRIB") || take(r, "PARAM") || take(r, "OUTPUT") || take(r, "ALIAS")) {
      read_definition(r);
   } else if (take(r, "OPTION")) {
      read_option(r);
   } else if (take(r, "KIL")) {
      read_operand(r, 'a');
      text_add(&r->statements, "if (any(lessThan(a, vec4(0.0)))) discard;\n");
   } else {
      is_left_out = read_instruction(r);
   }
   expect(r, ";");
   copy_up_to(r, r->at);
   if (is_left_out)
      r->position_text.length = length;
}

static void write_result(struct reader *r, const char *result, const char *variable)
{
   if (r->fog_mode && (!strcmp(result, "gl_FragColor") || !strcmp(result, "gl_FragData[0]"))) {
      text_printf(&r->statements, "%s = clamp(%s, 0.0, 1.0);\n", variable, variable);
      write_fog(&r->statements, r->fog_mode, variable);
   }
   const char *component = "";
   for (size_t i = 0; i < COUNT_OF(scalar_results); i++)
      if (!strcmp(scalar_results[i].name, result))
         component = scalar_results[i].component;
   text_printf(&r->statements, "%s = %s%s;\n", result, variable, component);
}

struct own_glsl translate_own_program(struct arena *arena, enum arbsl_stage stage, const char *text)
{
   struct reader r = {.arena = arena,
                      .stage = stage,
                      .at = text,
                      .declarations.arena = arena,
                      .statements.arena = arena,
                      .position_text.arena = arena,
                      .copied = text};
   expect(&r, is_fragment(&r) ? "!!ARBfp1.0" : "!!ARBvp1.0");
   while (!r.glsl.fault && !take(&r, "END"))
      read_statement(&r);
   if (r.glsl.fault)
      return r.glsl;
   copy_up_to(&r, r.at);
   r.glsl.position_text = text_string(&r.position_text);

   VECTOR_FOREACH (symbol, &r.symbols)
      if (*symbol->name == '=')
         write_result(&r, symbol->name + 1, symbol->glsl);
   for (unsigned i = 1; i < GENERIC_COUNT && !is_fragment(&r); i++)
      text_printf(&r.declarations, "attribute vec4 generic%u;\n", i);
   r.glsl.source = arena_printf(arena, "%s%s%svoid main() {\nvec4 a, b, c;\n%s}\n", openings[stage],
                                power, text_string(&r.declarations), text_string(&r.statements));
   return r.glsl;
}
