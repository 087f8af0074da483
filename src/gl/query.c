/* glGet* and glGetString: the layer answers for the state that it keeps, the host for the rest. */
#include "gl/es/es.h"
#include "gl/robustness.h"

static bool query_limit(const struct arbsl_language_limits *limits, GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_MAX_CLIP_PLANES, limits->clip_planes);
      ANSWER(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, limits->combined_texture_image_units);
      ANSWER(GL_MAX_DRAW_BUFFERS, limits->draw_buffers);
      ANSWER(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, limits->uniform_components[ARBSL_STAGE_FRAGMENT]);
      ANSWER(GL_MAX_LIGHTS, limits->lights);
      ANSWER(GL_MAX_TEXTURE_COORDS, limits->texture_coords);
      ANSWER(GL_MAX_TEXTURE_IMAGE_UNITS, limits->texture_image_units[ARBSL_STAGE_FRAGMENT]);
      ANSWER(GL_MAX_TEXTURE_UNITS, limits->texture_units);
      ANSWER(GL_MAX_VARYING_FLOATS, limits->varying_floats);
      ANSWER(GL_MAX_VERTEX_ATTRIBS, limits->vertex_attribs);
      ANSWER(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, limits->texture_image_units[ARBSL_STAGE_VERTEX]);
      ANSWER(GL_MAX_VERTEX_UNIFORM_COMPONENTS, limits->uniform_components[ARBSL_STAGE_VERTEX]);
   default:
      return false;
   }
}

/* ARB_ES2_compatibility gives these to the desktop too. */
static bool query_embedded(const struct arbsl_language_limits *limits, GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_MAX_FRAGMENT_UNIFORM_VECTORS, limits->uniform_components[ARBSL_STAGE_FRAGMENT] / 4);
      ANSWER(GL_MAX_VARYING_VECTORS, limits->varying_floats / 4);
      ANSWER(GL_MAX_VERTEX_UNIFORM_VECTORS, limits->uniform_components[ARBSL_STAGE_VERTEX] / 4);
      ANSWER(GL_NUM_SHADER_BINARY_FORMATS, 0);
      ANSWER(GL_SHADER_COMPILER, GL_TRUE);
   default:
      return false;
   }
}

static bool is_listed(const struct context *gl, const struct offered_extension *extension)
{
   return extension->embedded == gl->embedded && !extension->unadvertised &&
          offers_extension(gl, extension->index);
}

static GLint count_extensions(const struct context *gl)
{
   GLint count = 0;
   for (size_t i = 0; i < offered_extension_count; i++)
      count += is_listed(gl, &offered_extensions[i]);
   return count;
}

static bool query(struct context *gl, GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + gl->textures.active);
      ANSWER(GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE0 + gl->vertex_arrays.client_unit);
      ANSWER(GL_CLIENT_ATTRIB_STACK_DEPTH, gl->stacks.client_depth);
      ANSWER(GL_CURRENT_PROGRAM, shader_state_program_name(&gl->shader));
      ANSWER(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, gl->derivative_hint);
      ANSWER(GL_IMPLEMENTATION_COLOR_READ_FORMAT, preferred_reading(gl).format);
      ANSWER(GL_IMPLEMENTATION_COLOR_READ_TYPE, preferred_reading(gl).type);
      ANSWER(GL_LIST_BASE, gl->list.base);
      ANSWER(GL_LIST_INDEX, gl->list.name);
      ANSWER(GL_LIST_MODE, gl->list.mode);
   case GL_MAX_ATTRIB_STACK_DEPTH:
      ANSWER(GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, ATTRIBUTE_STACK_DEPTH);
      ANSWER(GL_MAX_LIST_NESTING, MAX_LIST_NESTING);
      ANSWER(GL_MAX_RECTANGLE_TEXTURE_SIZE, gl->host.texture_sizes[ARBSL_TEXTURE_RECTANGLE]);
      ANSWER(GL_MAX_SERVER_WAIT_TIMEOUT, 0);
      ANSWER(GL_NUM_COMPRESSED_TEXTURE_FORMATS,
             list_compressed_formats(gl, (GLint[MOST_LISTED_FORMATS]){0}));
      ANSWER(GL_NUM_EXTENSIONS, count_extensions(gl));
      ANSWER(GL_POINT_SPRITE_COORD_ORIGIN,
             gl->sprite_origin_lower_left ? GL_LOWER_LEFT : GL_UPPER_LEFT);
      ANSWER(GL_VERTEX_ARRAY_BINDING, gl->vertex_arrays.bound->name);
   case GL_COLOR_ARRAY_COUNT_EXT: /* these hints are not kept, as on Mesa */
   case GL_EDGE_FLAG_ARRAY_COUNT_EXT:
   case GL_INDEX_ARRAY_COUNT_EXT:
   case GL_NORMAL_ARRAY_COUNT_EXT:
   case GL_TEXTURE_COORD_ARRAY_COUNT_EXT:
      ANSWER(GL_VERTEX_ARRAY_COUNT_EXT, 0);
   case GL_BLEND_EQUATION_ALPHA:
      *value = gl->alpha_equation ? (GLint)gl->alpha_equation : settings(gl)->color_equation;
      return !host_has(gl, FEATURE_BLEND_EQUATION_SEPARATE);
   default:
      return query_limit(&gl->language.limits, name, value) || query_host_state(gl, name, value) ||
             query_stencil(gl, name, value) || query_messages(&gl->messages, name, value) ||
             query_buffers(gl, name, value) || query_textures(gl, name, value) ||
             query_framebuffers(gl, name, value) || query_pixel_store(gl, name, value) ||
             query_arrays(gl, name, value) || query_robustness(gl, name, value) ||
             query_embedded(&gl->language.limits, name, value);
   }
}

/* Readies the host to answer. False if it is not to. */
static bool asks_host(struct context *gl, GLenum name)
{
   if (gl->aliases.borrowed && names_conventional_value(name))
      return_places(gl, SHARED_PLACES);
   if (name == GL_SHADER_BINARY_FORMATS && gl->embedded) /* an empty list */
      return false;
   /* Versions and contexts came with OpenGL 3.0; programs ask for them to see if they have that. */
   bool later = name == GL_MAJOR_VERSION || name == GL_MINOR_VERSION || name == GL_CONTEXT_FLAGS ||
                name == GL_CONTEXT_PROFILE_MASK;
   return require(gl, !later, GL_INVALID_ENUM);
}

/* The layer's answer to a question of any type. */
struct answer {
   unsigned count;
   GLint values[MOST_LISTED_FORMATS];
   bool is_unsigned;
};

/* False if it is for the host to answer. */
static bool find_answer(struct context *gl, GLenum name, struct answer *answer)
{
   answer->is_unsigned = name == GL_STENCIL_VALUE_MASK || name == GL_STENCIL_BACK_VALUE_MASK ||
                         name == GL_STENCIL_WRITEMASK || name == GL_STENCIL_BACK_WRITEMASK;
   answer->count = 0;
   if (name == GL_SHADER_BINARY_FORMATS || (gl->embedded && !es_has_state(gl, name)))
      return true;
   if (name == GL_COMPRESSED_TEXTURE_FORMATS) {
      answer->count = list_compressed_formats(gl, answer->values);
      return true;
   }
   answer->count = query(gl, name, answer->values);
   return answer->count || !asks_host(gl, name);
}

static double number_in(const struct answer *answer, unsigned index)
{
   return answer->is_unsigned ? (double)(GLuint)answer->values[index] : answer->values[index];
}

void layer_glGetBooleanv(struct context *gl, GLenum pname, GLboolean *data)
{
   struct answer answer;
   if (!find_answer(gl, pname, &answer))
      host.glGetBooleanv(pname, data);
   for (unsigned i = 0; i < answer.count; i++)
      data[i] = answer.values[i] != 0;
}

void layer_glGetIntegerv(struct context *gl, GLenum pname, GLint *data)
{
   struct answer answer;
   if (!find_answer(gl, pname, &answer))
      host.glGetIntegerv(pname, data);
   for (unsigned i = 0; i < answer.count; i++)
      data[i] = answer.values[i];
}

void layer_glGetFloatv(struct context *gl, GLenum pname, GLfloat *data)
{
   struct answer answer;
   if (!find_answer(gl, pname, &answer))
      host.glGetFloatv(pname, data);
   for (unsigned i = 0; i < answer.count; i++)
      data[i] = (GLfloat)number_in(&answer, i);
}

void layer_glGetDoublev(struct context *gl, GLenum pname, GLdouble *data)
{
   struct answer answer;
   if (!find_answer(gl, pname, &answer))
      host.glGetDoublev(pname, data);
   for (unsigned i = 0; i < answer.count; i++)
      data[i] = number_in(&answer, i);
}

/* Nothing says how many values a name has. They are those that two askings agree on. */
void layer_glGetInteger64v(struct context *gl, GLenum pname, GLint64 *data)
{
   enum { MOST_VALUES = 256 };
   GLint once[MOST_VALUES], again[MOST_VALUES];
   memset(once, 0, sizeof once);
   memset(again, ~0, sizeof again);
   layer_glGetIntegerv(gl, pname, once);
   layer_glGetIntegerv(gl, pname, again);
   for (size_t i = 0; i < MOST_VALUES && once[i] == again[i]; i++)
      data[i] = once[i];
}

const GLubyte *layer_glGetString(struct context *gl, GLenum name)
{
   if (name == GL_VERSION)
      return (const GLubyte *)gl->caps.version;
   if (name == GL_SHADING_LANGUAGE_VERSION)
      return (const GLubyte *)(gl->embedded ? "OpenGL ES GLSL ES 1.00" : "1.20");
   if (name == GL_EXTENSIONS)
      return (const GLubyte *)gl->caps.extensions;
   if (name == GL_PROGRAM_ERROR_STRING_ARB && gl->host_state.own_error.text)
      return (const GLubyte *)gl->host_state.own_error.text;
   return host.glGetString(name);
}

const GLubyte *layer_glGetStringi(struct context *gl, GLenum name, GLuint index)
{
   if (!require(gl, name == GL_EXTENSIONS, GL_INVALID_ENUM))
      return NULL;
   for (size_t i = 0; i < offered_extension_count; i++)
      if (is_listed(gl, &offered_extensions[i]) && !index--)
         return (const GLubyte *)offered_extensions[i].name;
   set_error(gl, GL_INVALID_VALUE);
   return NULL;
}
