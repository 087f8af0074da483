/*
 * From the text of an ARB vertex program to GLSL: ARB_vertex_program, section 2.14. The host has
 * checked the text, so what is not understood here belongs to an extension that the layer does not
 * offer.
 */
#include <stdlib.h>

#include "gl/draw/attributes.h"
#include "gl/draw/own_vertex.h"
#include "gl/draw/state_uniforms.h"
#include "util/text.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$" DIGITS

/* The operands are a, b and c; a scalar is in all four components. */
static const struct instruction {
   const char *name;
   unsigned operand_count;
   const char *result;
} instructions[] = {
   {"ABS", 1, "abs(a)"},
   {"ADD", 2, "a + b"},
   {"DP3", 2, "dot(a.xyz, b.xyz)"},
   {"DP4", 2, "dot(a, b)"},
   {"DPH", 2, "dot(vec4(a.xyz, 1.0), b)"},
   {"DST", 2, "1.0, a.y * b.y, a.z, b.w"},
   {"EX2", 1, "exp2(a.x)"},
   {"EXP", 1, "exp2(floor(a.x)), fract(a.x), exp2(a.x), 1.0"},
   {"FLR", 1, "floor(a)"},
   {"FRC", 1, "fract(a)"},
   {"LG2", 1, "log2(a.x)"},
   {"LIT", 1,
    "1.0, max(a.x, 0.0), a.x > 0.0 ? power(max(a.y, 0.0), clamp(a.w, -128.0, 128.0)) : 0.0, 1.0"},
   {"LOG", 1, "exponent(abs(a.x)), abs(a.x) / exp2(exponent(abs(a.x))), log2(abs(a.x)), 1.0"},
   {"MAD", 3, "a * b + c"},
   {"MAX", 2, "max(a, b)"},
   {"MIN", 2, "min(a, b)"},
   {"MOV", 1, "a"},
   {"MUL", 2, "a * b"},
   {"POW", 2, "power(a.x, b.x)"},
   {"RCP", 1, "1.0 / a.x"},
   {"RSQ", 1, "inversesqrt(abs(a.x))"},
   {"SGE", 2, "greaterThanEqual(a, b)"},
   {"SLT", 2, "lessThan(a, b)"},
   {"SUB", 2, "a - b"},
   {"XPD", 2, "cross(a.xyz, b.xyz), 1.0"},
};

/* An address is not made with floor(), which would take the position from the host. */
static const char opening[] =
   "#version 120\n"
   "invariant gl_Position;\n"
   "float power(float x, float y) { return y == 0.0 ? 1.0 : pow(x, y); }\n"
   "float exponent(float x) { return floor(log2(x)); }\n"
   "int address(float x) { return int(x) - int(x < float(int(x))); }\n";

/* The paths lack "front" and "primary". In GLSL, # stands for the index and @ for the face. */
static const struct binding {
   const char *path, *glsl;
   unsigned alias; /* the generic attribute in whose place a vertex has it, less the index */
} bindings[] = {
   {"vertex.position", "gl_Vertex"},
   {"vertex.normal", "vec4(gl_Normal, 1.0)", .alias = 2},
   {"vertex.color", "gl_Color", .alias = 3},
   {"vertex.color.secondary", "gl_SecondaryColor", .alias = 4},
   {"vertex.fogcoord", "vec4(gl_FogCoord, 0.0, 0.0, 1.0)", .alias = 5},
   {"vertex.texcoord", "gl_MultiTexCoord#", .alias = 8},
   {"vertex.attrib", "generic#"},

   {"result.position", "gl_Position"},
   {"result.color", "gl_@Color"},
   {"result.color.secondary", "gl_@SecondaryColor"},
   {"result.fogcoord", "gl_FogFragCoord"},
   {"result.pointsize", "gl_PointSize"},
   {"result.texcoord", "gl_TexCoord[#]"},

   {"state.material.ambient", "gl_@Material.ambient"},
   {"state.material.diffuse", "gl_@Material.diffuse"},
   {"state.material.specular", "gl_@Material.specular"},
   {"state.material.emission", "gl_@Material.emission"},
   {"state.material.shininess", "vec4(gl_@Material.shininess, 0.0, 0.0, 1.0)"},
   {"state.light.ambient", "gl_LightSource[#].ambient"},
   {"state.light.diffuse", "gl_LightSource[#].diffuse"},
   {"state.light.specular", "gl_LightSource[#].specular"},
   {"state.light.position", "gl_LightSource[#].position"},
   {"state.light.attenuation",
    "vec4(gl_LightSource[#].constantAttenuation, gl_LightSource[#].linearAttenuation, "
    "gl_LightSource[#].quadraticAttenuation, gl_LightSource[#].spotExponent)"},
   {"state.light.spot.direction",
    "vec4(gl_LightSource[#].spotDirection, gl_LightSource[#].spotCosCutoff)"},
   {"state.light.half", "gl_LightSource[#].halfVector"},
   {"state.lightmodel.ambient", "gl_LightModel.ambient"},
   {"state.lightmodel.scenecolor", "gl_@LightModelProduct.sceneColor"},
   {"state.lightprod.ambient", "gl_@LightProduct[#].ambient"},
   {"state.lightprod.diffuse", "gl_@LightProduct[#].diffuse"},
   {"state.lightprod.specular", "gl_@LightProduct[#].specular"},
   {"state.texgen.eye.s", "gl_EyePlaneS[#]"},
   {"state.texgen.eye.t", "gl_EyePlaneT[#]"},
   {"state.texgen.eye.r", "gl_EyePlaneR[#]"},
   {"state.texgen.eye.q", "gl_EyePlaneQ[#]"},
   {"state.texgen.object.s", "gl_ObjectPlaneS[#]"},
   {"state.texgen.object.t", "gl_ObjectPlaneT[#]"},
   {"state.texgen.object.r", "gl_ObjectPlaneR[#]"},
   {"state.texgen.object.q", "gl_ObjectPlaneQ[#]"},
   {"state.fog.color", "gl_Fog.color"},
   {"state.fog.params", "vec4(gl_Fog.density, gl_Fog.start, gl_Fog.end, gl_Fog.scale)"},
   {"state.clip.plane", "gl_ClipPlane[#]"},
   {"state.point.size",
    "vec4(gl_Point.size, gl_Point.sizeMin, gl_Point.sizeMax, gl_Point.fadeThresholdSize)"},
   {"state.point.attenuation",
    "vec4(gl_Point.distanceConstantAttenuation, gl_Point.distanceLinearAttenuation, "
    "gl_Point.distanceQuadraticAttenuation, 1.0)"},

   /* % stands for the modifiers, and ^ for the column. */
   {"state.matrix.modelview", "gl_ModelViewMatrix%[^]"},
   {"state.matrix.projection", "gl_ProjectionMatrix%[^]"},
   {"state.matrix.mvp", "gl_ModelViewProjectionMatrix%[^]"},
   {"state.matrix.texture", "gl_TextureMatrix%[#][^]"},
};

struct symbol {
   const char *name, *glsl;
};

struct reader {
   struct own_vertex *own;
   struct arena *arena;
   const char *at;
   struct text declarations, statements;
   struct text position_text;
   const char *copied; /* the end of what that has been made from */
   VECTOR(struct symbol) symbols;
   unsigned variable_count;
};

/* ---- Tokens ---- */

/* Nothing is left to read afterwards, so every loop ends. */
static void give_up(struct reader *r, const char *at)
{
   if (!r->own->fault)
      r->own->fault =
         arena_printf(r->arena, "its ARB vertex program has \"%.*s\", which is not offered",
                      (int)MIN2(strcspn(at, ";\r\n"), 60), at);
   r->at = "";
}

static const char *skip_space(struct reader *r)
{
   while (*(r->at += strspn(r->at, " \t\r\n")) == '#')
      r->at += strcspn(r->at, "\r\n");
   return r->at;
}

static bool take(struct reader *r, const char *token)
{
   size_t length = strlen(token);
   bool is_word = strchr(NAME_CHARACTERS, *token);
   if (strncmp(skip_space(r), token, length) ||
       (is_word && strspn(r->at, NAME_CHARACTERS) > length))
      return false;
   r->at += length;
   return true;
}

static void expect(struct reader *r, const char *token)
{
   if (!take(r, token))
      give_up(r, r->at);
}

static const char *read_word(struct reader *r)
{
   size_t length = strspn(skip_space(r), NAME_CHARACTERS);
   const char *word = arena_strndup(r->arena, r->at, length);
   r->at += length;
   if (!length)
      give_up(r, r->at);
   return word;
}

static unsigned read_integer(struct reader *r)
{
   return strtoul(read_word(r), NULL, 10);
}

static bool read_sign(struct reader *r)
{
   return !take(r, "+") && take(r, "-");
}

static float read_number(struct reader *r)
{
   bool negates = read_sign(r);
   char *end;
   float number = parse_float(skip_space(r), &end);
   r->at = end;
   return negates ? -number : number;
}

static void copy_up_to(struct reader *r, const char *end)
{
   if (!r->own->fault)
      text_append(&r->position_text, r->copied, end - r->copied);
   r->copied = r->at;
}

/* ---- Bindings ---- */

struct span {
   unsigned first, last;
};

struct path {
   const char *start, *name;
   struct span indices, rows;
   bool is_back;
   unsigned modifiers; /* enum matrix_modifier */
};

static struct span read_span(struct reader *r)
{
   struct span span = {.first = read_integer(r)};
   span.last = take(r, "..") ? read_integer(r) : span.first;
   expect(r, "]");
   return span;
}

static bool take_path_dot(struct reader *r)
{
   const char *start = r->at;
   bool continues = take(r, ".") && strspn(skip_space(r), "xyzw") < strspn(r->at, NAME_CHARACTERS);
   if (!continues)
      r->at = start;
   return continues;
}

static struct path read_path(struct reader *r)
{
   struct path path = {.start = r->at, .rows.last = 3};
   path.name = read_word(r);
   while (take_path_dot(r)) {
      struct span *span = &path.indices;
      if (take(r, "row"))
         span = &path.rows;
      else if (take(r, "back"))
         path.is_back = true;
      else if (take(r, "inverse"))
         path.modifiers = MATRIX_INVERSE;
      else if (take(r, "transpose"))
         path.modifiers = MATRIX_TRANSPOSE;
      else if (take(r, "invtrans"))
         path.modifiers = MATRIX_INVERSE | MATRIX_TRANSPOSE;
      else if (!take(r, "front") && !take(r, "primary"))
         path.name = arena_printf(r->arena, "%s.%s", path.name, read_word(r));
      if (take(r, "["))
         *span = read_span(r);
   }
   /* GLSL has columns, which are the rows of the transpose. */
   path.modifiers ^= MATRIX_TRANSPOSE;
   if (!strstr(path.name, ".matrix."))
      path.rows.last = 0;
   return path;
}

static const char *spell(struct reader *r, const struct path *path, unsigned row)
{
   static const char *const modifiers[] = {"", "Inverse", "Transpose", "InverseTranspose"};
   const struct binding *binding = bindings;
   while (binding < bindings + COUNT_OF(bindings) && strcmp(binding->path, path->name))
      binding++;
   if (binding == bindings + COUNT_OF(bindings) ||
       (path->indices.first && !strchr(binding->glsl, '#'))) {
      give_up(r, path->name);
      return "";
   }
   if (!strncmp(path->name, "vertex.", strlen("vertex."))) {
      copy_up_to(r, path->start);
      text_printf(&r->position_text, " vertex.attrib[%u]", binding->alias + path->indices.first);
   }
   struct text text = {.arena = r->arena};
   for (const char *c = binding->glsl; *c; c++) {
      if (*c == '#' || *c == '^')
         text_unsigned(&text, *c == '#' ? path->indices.first : row);
      else if (*c == '@')
         text_add(&text, path->is_back ? "Back" : "Front");
      else if (*c == '%')
         text_add(&text, modifiers[path->modifiers]);
      else
         text_append(&text, c, 1);
   }
   return strcmp(text_string(&text), "generic0") ? text_string(&text) : "gl_Vertex";
}

/* Each is GLSL, or NULL for the next of the parameters. */
struct vectors {
   VECTOR(const char *) glsl;
   unsigned first_parameter;
};

static void add_parameter(struct reader *r, struct vectors *vectors, struct own_parameter parameter)
{
   VECTOR_PUSH(r->arena, &r->own->parameters, parameter);
   VECTOR_PUSH(r->arena, &vectors->glsl, NULL);
}

static struct own_parameter read_constant(struct reader *r)
{
   struct own_parameter parameter = {.source = PARAMETER_CONSTANT, .value[3] = 1};
   bool is_vector = take(r, "{");
   parameter.value[0] = read_number(r);
   for (unsigned i = 1; i < 4 && (!is_vector || take(r, ",")); i++)
      parameter.value[i] = is_vector ? read_number(r) : parameter.value[0];
   if (is_vector)
      expect(r, "}");
   return parameter;
}

static bool starts_constant(struct reader *r)
{
   return strspn(skip_space(r), "{+-." DIGITS);
}

static void read_vectors(struct reader *r, struct vectors *vectors)
{
   if (starts_constant(r)) {
      add_parameter(r, vectors, read_constant(r));
      return;
   }
   struct path path = read_path(r);
   struct own_parameter parameter = {
      .source = !strcmp(path.name, "program.env")            ? PARAMETER_ENVIRONMENT
                : !strcmp(path.name, "program.local")        ? PARAMETER_LOCAL
                : !strcmp(path.name, "state.matrix.program") ? PARAMETER_MATRIX
                                                             : PARAMETER_CONSTANT,
      .modifiers = path.modifiers,
   };
   for (parameter.index = path.indices.first; parameter.index <= path.indices.last;
        parameter.index++) {
      for (parameter.column = path.rows.first; parameter.column <= path.rows.last;
           parameter.column++) {
         if (parameter.source == PARAMETER_CONSTANT)
            VECTOR_PUSH(r->arena, &vectors->glsl, spell(r, &path, parameter.column));
         else
            add_parameter(r, vectors, parameter);
      }
   }
}

static const char *declare_uniform(struct reader *r, unsigned number, unsigned length)
{
   const char *name = arena_printf(r->arena, "p%u", number);
   text_printf(&r->declarations, length ? "uniform vec4 %s[%u];\n" : "uniform vec4 %s;\n", name,
               length);
   return name;
}

static const char *new_variable(struct reader *r)
{
   return arena_printf(r->arena, "v%u", r->variable_count++);
}

static const char *read_binding(struct reader *r)
{
   struct vectors vectors = {.first_parameter = r->own->parameters.count};
   read_vectors(r, &vectors);
   const char *glsl = vectors.glsl.count ? vectors.glsl.items[0] : "";
   return glsl ? glsl : declare_uniform(r, vectors.first_parameter, 0);
}

static const char *read_array(struct reader *r)
{
   struct vectors vectors = {.first_parameter = r->own->parameters.count};
   expect(r, "{");
   do
      read_vectors(r, &vectors);
   while (take(r, ","));
   expect(r, "}");
   unsigned count = vectors.glsl.count, parameter = vectors.first_parameter;
   if (r->own->parameters.count - parameter == count)
      return declare_uniform(r, parameter, count);

   const char *name = new_variable(r);
   text_printf(&r->statements, "vec4 %s[%u];\n", name, count);
   for (unsigned i = 0; i < count; i++) {
      const char *glsl = vectors.glsl.items[i];
      text_printf(&r->statements, "%s[%u] = %s;\n", name, i,
                  glsl ? glsl : declare_uniform(r, parameter++, 0));
   }
   return name;
}

/* ---- Registers ---- */

/* NULL if it has none. */
static const char *find_symbol(const struct reader *r, const char *name)
{
   VECTOR_FOREACH (symbol, &r->symbols)
      if (!strcmp(symbol->name, name))
         return symbol->glsl;
   return NULL;
}

static void add_symbol(struct reader *r, const char *name, const char *glsl)
{
   VECTOR_PUSH(r->arena, &r->symbols, {.name = name, .glsl = glsl});
}

static const char *declare_register(struct reader *r, const char *name, bool is_address)
{
   const char *glsl = new_variable(r);
   text_printf(&r->statements, is_address ? "int %s = 0;\n" : "vec4 %s = vec4(0, 0, 0, 1);\n",
               glsl);
   add_symbol(r, name, glsl);
   return glsl;
}

/* A name, or a binding. A result is a register named "=" and its GLSL, and is copied at the end. */
static const char *read_register(struct reader *r)
{
   const char *start = r->at;
   const char *glsl = starts_constant(r) ? NULL : find_symbol(r, read_word(r));
   if (glsl || r->own->fault)
      return glsl ? glsl : "";
   r->at = start;
   bool is_result = take(r, "result");
   r->at = start;
   glsl = read_binding(r);
   if (!is_result)
      return glsl;
   const char *name = arena_printf(r->arena, "=%s", glsl);
   return find_symbol(r, name) ? find_symbol(r, name) : declare_register(r, name, false);
}

static const char *read_source(struct reader *r)
{
   const char *glsl = read_register(r);
   if (!take(r, "["))
      return glsl;
   const char *address = "0";
   if (!strspn(skip_space(r), DIGITS)) {
      address = read_register(r);
      expect(r, ".");
      expect(r, "x");
   }
   char sign = read_sign(r) ? '-' : '+';
   unsigned offset = *skip_space(r) == ']' ? 0 : read_integer(r);
   expect(r, "]");
   return arena_printf(r->arena, "%s[%s %c %u]", glsl, address, sign, offset);
}

/* ---- Statements ---- */

static void read_operand(struct reader *r, char name)
{
   expect(r, ",");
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

/* Returns whether it writes a varying. */
static bool read_instruction(struct reader *r)
{
   const char *start = skip_space(r), *name = read_word(r);
   bool loads_address = !strcmp(name, "ARL"), swizzles = !strcmp(name, "SWZ");
   const struct instruction *found = NULL;
   for (size_t i = 0; i < COUNT_OF(instructions); i++)
      if (!strcmp(instructions[i].name, loads_address || swizzles ? "MOV" : name))
         found = &instructions[i];
   if (!found) {
      give_up(r, start);
      return false;
   }
   const char *target = read_register(r), *mask = take(r, ".") ? read_word(r) : "xyzw";
   for (unsigned i = 0; i < found->operand_count; i++)
      read_operand(r, "abc"[i]);
   const char *result = swizzles ? read_extended_swizzle(r) : found->result;
   if (loads_address)
      text_printf(&r->statements, "%s = address(a.x);\n", target);
   else
      text_printf(&r->statements, "%s.%s = vec4(%s).%s;\n", target, mask, result, mask);
   return is_varying(r, target);
}

static void read_definition(struct reader *r)
{
   const char *name = read_word(r);
   bool is_array = take(r, "[");
   if (is_array && !take(r, "]"))
      read_span(r);
   expect(r, "=");
   add_symbol(r, name, is_array ? read_array(r) : read_register(r));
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
      expect(r, "ARB_position_invariant");
      text_add(&r->statements,
               "gl_Position = ftransform();\ngl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n");
   } else {
      is_left_out = read_instruction(r);
   }
   expect(r, ";");
   copy_up_to(r, r->at);
   if (is_left_out)
      r->position_text.length = length;
}

const char *translate_own_vertex(struct own_vertex *own, const char *text)
{
   struct arena *arena = &own->arena;
   struct reader r = {.own = own,
                      .arena = arena,
                      .at = text,
                      .declarations.arena = arena,
                      .statements.arena = arena,
                      .position_text.arena = arena,
                      .copied = text};
   expect(&r, "!!ARBvp1.0");
   while (!own->fault && !take(&r, "END"))
      read_statement(&r);
   if (own->fault)
      return NULL;
   copy_up_to(&r, r.at);
   own->position_text = text_string(&r.position_text);

   VECTOR_FOREACH (symbol, &r.symbols) {
      bool is_scalar =
         !strcmp(symbol->name, "=gl_FogFragCoord") || !strcmp(symbol->name, "=gl_PointSize");
      if (*symbol->name == '=')
         text_printf(&r.statements, "%s = %s%s;\n", symbol->name + 1, symbol->glsl,
                     is_scalar ? ".x" : "");
   }
   for (unsigned i = 1; i < GENERIC_COUNT; i++)
      text_printf(&r.declarations, "attribute vec4 generic%u;\n", i);
   return arena_printf(arena, "%s%svoid main() {\nvec4 a, b, c;\n%s}\n", opening,
                       text_string(&r.declarations), text_string(&r.statements));
}
