#include "gl/draw/fixed_vertex.h"

#include "gl/context.h"
#include "gl/draw/internal_shader.h"
#include "util/text.h"

enum property { EMISSION, AMBIENT, DIFFUSE, SPECULAR, PROPERTY_COUNT };

static const struct {
   GLenum mode;
   const char *name;
} properties[PROPERTY_COUNT] = {
   {GL_EMISSION, "emission"},
   {GL_AMBIENT, "ambient"},
   {GL_DIFFUSE, "diffuse"},
   {GL_SPECULAR, "specular"},
};

/* A linear mode is the dot product of `value` with a plane; another is a component of `value`. */
static const struct generation {
   GLenum mode;
   const char *value, *plane;
} generations[] = {
   {0},
   {.mode = GL_OBJECT_LINEAR, .value = "gl_Vertex", .plane = "gl_ObjectPlane"},
   {.mode = GL_EYE_LINEAR, .value = "eye", .plane = "gl_EyePlane"},
   {.mode = GL_SPHERE_MAP, .value = "sphere"},
   {.mode = GL_REFLECTION_MAP, .value = "reflection"},
   {.mode = GL_NORMAL_MAP, .value = "normal"},
};

static const char *const faces[] = {"Front", "Back"};

/* ---- Reading the state ---- */

static void find_color_material(struct fixed_vertex_state *state)
{
   GLenum face = host_integer(GL_COLOR_MATERIAL_FACE);
   GLenum mode = host_integer(GL_COLOR_MATERIAL_PARAMETER);
   unsigned tracked = mode == GL_AMBIENT_AND_DIFFUSE ? 1 << AMBIENT | 1 << DIFFUSE : 0;
   for (enum property i = 0; i < PROPERTY_COUNT; i++)
      tracked |= (properties[i].mode == mode) << i;
   state->color_material[0] = face == GL_BACK ? 0 : tracked;
   state->color_material[1] = face == GL_FRONT ? 0 : tracked;
}

static void find_lighting(const struct context *gl, struct fixed_vertex_state *state)
{
   state->two_sided = host_integer(GL_LIGHT_MODEL_TWO_SIDE);
   state->local_viewer = host_integer(GL_LIGHT_MODEL_LOCAL_VIEWER);
   state->separate_specular =
      host_integer(GL_LIGHT_MODEL_COLOR_CONTROL) == GL_SEPARATE_SPECULAR_COLOR;
   if (host.glIsEnabled(GL_COLOR_MATERIAL))
      find_color_material(state);
   for (unsigned i = 0; i < gl->language.limits.lights; i++) {
      if (!host.glIsEnabled(GL_LIGHT0 + i))
         continue;
      GLfloat position[4], cutoff;
      host.glGetLightfv(GL_LIGHT0 + i, GL_POSITION, position);
      host.glGetLightfv(GL_LIGHT0 + i, GL_SPOT_CUTOFF, &cutoff);
      state->lights |= 1 << i;
      state->positional_lights |= (position[3] != 0) << i;
      state->spot_lights |= (cutoff != 180) << i;
   }
}

static uint8_t find_generation(unsigned coord)
{
   GLint mode = 0;
   if (host.glIsEnabled(GL_TEXTURE_GEN_S + coord))
      host.glGetTexGeniv(GL_S + coord, GL_TEXTURE_GEN_MODE, &mode);
   uint8_t index = COUNT_OF(generations) - 1;
   while (index && generations[index].mode != (GLenum)mode)
      index--;
   return index;
}

void find_fixed_vertex_state(struct context *gl, struct fixed_vertex_state *state)
{
   state->lighting = host.glIsEnabled(GL_LIGHTING);
   if (state->lighting)
      find_lighting(gl, state);
   state->normalize = host.glIsEnabled(GL_NORMALIZE);
   state->rescale_normal = host.glIsEnabled(GL_RESCALE_NORMAL);
   state->fog_from_coord =
      host_has(gl, FEATURE_OPENGL_14) && host_integer(GL_FOG_COORD_SRC) == GL_FOG_COORD;

   state->texture_coords = gl->language.limits.texture_coords;
   for (unsigned unit = 0; unit < state->texture_coords; unit++) {
      host.glActiveTexture(GL_TEXTURE0 + unit);
      for (unsigned coord = 0; coord < 4; coord++)
         state->generation[unit][coord] = find_generation(coord);
   }
   restore_active_unit(gl);
}

/* ---- Writing the shader (OpenGL 2.1, sections 2.11 to 2.14) ---- */

/* The compiler drops what the fragment shader does not lead to. */
static const char opening[] =
   "void main() {\n"
   "gl_Position = ftransform();\n"
   "vec4 eye = gl_ModelViewMatrix * gl_Vertex;\n"
   "gl_ClipVertex = eye;\n"
   "float range = length(eye.xyz);\n"
   "gl_PointSize = clamp(gl_Point.size * inversesqrt(gl_Point.distanceConstantAttenuation +\n"
   "   range * (gl_Point.distanceLinearAttenuation +\n"
   "            range * gl_Point.distanceQuadraticAttenuation)),\n"
   "   gl_Point.sizeMin, gl_Point.sizeMax);\n"
   "vec3 normal = gl_NormalMatrix * gl_Normal;\n";

static void write_light(struct text *text, const struct fixed_vertex_state *state, unsigned light,
                        unsigned face)
{
   text_printf(text, "{\n#define LIGHT gl_LightSource[%u]\n", light);
   if (state->positional_lights >> light & 1)
      text_add(text, "vec3 toward = LIGHT.position.xyz / LIGHT.position.w - eye.xyz / eye.w;\n"
                     "float far = length(toward);\n"
                     "float reach = 1.0 / (LIGHT.constantAttenuation +\n"
                     "   far * (LIGHT.linearAttenuation + far * LIGHT.quadraticAttenuation));\n");
   else
      text_add(text, "vec3 toward = LIGHT.position.xyz;\nfloat reach = 1.0;\n");
   text_add(text, "toward = normalize(toward);\n");
   if (state->spot_lights >> light & 1)
      text_add(text, "float aim = dot(-toward, normalize(LIGHT.spotDirection));\n"
                     "reach *= aim < LIGHT.spotCosCutoff ? 0.0\n"
                     "   : pow(max(aim, 1e-9), LIGHT.spotExponent);\n");
   text_printf(text,
               "float lit = max(dot(outward, toward), 0.0);\n"
               "float glint = max(dot(outward, normalize(toward + viewer)), 1e-9);\n"
               "color += reach * (ambient * LIGHT.ambient + lit * diffuse * LIGHT.diffuse).rgb;\n"
               "if (lit > 0.0) highlight += reach * pow(glint, gl_%sMaterial.shininess) *\n"
               "   (specular * LIGHT.specular).rgb;\n"
               "#undef LIGHT\n}\n",
               faces[face]);
}

static void write_lit_face(struct text *text, const struct fixed_vertex_state *state, unsigned face)
{
   text_add(text, "{\n");
   for (enum property i = 0; i < PROPERTY_COUNT; i++) {
      const char *name = properties[i].name;
      if (state->color_material[face] >> i & 1)
         text_printf(text, "vec4 %s = gl_Color;\n", name);
      else
         text_printf(text, "vec4 %s = gl_%sMaterial.%s;\n", name, faces[face], name);
   }
   text_printf(text,
               "vec3 outward = %snormal, viewer = %s, highlight = vec3(0.0);\n"
               "vec3 color = (emission + ambient * gl_LightModel.ambient).rgb;\n",
               face ? "-" : "",
               state->local_viewer ? "-normalize(eye.xyz)" : "vec3(0.0, 0.0, 1.0)");
   FOREACH_BIT (light, state->lights)
      write_light(text, state, light, face);
   if (!state->separate_specular)
      text_add(text, "color += highlight;\nhighlight = vec3(0.0);\n");
   text_printf(text,
               "gl_%sColor = vec4(color, diffuse.a);\n"
               "gl_%sSecondaryColor = vec4(highlight, 1.0);\n}\n",
               faces[face], faces[face]);
}

static void write_texture_coord(struct text *text, const uint8_t generation[4], unsigned unit)
{
   text_printf(text, "coord = gl_MultiTexCoord%u;\n", unit);
   for (unsigned i = 0; i < 4; i++) {
      const struct generation *how = &generations[generation[i]];
      if (how->plane)
         text_printf(text, "coord[%u] = dot(%s, %s%c[%u]);\n", i, how->value, how->plane, "STRQ"[i],
                     unit);
      else if (how->value)
         text_printf(text, "coord[%u] = %s[%u];\n", i, how->value, i);
   }
   text_printf(text, "gl_TexCoord[%u] = gl_TextureMatrix[%u] * coord;\n", unit, unit);
}

static void write_shader(struct text *text, const struct fixed_vertex_state *state)
{
   text_add(text, opening);
   if (state->normalize)
      text_add(text, "normal = normalize(normal);\n");
   else if (state->rescale_normal)
      text_add(text, "normal *= gl_NormalScale;\n");
   text_printf(text, "gl_FogFragCoord = %s;\n",
               state->fog_from_coord ? "gl_FogCoord" : "abs(eye.z)");

   if (!state->lighting)
      text_add(text, "gl_FrontColor = gl_Color;\ngl_FrontSecondaryColor = gl_SecondaryColor;\n");
   for (unsigned face = 0; state->lighting && face <= state->two_sided; face++)
      write_lit_face(text, state, face);

   text_add(text, "vec3 reflection = reflect(normalize(eye.xyz), normal);\n"
                  "vec2 sphere = normalize(reflection + vec3(0.0, 0.0, 1.0)).xy * 0.5 + 0.5;\n"
                  "vec4 coord;\n");
   for (unsigned unit = 0; unit < state->texture_coords; unit++)
      write_texture_coord(text, state->generation[unit], unit);
   text_add(text, "}\n");
}

static struct arbsl_program *write_and_build(struct arena *arena,
                                             const struct fixed_vertex_state *state)
{
   if (setjmp(*arena->escape))
      return NULL;
   struct text text = {.arena = arena};
   write_shader(&text, state);
   return build_internal_shader(text_string(&text), "fixed function");
}

struct arbsl_program *make_fixed_vertex_program(const struct fixed_vertex_state *state)
{
   jmp_buf escape;
   struct arena arena = {.escape = &escape};
   struct arbsl_program *program = write_and_build(&arena, state);
   arena_free(&arena);
   return program;
}
