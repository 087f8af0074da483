/* The bindings and registers of ARB programs, as GLSL. */
#include <float.h>
#include <math.h>

#include "gl/draw/own_reader.h"
#include "gl/draw/state_uniforms.h"

/* The paths lack "front" and "primary". In GLSL, # stands for the index and @ for the face. */
static const struct binding {
   const char *path, *glsl;
   unsigned alias; /* the generic attribute in whose place a vertex has it, less the index */
} bindings[] = {
   {.path = "vertex.position", .glsl = "gl_Vertex"},
   {.path = "vertex.normal", .glsl = "vec4(gl_Normal, 1.0)", .alias = 2},
   {.path = "vertex.color", .glsl = "gl_Color", .alias = 3},
   {.path = "vertex.color.secondary", .glsl = "gl_SecondaryColor", .alias = 4},
   {.path = "vertex.fogcoord", .glsl = "vec4(gl_FogCoord, 0.0, 0.0, 1.0)", .alias = 5},
   {.path = "vertex.texcoord", .glsl = "gl_MultiTexCoord#", .alias = 8},
   {.path = "vertex.attrib", .glsl = "generic#"},

   {.path = "fragment.position", .glsl = "gl_FragCoord"},
   {.path = "fragment.color", .glsl = "gl_Color"},
   {.path = "fragment.color.secondary", .glsl = "gl_SecondaryColor"},
   {.path = "fragment.fogcoord", .glsl = "vec4(gl_FogFragCoord, 0.0, 0.0, 1.0)"},
   {.path = "fragment.texcoord", .glsl = "gl_TexCoord[#]"},

   {.path = "result.position", .glsl = "gl_Position"},
   {.path = "result.color", .glsl = "gl_@Color"},
   {.path = "result.color.secondary", .glsl = "gl_@SecondaryColor"},
   {.path = "result.fogcoord", .glsl = "gl_FogFragCoord"},
   {.path = "result.pointsize", .glsl = "gl_PointSize"},
   {.path = "result.texcoord", .glsl = "gl_TexCoord[#]"},
   {.path = "result.depth", .glsl = "gl_FragDepth"},

   {.path = "state.material.ambient", .glsl = "gl_@Material.ambient"},
   {.path = "state.material.diffuse", .glsl = "gl_@Material.diffuse"},
   {.path = "state.material.specular", .glsl = "gl_@Material.specular"},
   {.path = "state.material.emission", .glsl = "gl_@Material.emission"},
   {.path = "state.material.shininess", .glsl = "vec4(gl_@Material.shininess, 0.0, 0.0, 1.0)"},
   {.path = "state.light.ambient", .glsl = "gl_LightSource[#].ambient"},
   {.path = "state.light.diffuse", .glsl = "gl_LightSource[#].diffuse"},
   {.path = "state.light.specular", .glsl = "gl_LightSource[#].specular"},
   {.path = "state.light.position", .glsl = "gl_LightSource[#].position"},
   {.path = "state.light.attenuation",
    .glsl = "vec4(gl_LightSource[#].constantAttenuation, gl_LightSource[#].linearAttenuation, "
            "gl_LightSource[#].quadraticAttenuation, gl_LightSource[#].spotExponent)"},
   {.path = "state.light.spot.direction",
    .glsl = "vec4(gl_LightSource[#].spotDirection, gl_LightSource[#].spotCosCutoff)"},
   {.path = "state.light.half", .glsl = "gl_LightSource[#].halfVector"},
   {.path = "state.lightmodel.ambient", .glsl = "gl_LightModel.ambient"},
   {.path = "state.lightmodel.scenecolor", .glsl = "gl_@LightModelProduct.sceneColor"},
   {.path = "state.lightprod.ambient", .glsl = "gl_@LightProduct[#].ambient"},
   {.path = "state.lightprod.diffuse", .glsl = "gl_@LightProduct[#].diffuse"},
   {.path = "state.lightprod.specular", .glsl = "gl_@LightProduct[#].specular"},
   {.path = "state.texgen.eye.s", .glsl = "gl_EyePlaneS[#]"},
   {.path = "state.texgen.eye.t", .glsl = "gl_EyePlaneT[#]"},
   {.path = "state.texgen.eye.r", .glsl = "gl_EyePlaneR[#]"},
   {.path = "state.texgen.eye.q", .glsl = "gl_EyePlaneQ[#]"},
   {.path = "state.texgen.object.s", .glsl = "gl_ObjectPlaneS[#]"},
   {.path = "state.texgen.object.t", .glsl = "gl_ObjectPlaneT[#]"},
   {.path = "state.texgen.object.r", .glsl = "gl_ObjectPlaneR[#]"},
   {.path = "state.texgen.object.q", .glsl = "gl_ObjectPlaneQ[#]"},
   {.path = "state.texenv.color", .glsl = "gl_TextureEnvColor[#]"},
   {.path = "state.depth.range",
    .glsl = "vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 1.0)"},
   {.path = "state.fog.color", .glsl = "gl_Fog.color"},
   {.path = "state.fog.params",
    .glsl = "vec4(gl_Fog.density, gl_Fog.start, gl_Fog.end, gl_Fog.scale)"},
   {.path = "state.clip.plane", .glsl = "gl_ClipPlane[#]"},
   {.path = "state.point.size",
    .glsl = "vec4(gl_Point.size, gl_Point.sizeMin, gl_Point.sizeMax, gl_Point.fadeThresholdSize)"},
   {.path = "state.point.attenuation",
    .glsl = "vec4(gl_Point.distanceConstantAttenuation, gl_Point.distanceLinearAttenuation, "
            "gl_Point.distanceQuadraticAttenuation, 1.0)"},

   /* % stands for the modifiers, and ^ for the column. */
   {.path = "state.matrix.modelview", .glsl = "gl_ModelViewMatrix%[^]"},
   {.path = "state.matrix.projection", .glsl = "gl_ProjectionMatrix%[^]"},
   {.path = "state.matrix.mvp", .glsl = "gl_ModelViewProjectionMatrix%[^]"},
   {.path = "state.matrix.texture", .glsl = "gl_TextureMatrix%[#][^]"},
};

/* A fragment program's "result.color", without and with the option for draw buffers. */
static const struct binding fragment_colors[] = {{.glsl = "gl_FragColor"},
                                                 {.glsl = "gl_FragData[#]"}};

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
   const char *start = r->at, *components = is_fragment(r) ? "xyzwrgba" : "xyzw";
   bool continues =
      take(r, ".") && strspn(skip_space(r), components) < strspn(r->at, NAME_CHARACTERS);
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

/* NULL if there is none. */
static const struct binding *find_binding(const struct reader *r, const char *path)
{
   if (is_fragment(r) && !strcmp(path, "result.color"))
      return &fragment_colors[r->has_draw_buffers];
   for (size_t i = 0; i < COUNT_OF(bindings); i++)
      if (!strcmp(bindings[i].path, path))
         return &bindings[i];
   return NULL;
}

static const char *spell(struct reader *r, const struct path *path, unsigned row)
{
   static const char *const modifiers[] = {"", "Inverse", "Transpose", "InverseTranspose"};
   const struct binding *binding = find_binding(r, path->name);
   if (!binding || (path->indices.first && !strchr(binding->glsl, '#'))) {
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
   VECTOR_PUSH(r->arena, &r->glsl.parameters, parameter);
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

/* A fragment program has no relative addresses, so its constants can be left to fold. */
static void add_constant(struct reader *r, struct vectors *vectors, struct own_parameter constant)
{
   if (!is_fragment(r)) {
      add_parameter(r, vectors, constant);
      return;
   }
   struct text text = {.arena = r->arena};
   for (unsigned i = 0; i < 4; i++) {
      text_add(&text, i ? ", " : "vec4(");
      text_float(&text, fminf(fmaxf(constant.value[i], -FLT_MAX), FLT_MAX));
   }
   text_add(&text, ")");
   VECTOR_PUSH(r->arena, &vectors->glsl, text_string(&text));
}

static bool starts_constant(struct reader *r)
{
   return strspn(skip_space(r), "{+-." DIGITS);
}

static void read_vectors(struct reader *r, struct vectors *vectors)
{
   if (starts_constant(r)) {
      add_constant(r, vectors, read_constant(r));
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
   const char *name = arena_printf(r->arena, PARAMETER_PREFIX "%u", number);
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
   struct vectors vectors = {.first_parameter = r->glsl.parameters.count};
   read_vectors(r, &vectors);
   const char *glsl = vectors.glsl.count ? vectors.glsl.items[0] : "";
   return glsl ? glsl : declare_uniform(r, vectors.first_parameter, 0);
}

static const char *read_array(struct reader *r)
{
   struct vectors vectors = {.first_parameter = r->glsl.parameters.count};
   expect(r, "{");
   do
      read_vectors(r, &vectors);
   while (take(r, ","));
   expect(r, "}");
   unsigned count = vectors.glsl.count, parameter = vectors.first_parameter;
   if (r->glsl.parameters.count - parameter == count)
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

const char *declare_register(struct reader *r, const char *name, bool is_address)
{
   const char *glsl = new_variable(r);
   text_printf(&r->statements, is_address ? "int %s = 0;\n" : "vec4 %s = vec4(0, 0, 0, 1);\n",
               glsl);
   add_symbol(r, name, glsl);
   return glsl;
}

const char *read_register(struct reader *r)
{
   const char *start = r->at;
   const char *glsl = starts_constant(r) ? NULL : find_symbol(r, read_word(r));
   if (glsl || r->glsl.fault)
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

const char *read_source(struct reader *r)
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

void read_definition(struct reader *r)
{
   const char *name = read_word(r);
   bool is_array = take(r, "[");
   if (is_array && !take(r, "]"))
      read_span(r);
   expect(r, "=");
   add_symbol(r, name, is_array ? read_array(r) : read_register(r));
}
