#include "reference_sampler.h"

#include <math.h>
#include <string.h>

#include "util/macros.h"

/* Table 3.21: for each face, the axis and the sign of sc and of tc. */
static const struct {
   int axes[2], signs[2];
} faces[6] = {{{2, 1}, {-1, -1}}, {{2, 1}, {1, -1}}, {{0, 2}, {1, 1}},
              {{0, 2}, {1, -1}},  {{0, 1}, {1, -1}}, {{0, 1}, {-1, -1}}};

static int dimensions(const struct reference *r)
{
   return r->shape.target == ARBSL_TEXTURE_1D ? 1 : r->shape.target == ARBSL_TEXTURE_3D ? 3 : 2;
}

static int find_face(const double at[3])
{
   int major = 2;
   for (int axis = 0; axis < 2; axis++)
      if (fabs(at[axis]) > fabs(at[major]))
         major = axis;
   return 2 * major + (at[major] < 0);
}

static void project(const struct reference *r, int face, const double at[3], double str[3])
{
   memcpy(str, at, 3 * sizeof *at);
   for (int i = 0; r->shape.target == ARBSL_TEXTURE_CUBE && i < 2; i++)
      str[i] = (faces[face].signs[i] * at[faces[face].axes[i]] / fabs(at[face / 2]) + 1) / 2;
}

/* Without the border. */
static double side(const struct reference *r, struct arbsl_texture_image image, int axis)
{
   double size = axis == 0 ? image.width : axis == 1 ? image.height : image.depth;
   return axis < dimensions(r) ? size - 2 * r->shape.border : size;
}

static double scale(const struct reference *r, struct arbsl_texture_image image, int axis)
{
   return r->shape.target == ARBSL_TEXTURE_RECTANGLE ? 1 : side(r, image, axis);
}

/* How many texels of the base level a step across the screen, at that angle, passes. */
static double stride(const struct reference *r, const double at[3], const double gradients[2][3],
                     double angle)
{
   const double step = 1e-7;
   struct arbsl_texture_image base = arbsl_texture_get_image(r->texture, 0, r->sampler.base_level);
   double length = 0, here[3], there[3], moved[3];
   for (int i = 0; i < 3; i++)
      moved[i] = at[i] + step * (cos(angle) * gradients[0][i] + sin(angle) * gradients[1][i]);
   project(r, find_face(at), at, here);
   project(r, find_face(at), moved, there);
   for (int i = 0; i < dimensions(r); i++)
      length = hypot(length, (there[i] - here[i]) / step * scale(r, base, i));
   return length;
}

/* Half the logarithm of the square, with a straight line between each two powers of two. */
static double level_of(double rho)
{
   int exponent;
   double fraction = frexp(rho * rho, &exponent);
   return rho > 0 ? (exponent + 2 * fraction - 2) / 2 : -INFINITY;
}

struct footprint reference_footprint(const struct reference *r, const double at[3],
                                     const double gradients[2][3])
{
   double x = stride(r, at, gradients, 0), y = stride(r, at, gradients, M_PI / 2);
   double most = fmin(r->sampler.max_anisotropy, ARBSL_MAX_ANISOTROPY);
   if (!(most > 1))
      return (struct footprint){.lod = level_of(fmax(x, y)), .count = 1};

   /* The square of the stride is a sine wave of twice the angle. */
   double diagonal = stride(r, at, gradients, M_PI / 4);
   double angle = atan2(2 * diagonal * diagonal - x * x - y * y, x * x - y * y) / 2;
   double length = stride(r, at, gradients, angle);
   double width = fmax(stride(r, at, gradients, angle + M_PI / 2), length / most);
   double ratio = fmax(length / fmax(width, 1), 1);
   struct footprint footprint = {.lod = level_of(width), .count = (int)ceil(ratio - 0x1p-7)};
   for (int i = 0;
        footprint.count > 1 && i < (r->shape.target == ARBSL_TEXTURE_CUBE ? 3 : dimensions(r)); i++)
      footprint.reach[i] =
         (cos(angle) * gradients[0][i] + sin(angle) * gradients[1][i]) * (1 - 1 / ratio) / 2;
   return footprint;
}

/* ---- One level ---- */

static double limit(double x, double low, double high)
{
   return fmin(fmax(x, low), high);
}

/* Section 3.8.7 and EXT_texture_mirror_clamp, in texels. */
static double wrap(enum arbsl_wrap mode, double u, double size)
{
   double turns = floor(u / size);
   if (mode == ARBSL_WRAP_MIRRORED_REPEAT)
      u = fmod(turns, 2) ? (turns + 1) * size - u : u - turns * size;
   if (mode >= ARBSL_WRAP_MIRROR_CLAMP_TO_EDGE)
      u = fabs(u);
   switch (mode) {
   case ARBSL_WRAP_REPEAT:
      return u;
   case ARBSL_WRAP_CLAMP:
      return limit(u, 0, size);
   case ARBSL_WRAP_CLAMP_TO_BORDER:
      return limit(u, -0.5, size + 0.5);
   case ARBSL_WRAP_MIRROR_CLAMP:
      return limit(u, 0.5, size);
   case ARBSL_WRAP_MIRROR_CLAMP_TO_BORDER:
      return limit(u, 0.5, size + 0.5);
   default:
      return limit(u, 0.5, size - 0.5);
   }
}

static double read_channel(const struct reference *r, const void *texels, size_t index, int channel)
{
   if (r->shape.format == ARBSL_FORMAT_DEPTH32F)
      return ((const float *)texels)[index];
   if (r->shape.format == ARBSL_FORMAT_RGBA32F)
      return ((const float *)texels)[4 * index + channel];
   double value = ((const uint8_t *)texels)[4 * index + channel] / 255.0;
   if (r->shape.format == ARBSL_FORMAT_RGBA8 || channel == 3)
      return value;
   return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double compare(const struct reference *r, double reference, double depth)
{
   double x = limit(reference, 0, 1);
   const double results[] = {depth,       0,          (x < depth), x == depth, x <= depth,
                             (x > depth), x != depth, x >= depth,  1};
   return r->is_shadow ? results[r->sampler.compare] : depth;
}

static double read_texel(const struct reference *r, struct arbsl_texture_image image,
                         const double position[3], double reference, int channel)
{
   bool is_depth = r->shape.format == ARBSL_FORMAT_DEPTH32F, is_border = false;
   double index = 0;
   for (int axis = dimensions(r) - 1; axis >= 0; axis--) {
      double size = side(r, image, axis), i = position[axis];
      if (r->sampler.wrap[axis] == ARBSL_WRAP_REPEAT)
         i -= floor(i / size) * size;
      i += r->shape.border;
      size += 2 * r->shape.border;
      is_border |= i < 0 || i >= size;
      index = index * size + i;
   }
   double value = is_border ? r->sampler.border[is_depth ? 0 : channel]
                            : read_channel(r, image.texels, (size_t)index, channel);
   return is_depth ? compare(r, reference, value) : value;
}

static double filter(const struct reference *r, const double at[3], unsigned level,
                     enum arbsl_filter kind, int channel)
{
   int face = r->shape.target == ARBSL_TEXTURE_CUBE ? find_face(at) : 0;
   struct arbsl_texture_image image = arbsl_texture_get_image(r->texture, face, level);
   double str[3], sum = 0;
   project(r, face, at, str);
   for (int corner = 0; corner < 1 << (kind == ARBSL_FILTER_LINEAR ? dimensions(r) : 0); corner++) {
      double position[3] = {0}, weight = 1;
      for (int axis = 0; axis < dimensions(r); axis++) {
         enum arbsl_wrap mode = r->sampler.wrap[axis];
         double size = side(r, image, axis),
                u = wrap(mode, str[axis] * scale(r, image, axis), size);
         if (kind == ARBSL_FILTER_NEAREST) {
            bool stops_at_size = mode == ARBSL_WRAP_CLAMP || mode == ARBSL_WRAP_MIRROR_CLAMP;
            position[axis] = floor(u) - (stops_at_size && u == size);
         } else {
            position[axis] = floor(u - 0.5) + (corner >> axis & 1);
            weight *= 1 - fabs(u - 0.5 - position[axis]);
         }
      }
      sum += weight * read_texel(r, image, position, at[2], channel);
   }
   return sum;
}

/* ---- Levels ---- */

/* The spec's q; -1 if the texture is incomplete. */
static int last_level(const struct reference *r)
{
   const struct arbsl_sampler *s = &r->sampler;
   struct arbsl_texture_image base = arbsl_texture_get_image(r->texture, 0, s->base_level);
   if (!base.texels)
      return -1;
   unsigned last = s->base_level;
   if (s->mipmap)
      last += (unsigned)log2(fmax(side(r, base, 0), fmax(side(r, base, 1), side(r, base, 2))));
   if (s->level_count)
      last = MIN2(last, s->base_level + s->level_count - 1);
   return arbsl_texture_get_image(r->texture, 0, last).texels ? (int)last : -1;
}

static double sample_channel(const struct reference *r, const double at[3], double lod, int channel)
{
   const struct arbsl_sampler *s = &r->sampler;
   lod += s->lod_bias;
   if (s->clamps_lod)
      lod = limit(lod, s->min_lod, s->max_lod);
   bool switches_late =
      s->mag_filter == ARBSL_FILTER_LINEAR && s->min_filter == ARBSL_FILTER_NEAREST && s->mipmap;
   if (lod <= (switches_late ? 0.5 : 0))
      return filter(r, at, s->base_level, s->mag_filter, channel);

   double level = fmin(s->base_level + lod, last_level(r));
   if (s->mipmap != ARBSL_MIPMAP_LINEAR)
      return filter(r, at, (unsigned)(ceil(level + 0.5) - 1), s->min_filter, channel);
   double share = level - floor(level);
   return (1 - share) * filter(r, at, (unsigned)floor(level), s->min_filter, channel) +
          share * filter(r, at, (unsigned)ceil(level), s->min_filter, channel);
}

static double average(const struct reference *r, const double at[3],
                      const struct footprint *footprint, int channel)
{
   double sum = 0, moved[3];
   for (int i = 0; i < footprint->count; i++) {
      for (int k = 0; k < 3; k++)
         moved[k] = at[k] + footprint->reach[k] * (2.0 * i / MAX2(footprint->count - 1, 1) - 1);
      sum += sample_channel(r, moved, footprint->lod, channel);
   }
   return sum / footprint->count;
}

void reference_sample(const struct reference *r, const double at[3],
                      const struct footprint *footprint, double color[4])
{
   static const char *const depth_layouts[] = {"ddd1", "dddd", "000d", "d001"};
   const char *layout =
      r->shape.format == ARBSL_FORMAT_DEPTH32F ? depth_layouts[r->sampler.depth_mode] : "rgba";
   if (last_level(r) < 0)
      layout = "0001";
   for (int i = 0; i < 4; i++)
      color[i] = layout[i] <= '1' ? layout[i] - '0' : average(r, at, footprint, i);
}
