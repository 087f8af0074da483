#include "gl/settings.h"

#include "gl/context.h"

enum { ANY_HOST = FEATURE_COUNT };

static const struct setting {
   GLbitfield group;
   GLenum name;
   unsigned short offset;
   enum { BOOLEAN, INTEGER, FLOAT } type;
   unsigned char feature; /* without which the field keeps its first value */
} table[] = {
/* clang-format off */
#define FIELD(field) (((struct settings *)0)->field)
#define TYPE(field) _Generic(FIELD(field), GLboolean: BOOLEAN, GLint: INTEGER, GLfloat: FLOAT)
#define IF_HOST(needed, bit, query, field)                                                   \
   {.group = GL_##bit##_BIT, .name = GL_##query, .offset = offsetof(struct settings, field), \
    .type = TYPE(field), .feature = (needed)}
#define ROW(...) IF_HOST(ANY_HOST, __VA_ARGS__)
   /* clang-format on */
   ROW(VIEWPORT, VIEWPORT, viewport[0]),
   ROW(VIEWPORT, DEPTH_RANGE, depth_range[0]),
   ROW(SCISSOR, SCISSOR_TEST, scissors),
   ROW(SCISSOR, SCISSOR_BOX, scissor[0]),
   ROW(POLYGON, POLYGON_MODE, polygon_modes[0]),
   ROW(POLYGON, CULL_FACE, culls),
   ROW(POLYGON, CULL_FACE_MODE, culled_face),
   ROW(POLYGON, FRONT_FACE, front_face),
   ROW(POLYGON, POLYGON_SMOOTH, smooths_polygons),
   ROW(POLYGON, POLYGON_STIPPLE, stipples_polygons),
   ROW(POLYGON, POLYGON_OFFSET_POINT, offsets[0]),
   ROW(POLYGON, POLYGON_OFFSET_LINE, offsets[1]),
   ROW(POLYGON, POLYGON_OFFSET_FILL, offsets[2]),
   ROW(POLYGON, POLYGON_OFFSET_FACTOR, offset_factor),
   ROW(POLYGON, POLYGON_OFFSET_UNITS, offset_units),
   ROW(LINE, LINE_WIDTH, line_width),
   ROW(LINE, LINE_SMOOTH, smooths_lines),
   ROW(LINE, LINE_STIPPLE, stipples_lines),
   ROW(LINE, LINE_STIPPLE_PATTERN, stipple_pattern),
   ROW(LINE, LINE_STIPPLE_REPEAT, stipple_repeat),
   ROW(POINT, POINT_SIZE, point_size),
   IF_HOST(FEATURE_OPENGL_14, POINT, POINT_SIZE_MIN, least_point_size),
   IF_HOST(FEATURE_OPENGL_14, POINT, POINT_SIZE_MAX, most_point_size),
   ROW(POINT, POINT_SMOOTH, smooths_points),
   ROW(LIGHTING, SHADE_MODEL, shade_model),
   IF_HOST(FEATURE_FLOAT_COLORS, LIGHTING, CLAMP_VERTEX_COLOR, vertex_color_clamping),
   IF_HOST(FEATURE_FLOAT_COLORS, COLOR_BUFFER, CLAMP_FRAGMENT_COLOR, fragment_color_clamping),
   IF_HOST(FEATURE_OPENGL_14, FOG, COLOR_SUM, sums_colors),
   ROW(MULTISAMPLE, MULTISAMPLE, multisamples),
   ROW(MULTISAMPLE, SAMPLE_ALPHA_TO_COVERAGE, covers_by_alpha),
   ROW(PIXEL_MODE, ZOOM_X, zoom[0]),
   ROW(PIXEL_MODE, ZOOM_Y, zoom[1]),
   ROW(STENCIL_BUFFER, STENCIL_TEST, tests_stencil),
   ROW(DEPTH_BUFFER, DEPTH_TEST, tests_depth),
   ROW(DEPTH_BUFFER, DEPTH_WRITEMASK, writes_depth),
   ROW(DEPTH_BUFFER, DEPTH_FUNC, depth_function),
   ROW(COLOR_BUFFER, ALPHA_TEST, tests_alpha),
   ROW(COLOR_BUFFER, ALPHA_TEST_FUNC, alpha_function),
   ROW(COLOR_BUFFER, ALPHA_TEST_REF, alpha_reference),
   ROW(COLOR_BUFFER, COLOR_WRITEMASK, color_mask[0]),
   ROW(COLOR_BUFFER, COLOR_LOGIC_OP, applies_logic),
   ROW(COLOR_BUFFER, BLEND, blends),
   IF_HOST(FEATURE_OPENGL_14, COLOR_BUFFER, BLEND_SRC_RGB, color_factors[0]),
   IF_HOST(FEATURE_OPENGL_14, COLOR_BUFFER, BLEND_DST_RGB, color_factors[1]),
   IF_HOST(FEATURE_OPENGL_14, COLOR_BUFFER, BLEND_SRC_ALPHA, alpha_factors[0]),
   IF_HOST(FEATURE_OPENGL_14, COLOR_BUFFER, BLEND_DST_ALPHA, alpha_factors[1]),
   IF_HOST(FEATURE_OPENGL_14, COLOR_BUFFER, BLEND_EQUATION, color_equation),
   IF_HOST(FEATURE_BLEND_EQUATION_SEPARATE, COLOR_BUFFER, BLEND_EQUATION_ALPHA, alpha_equation),
};

static void *field_of(struct context *gl, const struct setting *setting)
{
   return (char *)&gl->settings.values + setting->offset;
}

static void read_setting(struct context *gl, const struct setting *setting)
{
   if (setting->feature != ANY_HOST && !host_has(gl, setting->feature))
      return;
   if (setting->type == BOOLEAN)
      host.glGetBooleanv(setting->name, field_of(gl, setting));
   else if (setting->type == INTEGER)
      host.glGetIntegerv(setting->name, field_of(gl, setting));
   else
      host.glGetFloatv(setting->name, field_of(gl, setting));
}

const struct settings *settings(struct context *gl)
{
   GLbitfield stale = ~gl->settings.known;
   for (size_t i = 0; stale && i < COUNT_OF(table); i++)
      if (table[i].group & stale)
         read_setting(gl, &table[i]);
   if (gl->settings.differ_by_buffer)
      memset(gl->settings.values.color_mask, GL_TRUE, sizeof gl->settings.values.color_mask);
   gl->settings.known = ~0u;
   return &gl->settings.values;
}

void note_enable(struct context *gl, GLenum capability, bool enabled)
{
   /* The masks are booleans too, but no capabilities. */
   if (capability == GL_COLOR_WRITEMASK || capability == GL_DEPTH_WRITEMASK)
      return;
   for (size_t i = 0; i < COUNT_OF(table); i++)
      if (table[i].name == capability && table[i].type == BOOLEAN)
         *(GLboolean *)field_of(gl, &table[i]) = enabled;
}

bool clamps_vertex_colors(struct context *gl)
{
   GLenum clamps =
      host_has(gl, FEATURE_FLOAT_COLORS) ? settings(gl)->vertex_color_clamping : GL_TRUE;
   return clamps == GL_FIXED_ONLY_ARB ? !host_integer(GL_RGBA_FLOAT_MODE_ARB) : clamps;
}

void mask_channels(unsigned channels)
{
   host.glColorMask(channels & 1, channels >> 1 & 1, channels >> 2 & 1, channels >> 3 & 1);
}

void restore_scissor(const struct settings *s)
{
   host.glScissor(s->scissor[0], s->scissor[1], s->scissor[2], s->scissor[3]);
   host_set_enabled(GL_SCISSOR_TEST, s->scissors);
}
