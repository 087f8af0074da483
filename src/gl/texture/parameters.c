/* glTexParameter. The host checks each value, and the layer records those that it accepts. */
#include <math.h>

#include "gl/context.h"

static const struct parameter {
   GLenum name;
   double initial;
   bool is_fractional;
} parameters[TEXTURE_PARAMETERS] = {
   [TEXTURE_WRAP] = {.name = GL_TEXTURE_WRAP_S, .initial = GL_REPEAT},
   [TEXTURE_WRAP + 1] = {.name = GL_TEXTURE_WRAP_T, .initial = GL_REPEAT},
   [TEXTURE_WRAP + 2] = {.name = GL_TEXTURE_WRAP_R, .initial = GL_REPEAT},
   [TEXTURE_MIN_FILTER] = {.name = GL_TEXTURE_MIN_FILTER, .initial = GL_NEAREST_MIPMAP_LINEAR},
   [TEXTURE_MAG_FILTER] = {.name = GL_TEXTURE_MAG_FILTER, .initial = GL_LINEAR},
   [TEXTURE_MIN_LOD] = {.name = GL_TEXTURE_MIN_LOD, .initial = -1000, .is_fractional = true},
   [TEXTURE_MAX_LOD] = {.name = GL_TEXTURE_MAX_LOD, .initial = 1000, .is_fractional = true},
   [TEXTURE_LOD_BIAS] = {.name = GL_TEXTURE_LOD_BIAS, .is_fractional = true},
   [TEXTURE_ANISOTROPY] = {.name = GL_TEXTURE_MAX_ANISOTROPY, .initial = 1, .is_fractional = true},
   [TEXTURE_COMPARE_MODE] = {.name = GL_TEXTURE_COMPARE_MODE, .initial = GL_NONE},
   [TEXTURE_COMPARE_FUNCTION] = {.name = GL_TEXTURE_COMPARE_FUNC, .initial = GL_LEQUAL},
   [TEXTURE_DEPTH_MODE] = {.name = GL_DEPTH_TEXTURE_MODE, .initial = GL_LUMINANCE},
   [TEXTURE_BASE_LEVEL] = {.name = GL_TEXTURE_BASE_LEVEL},
   [TEXTURE_MAX_LEVEL] = {.name = GL_TEXTURE_MAX_LEVEL, .initial = 1000},
   [TEXTURE_GENERATES_MIPMAPS] = {.name = GL_GENERATE_MIPMAP},
   [TEXTURE_SRGB_DECODING] = {.name = GL_TEXTURE_SRGB_DECODE_EXT, .initial = GL_DECODE_EXT},
};

/* ---- For the layer ---- */

static bool is_mirrored_by_program(const struct texture *texture, enum texture_parameter which,
                                   double value)
{
   return which < TEXTURE_WRAP + AXES && value == GL_MIRRORED_REPEAT && !texture->host_mirrors;
}

void override_parameter(const struct texture *texture, enum texture_parameter which, double value)
{
   if (is_mirrored_by_program(texture, which, value))
      value = GL_CLAMP_TO_EDGE;
   if (parameters[which].is_fractional)
      host.glTexParameterf(texture->host_target, parameters[which].name, (GLfloat)value);
   else
      host.glTexParameteri(texture->host_target, parameters[which].name, (GLint)value);
}

void set_parameters(struct context *gl, struct texture *texture,
                    const struct texture_parameters *wanted)
{
   struct texture_parameters *own = &texture->parameters;
   bool same_border = same_bits(own->border, wanted->border, 4);
   unsigned changed = 0;
   for (enum texture_parameter i = 0; i < TEXTURE_PARAMETERS; i++)
      changed |= (unsigned)(own->values[i] != wanted->values[i]) << i;
   if (!changed && same_border)
      return;
   *own = *wanted;
   select_texture(gl, texture);
   FOREACH_BIT (i, changed)
      restore_parameter(texture, i);
   if (!same_border)
      host.glTexParameterfv(texture->host_target, GL_TEXTURE_BORDER_COLOR, own->border);
   deselect_texture(gl, texture);
}

void init_parameters(struct texture *texture)
{
   for (enum texture_parameter i = 0; i < TEXTURE_PARAMETERS; i++)
      texture->parameters.values[i] = parameters[i].initial;
   if (texture->target == ARBSL_TEXTURE_RECTANGLE) {
      for (unsigned axis = 0; axis < AXES; axis++)
         texture->parameters.values[TEXTURE_WRAP + axis] = GL_CLAMP_TO_EDGE;
      texture->parameters.values[TEXTURE_MIN_FILTER] = GL_LINEAR;
   }
}

void send_rectangle_parameters(const struct context *gl, const struct texture *texture)
{
   select_texture(gl, texture);
   for (unsigned axis = 0; axis < AXES; axis++)
      restore_parameter(texture, TEXTURE_WRAP + axis);
   restore_parameter(texture, TEXTURE_MIN_FILTER);
   deselect_texture(gl, texture);
}

void find_border_texel(const struct texture *texture, GLfloat texel[4])
{
   for (unsigned i = 0; i < 4; i++) {
      GLfloat value = texture->parameters.border[i];
      texel[i] = base_image(texture)->format.linear && i < 3 ? encode_srgb(value) : value;
   }
}

/* Where the parameter's value is among `choices`; 0 if it is not. */
static unsigned choice(const struct texture *texture, enum texture_parameter which,
                       const GLenum *choices, unsigned count)
{
   while (--count && choices[count] != (GLenum)texture_integer(texture, which))
      continue;
   return count;
}

struct arbsl_sampler describe_sampler(const struct texture *texture)
{
   static const GLenum filters[] = {
      GL_NEAREST,
      GL_LINEAR,
      GL_NEAREST_MIPMAP_NEAREST,
      GL_LINEAR_MIPMAP_NEAREST,
      GL_NEAREST_MIPMAP_LINEAR,
      GL_LINEAR_MIPMAP_LINEAR,
   };
   static const GLenum wraps[] = {
      [ARBSL_WRAP_REPEAT] = GL_REPEAT,
      [ARBSL_WRAP_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
      [ARBSL_WRAP_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
      [ARBSL_WRAP_CLAMP_TO_BORDER] = GL_CLAMP_TO_BORDER,
      [ARBSL_WRAP_CLAMP] = GL_CLAMP,
      [ARBSL_WRAP_MIRROR_CLAMP_TO_EDGE] = GL_MIRROR_CLAMP_TO_EDGE_EXT,
      [ARBSL_WRAP_MIRROR_CLAMP_TO_BORDER] = GL_MIRROR_CLAMP_TO_BORDER_EXT,
      [ARBSL_WRAP_MIRROR_CLAMP] = GL_MIRROR_CLAMP_EXT,
   };
   static const GLenum depth_modes[] = {
      [ARBSL_DEPTH_LUMINANCE] = GL_LUMINANCE,
      [ARBSL_DEPTH_INTENSITY] = GL_INTENSITY,
      [ARBSL_DEPTH_ALPHA] = GL_ALPHA,
      [ARBSL_DEPTH_RED] = GL_RED,
   };
   const double *values = texture->parameters.values;
   const struct format *format = &base_image(texture)->format;
   unsigned minifying = choice(texture, TEXTURE_MIN_FILTER, filters, COUNT_OF(filters));
   struct arbsl_sampler sampler = {
      .size = sizeof sampler,
      .mag_filter = choice(texture, TEXTURE_MAG_FILTER, filters, COUNT_OF(filters)),
      .min_filter = minifying % 2,
      .mipmap = minifying / 2,
      .level_count = count_levels(texture),
      .lod_bias = (float)values[TEXTURE_LOD_BIAS],
      .clamps_lod = true,
      .min_lod = (float)values[TEXTURE_MIN_LOD],
      .max_lod = (float)values[TEXTURE_MAX_LOD],
      .depth_mode = choice(texture, TEXTURE_DEPTH_MODE, depth_modes, COUNT_OF(depth_modes)),
      .max_anisotropy = (float)values[TEXTURE_ANISOTROPY],
   };
   if (has_depth(format->base) && values[TEXTURE_COMPARE_MODE])
      sampler.compare =
         ARBSL_COMPARE_NEVER + texture_integer(texture, TEXTURE_COMPARE_FUNCTION) - GL_NEVER;
   for (unsigned axis = 0; axis < AXES; axis++)
      sampler.wrap[axis] = choice(texture, TEXTURE_WRAP + axis, wraps, COUNT_OF(wraps));
   for (unsigned i = 0; i < 4; i++) {
      GLfloat value = texture->parameters.border[i];
      sampler.border[i] = format->holds_floats ? value : fminf(fmaxf(value, 0), 1);
   }
   spread_channels(format->base, sampler.border);
   return sampler;
}

/* ---- For the program ---- */

/* TEXTURE_PARAMETERS for one that the layer has no need to know. */
static enum texture_parameter parameter_named(GLenum name)
{
   enum texture_parameter which = 0;
   while (which < TEXTURE_PARAMETERS && parameters[which].name != name)
      which++;
   return which;
}

/* The host may take it for a 2D texture. */
static bool suits_rectangle(struct context *gl, enum texture_parameter which, double value)
{
   bool repeats = which < TEXTURE_WRAP + AXES && value != GL_CLAMP && value != GL_CLAMP_TO_EDGE &&
                  value != GL_CLAMP_TO_BORDER;
   bool has_mipmaps = which == TEXTURE_MIN_FILTER && value != GL_NEAREST && value != GL_LINEAR;
   return require(gl, !repeats && !has_mipmaps, GL_INVALID_ENUM) &&
          require(gl, which != TEXTURE_BASE_LEVEL || !value, GL_INVALID_OPERATION);
}

static void set_value(struct context *gl, GLenum target, GLenum name, double value)
{
   struct texture *texture = find_bound_texture(gl, target);
   enum texture_parameter which = parameter_named(name);
   bool is_known = which < TEXTURE_PARAMETERS;
   if (is_known && !parameters[which].is_fractional)
      value = fmax(fmin(round(value), INT32_MAX), INT32_MIN);
   bool is_offered = which != TEXTURE_ANISOTROPY || host_has(gl, FEATURE_ANISOTROPY);
   if (!texture || !require(gl, is_offered, GL_INVALID_ENUM) ||
       (is_known && texture->parameters.values[which] == value) ||
       (texture->target == ARBSL_TEXTURE_RECTANGLE && !suits_rectangle(gl, which, value)))
      return;
   select_texture(gl, texture);
   collect_host_errors(gl);
   if (is_known)
      override_parameter(texture, which, value);
   else
      host.glTexParameterf(texture->host_target, name, (GLfloat)value);
   if (host_succeeded(gl) && is_known)
      texture->parameters.values[which] = value;
   if (is_mirrored_by_program(texture, which, value))
      gl->group->has_emulated_texture = texture->is_emulated = true;
   deselect_texture(gl, texture);
}

void layer_glTexParameterf(struct context *gl, GLenum target, GLenum pname, GLfloat param)
{
   set_value(gl, target, pname, param);
}

void layer_glTexParameteri(struct context *gl, GLenum target, GLenum pname, GLint param)
{
   set_value(gl, target, pname, param);
}

void layer_glTexParameterfv(struct context *gl, GLenum target, GLenum pname, const GLfloat *params)
{
   struct texture *texture = find_bound_texture(gl, target);
   if (texture && pname == GL_TEXTURE_BORDER_COLOR) {
      struct texture_parameters wanted = texture->parameters;
      memcpy(wanted.border, params, sizeof wanted.border);
      set_parameters(gl, texture, &wanted);
   } else if (texture) {
      set_value(gl, target, pname, *params);
   }
}

void layer_glTexParameteriv(struct context *gl, GLenum target, GLenum pname, const GLint *params)
{
   GLfloat color[4];
   for (unsigned i = 0; pname == GL_TEXTURE_BORDER_COLOR && i < 4; i++)
      color[i] = scale_i(params[i]);
   if (pname == GL_TEXTURE_BORDER_COLOR)
      layer_glTexParameterfv(gl, target, pname, color);
   else
      set_value(gl, target, pname, *params);
}

void layer_glGetTexParameterfv(struct context *gl, GLenum target, GLenum pname, GLfloat *params)
{
   const struct texture *texture = find_bound_texture(gl, target);
   enum texture_parameter which = parameter_named(pname);
   if (texture && which < TEXTURE_WRAP + AXES) {
      *params = (GLfloat)texture->parameters.values[which];
   } else if (texture && pname == GL_TEXTURE_BORDER_COLOR && gl->embedded) {
      memcpy(params, texture->parameters.border, sizeof texture->parameters.border); /* unclamped */
   } else if (texture) {
      select_texture(gl, texture);
      host.glGetTexParameterfv(texture->host_target, pname, params);
      deselect_texture(gl, texture);
   }
}

void layer_glGetTexParameteriv(struct context *gl, GLenum target, GLenum pname, GLint *params)
{
   const struct texture *texture = find_bound_texture(gl, target);
   enum texture_parameter which = parameter_named(pname);
   if (texture && which < TEXTURE_WRAP + AXES) {
      *params = (GLint)texture->parameters.values[which];
   } else if (texture) {
      select_texture(gl, texture);
      host.glGetTexParameteriv(texture->host_target, pname, params);
      deselect_texture(gl, texture);
   }
}
