/*
 * Does around each lookup what the host's textures cannot: see struct arb_lookup_form. It runs
 * before the other passes, which then treat this arithmetic as the shader's own.
 */
#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"

/* ---- Sizes, as state ---- */

/*
 * Each has a number for each axis. Those that one instruction reads are paired, since a pair
 * shares a vector unless the texture is 3D.
 */
enum measure {
   IMAGE_SPAN,   /* the image, in the host's coordinates */
   FIRST_CENTRE, /* that of its first texel, likewise */
   TEXEL,        /* in the shader's normalised coordinates */
   HALF_TEXEL,
   TEXEL_COUNT,
   HOST_TEXEL,
   CUBE_PULL, /* see move_to_corner() */
   CUBE_LEAD,
   MEASURE_COUNT,
};

/* A coordinate that repeats at exactly 0 must not be rounded down into the last texel. */
#define REPEAT_MARGIN 0x1p-20f
/* On an edge of a cube the host must choose the face that the program chose. */
#define FACE_MARGIN 0x1p-15f
/* Exactly one texel for each pixel is magnification, however the derivatives round. */
#define SCALE_MARGIN 0x1p-10f

static unsigned measure_stride(enum arbsl_texture_target target)
{
   return target == ARBSL_TEXTURE_3D ? 4 : 2;
}

static float take_measure(enum measure measure, float size, float host_size)
{
   const float values[MEASURE_COUNT] = {
      [IMAGE_SPAN] = size / host_size,
      [FIRST_CENTRE] = 0.5f / host_size + REPEAT_MARGIN,
      [TEXEL] = 1 / size,
      [HALF_TEXEL] = 0.5f / size,
      [TEXEL_COUNT] = size,
      [HOST_TEXEL] = 1 / host_size,
      [CUBE_PULL] = (host_size - size) / size,
      [CUBE_LEAD] = 1 + FACE_MARGIN * host_size / MAX2(host_size - size, 1),
   };
   return measure < MEASURE_COUNT ? values[measure] : 0;
}

unsigned arb_texture_state_unit(unsigned index)
{
   return index / MEASURE_COUNT;
}

void arb_texture_state(unsigned index, enum arbsl_texture_target target, const int size[3],
                       const int host_size[3], float value[4])
{
   unsigned stride = measure_stride(target);
   for (unsigned i = 0; i < 4; i++) {
      unsigned component = 4 * (index % MEASURE_COUNT) + i, axis = MIN2(component % stride, 2);
      value[i] = take_measure(component / stride, (float)size[axis], (float)host_size[axis]);
   }
}

/* ---- One lookup ---- */

struct lookup {
   struct ssa_graph *g;
   const struct ssa_value *old;
   struct arb_lookup_form form;
   unsigned unit, axis_count;
   enum arbsl_texture_target target; /* the shader's */
   union ssa_detail detail;          /* the host's */
   struct ssa_value **operands;
};

static struct ssa_value *measure(const struct lookup *l, enum measure which, unsigned axis)
{
   unsigned first = 4 * MEASURE_COUNT * l->unit;
   return ssa_state(l->g, STATE_TEXTURE_MEASURES, first + which * measure_stride(l->target) + axis);
}

static struct ssa_value *look_up(const struct lookup *l)
{
   ssa_begin_row(l->g, 0);
   return ssa_intern(l->g, SSA_TEXTURE, TYPE_FLOAT, l->detail, l->old->operand_count, l->operands);
}

static bool has_gradients(const struct lookup *l)
{
   return l->detail.lookup.lod == LOD_GRADIENT;
}

static struct ssa_value **gradient(const struct lookup *l, unsigned window_axis)
{
   return &l->operands[SSA_TEXTURE_LOD + 3 * window_axis];
}

/* ---- Coordinates ---- */

static void project(struct lookup *l)
{
   struct ssa_graph *g = l->g;
   struct ssa_value **s = l->operands, *reciprocal = SSA(g, RCP, s[SSA_TEXTURE_Q]);
   for (unsigned i = 0; i < 3; i++) {
      ssa_begin_row(g, i);
      s[SSA_TEXTURE_S + i] = SSA(g, MUL, s[SSA_TEXTURE_S + i], reciprocal);
   }
   s[SSA_TEXTURE_Q] = ssa_float(g, 1);
}

/* The lengths of three things along one axis, in the units that a coordinate is wanted in. */
struct ruler {
   struct ssa_value *step; /* 1 in the shader's coordinates */
   struct ssa_value *image, *half_texel;
};

static struct ruler texel_ruler(const struct lookup *l, unsigned axis)
{
   struct ssa_value *count = measure(l, TEXEL_COUNT, axis);
   return (struct ruler){.step = l->target == ARBSL_TEXTURE_RECTANGLE ? ssa_float(l->g, 1) : count,
                         .image = count,
                         .half_texel = ssa_float(l->g, 0.5f)};
}

static struct ruler host_ruler(const struct lookup *l, unsigned axis)
{
   if (l->detail.lookup.target == ARBSL_TEXTURE_RECTANGLE)
      return texel_ruler(l, axis);
   struct ssa_value *span = l->form.is_padded ? measure(l, IMAGE_SPAN, axis) : ssa_float(l->g, 1);
   return (struct ruler){.step = l->target == ARBSL_TEXTURE_RECTANGLE ? measure(l, HOST_TEXEL, axis)
                                                                      : span,
                         .image = span,
                         .half_texel = measure(l, FIRST_CENTRE, axis)};
}

static struct ssa_value *triangle_wave(struct ssa_graph *g, struct ssa_value *x)
{
   struct ssa_value *half = ssa_float(g, 0.5f), *phase = SSA(g, FRACT, ssa_mad(g, x, half, half));
   return SSA(g, ABS, ssa_mad(g, phase, ssa_float(g, 2), ssa_float(g, -1)));
}

/* A coordinate that repeats runs from the centre of the first texel to that of its copy. */
static struct ssa_value *wrap(const struct lookup *l, unsigned axis, struct ruler ruler)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *x = l->operands[SSA_TEXTURE_S + axis];
   enum arb_wrap mode = l->form.wraps[axis];
   if (mode == ARB_WRAP_BY_HOST)
      return SSA(g, MUL, x, ruler.step);
   if (l->target == ARBSL_TEXTURE_RECTANGLE)
      x = SSA(g, MUL, x, measure(l, TEXEL, axis));
   if (mode == ARB_WRAP_REPEAT)
      return ssa_mad(g, SSA(g, FRACT, ssa_sub(g, x, measure(l, HALF_TEXEL, axis))), ruler.image,
                     ruler.half_texel);
   return SSA(g, MUL, mode == ARB_WRAP_MIRROR ? triangle_wave(g, x) : SSA(g, SATURATE, x),
              ruler.image);
}

static void scale_gradients(struct lookup *l)
{
   for (unsigned i = 0; i < 2 && has_gradients(l); i++) {
      for (unsigned axis = 0; axis < l->axis_count; axis++) {
         ssa_begin_row(l->g, axis);
         gradient(l, i)[axis] = SSA(l->g, MUL, gradient(l, i)[axis], host_ruler(l, axis).step);
      }
   }
}

static struct ssa_value *is_minified(const struct lookup *l)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *lod = l->operands[SSA_TEXTURE_LOD], *squares[2];
   if (l->detail.lookup.level)
      return ssa_bool(g, l->detail.lookup.level >= ARB_MINIFIED);
   if (l->detail.lookup.lod == LOD_EXPLICIT)
      return SSA(g, LT, ssa_float(g, 0), lod);
   for (unsigned i = 0; i < 2; i++) {
      squares[i] = ssa_float(g, 0);
      for (unsigned axis = 0; axis < l->axis_count; axis++) {
         ssa_begin_row(g, axis);
         struct ssa_value *slope = has_gradients(l) ? gradient(l, i)[axis]
                                                    : ssa_apply(g, i ? SSA_DDY : SSA_DDX,
                                                                &l->operands[SSA_TEXTURE_S + axis]);
         struct ssa_value *texels = SSA(g, MUL, slope, texel_ruler(l, axis).step);
         squares[i] = ssa_mad(g, texels, texels, squares[i]);
      }
   }
   ssa_begin_row(g, 0);
   struct ssa_value *bias = l->detail.lookup.lod == LOD_BIAS ? lod : ssa_float(g, 0);
   struct ssa_value *limit =
      SSA(g, EXP2, ssa_mad(g, bias, ssa_float(g, -2), ssa_float(g, SCALE_MARGIN)));
   return SSA(g, LT, limit, SSA(g, MAX, squares[0], squares[1]));
}

/* At the centre of a texel, the host's linear filter gives that texel alone. */
static void choose_filter(struct lookup *l)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *is_nearest = is_minified(l);
   if (l->form.filters == ARB_NEAREST_IF_MAGNIFIED)
      is_nearest = SSA(g, NOT, is_nearest);
   for (unsigned axis = 0; axis < l->axis_count; axis++) {
      ssa_begin_row(g, axis);
      struct ssa_value **x = &l->operands[SSA_TEXTURE_S + axis];
      struct ruler ruler = texel_ruler(l, axis);
      struct ssa_value *texel = SSA(g, FLOOR, SSA(g, MUL, *x, ruler.step));
      if (l->form.wraps[axis] == ARB_WRAP_CLAMP) /* the nearest texel is never the border */
         texel = SSA(g, MIN, SSA(g, MAX, texel, ssa_float(g, 0)),
                     ssa_sub(g, ruler.image, ssa_float(g, 1)));
      struct ssa_value *centre =
         l->target == ARBSL_TEXTURE_RECTANGLE
            ? SSA(g, ADD, texel, ruler.half_texel)
            : ssa_mad(g, texel, measure(l, TEXEL, axis), measure(l, HALF_TEXEL, axis));
      *x = SSA(g, SELECT, is_nearest, centre, *x);
   }
}

/* A scale alone commutes with the projection, which is then left to the lookup. */
static void place_in_image(struct lookup *l)
{
   if (arb_wraps_in_program(&l->form))
      project(l);
   if (l->form.filters)
      choose_filter(l);
   for (unsigned axis = 0; axis < l->axis_count; axis++) {
      ssa_begin_row(l->g, axis);
      l->operands[SSA_TEXTURE_S + axis] = wrap(l, axis, host_ruler(l, axis));
   }
   scale_gradients(l);
}

/* ---- Cubes ---- */

struct face {
   struct ssa_value *is_z, *is_y; /* the second counts only if the first is false */
};

static struct ssa_value *by_face(struct ssa_graph *g, struct face face, struct ssa_value *x,
                                 struct ssa_value *y, struct ssa_value *z)
{
   return SSA(g, SELECT, face.is_z, z, SSA(g, SELECT, face.is_y, y, x));
}

/*
 * Adds to `v` a multiple of the direction to the face's first texel, whose length along each axis
 * is `reach`. That is linear within a face, and so serves for gradients too.
 */
static void move_to_corner(const struct lookup *l, struct face face, struct ssa_value **v,
                           struct ssa_value *reach)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *major[3];
   for (unsigned i = 0; i < 3; i++) {
      ssa_begin_row(g, i);
      major[i] = SSA(g, MUL, v[i], measure(l, CUBE_LEAD, 0));
   }
   struct ssa_value *const corners[3][3] = {
      {major[0], reach, v[0]},
      {SSA(g, NEG, reach), major[1], SSA(g, NEG, v[1])},
      {SSA(g, NEG, v[2]), reach, major[2]},
   };
   for (unsigned i = 0; i < 3; i++) {
      ssa_begin_row(g, i);
      struct ssa_value *corner = by_face(g, face, corners[0][i], corners[1][i], corners[2][i]);
      v[i] = ssa_mad(g, corner, measure(l, CUBE_PULL, 0), v[i]);
   }
}

static void place_in_cube(struct lookup *l)
{
   struct ssa_graph *g = l->g;
   struct ssa_value **v = &l->operands[SSA_TEXTURE_S], *lengths[3];
   for (unsigned i = 0; i < 3; i++) {
      ssa_begin_row(g, i);
      lengths[i] = SSA(g, ABS, v[i]);
   }
   ssa_begin_row(g, 0);
   struct ssa_value *rival = SSA(g, MAX, lengths[0], lengths[1]);
   struct face face = {.is_z = SSA(g, NOT, SSA(g, LT, lengths[2], rival)),
                       .is_y = SSA(g, LT, lengths[0], lengths[1])};
   for (unsigned i = 0; i < 2 && has_gradients(l); i++) {
      struct ssa_value **d = gradient(l, i), *change = by_face(g, face, d[0], d[1], d[2]);
      struct ssa_value *is_negative =
         SSA(g, LT, by_face(g, face, v[0], v[1], v[2]), ssa_float(g, 0));
      move_to_corner(l, face, d, SSA(g, SELECT, is_negative, SSA(g, NEG, change), change));
   }
   move_to_corner(l, face, v, SSA(g, MAX, lengths[2], rival));
}

static struct ssa_value *sample(struct lookup *l)
{
   if (l->target != ARBSL_TEXTURE_CUBE)
      place_in_image(l);
   else if (l->form.is_padded)
      place_in_cube(l);
   return look_up(l);
}

/* ---- Comparisons ---- */

/* As in <arbsl/texture.h>, which belongs to the runtime. */
enum compare {
   COMPARE_NONE,
   COMPARE_NEVER,
   COMPARE_LESS,
   COMPARE_EQUAL,
   COMPARE_LEQUAL,
   COMPARE_GREATER,
   COMPARE_NOTEQUAL,
   COMPARE_GEQUAL,
   COMPARE_ALWAYS,
};
enum depth_mode { DEPTH_LUMINANCE, DEPTH_INTENSITY, DEPTH_ALPHA, DEPTH_RED };

/* 1 or 0 */
static struct ssa_value *test_depth(const struct lookup *l, struct ssa_value *reference,
                                    struct ssa_value *texture)
{
   static const struct {
      enum ssa_op op;
      bool is_swapped, is_negated;
   } tests[] = {
      [COMPARE_LESS] = {.op = SSA_LT},
      [COMPARE_EQUAL] = {.op = SSA_EQ},
      [COMPARE_LEQUAL] = {.op = SSA_GE, .is_swapped = true},
      [COMPARE_GREATER] = {.op = SSA_LT, .is_swapped = true},
      [COMPARE_NOTEQUAL] = {.op = SSA_EQ, .is_negated = true},
      [COMPARE_GEQUAL] = {.op = SSA_GE},
   };
   struct ssa_graph *g = l->g;
   enum compare compare = l->form.compare;
   if (compare == COMPARE_NEVER || compare == COMPARE_ALWAYS)
      return ssa_float(g, compare == COMPARE_ALWAYS);
   struct ssa_value *sides[2];
   sides[tests[compare].is_swapped] = reference;
   sides[!tests[compare].is_swapped] =
      ssa_intern(g, SSA_TEXEL, TYPE_FLOAT, (union ssa_detail){.index = 0}, 1, &texture);
   struct ssa_value *holds = ssa_apply(g, tests[compare].op, sides);
   return SSA(g, B2F, tests[compare].is_negated ? SSA(g, NOT, holds) : holds);
}

/* Along one axis: the host's coordinates of two neighbouring texels, and the second's weight. */
struct taps {
   struct ssa_value *centres[2], *weight;
};

/* `lead` is how many texels before the coordinate the first tap lies. */
static struct taps find_taps(const struct lookup *l, unsigned axis, float lead)
{
   struct ssa_graph *g = l->g;
   ssa_begin_row(g, axis);
   struct ssa_value *x = SSA(g, ADD, wrap(l, axis, texel_ruler(l, axis)), ssa_float(g, -lead));
   struct taps taps = {.weight = SSA(g, FRACT, x)};
   struct ssa_value *first = ssa_sub(g, x, taps.weight);
   struct ssa_value *texel = l->detail.lookup.target == ARBSL_TEXTURE_RECTANGLE
                                ? ssa_float(g, 1)
                                : measure(l, HOST_TEXEL, axis);
   taps.centres[0] = SSA(g, MUL, SSA(g, ADD, first, ssa_float(g, 0.5f)), texel);
   g->row = axis + 2;
   taps.centres[1] = SSA(g, ADD, taps.centres[0], texel);
   return taps;
}

/* The host's filter may be linear, which leaves a depth as it is only at a texel's centre. */
static struct ssa_value *compare_at_centres(struct lookup *l, struct ssa_value *reference,
                                            bool is_bilinear)
{
   struct ssa_graph *g = l->g;
   unsigned axis_count = MIN2(l->axis_count, 2), count = is_bilinear ? 1u << axis_count : 1;
   struct taps taps[2] = {0};
   struct ssa_value *results[4];
   project(l);
   scale_gradients(l);
   for (unsigned axis = 0; axis < axis_count; axis++)
      taps[axis] = find_taps(l, axis, is_bilinear ? 0.5f : 0);
   for (unsigned i = 0; i < count; i++) {
      for (unsigned axis = 0; axis < axis_count; axis++)
         l->operands[SSA_TEXTURE_S + axis] = taps[axis].centres[i >> axis & 1];
      results[i] = look_up(l);
   }
   for (unsigned i = 0; i < count; i++) {
      ssa_begin_row(g, i);
      results[i] = test_depth(l, reference, results[i]);
   }
   for (unsigned axis = 0; count /= 2; axis++) {
      for (size_t i = 0; i < count; i++) {
         ssa_begin_row(g, i);
         results[i] = SSA(g, MIX, results[2 * i], results[2 * i + 1], taps[axis].weight);
      }
   }
   return results[0];
}

static struct ssa_value *spread_depth(struct ssa_graph *g, enum depth_mode mode, unsigned channel,
                                      struct ssa_value *depth)
{
   static const char *const swizzles[] = {
      [DEPTH_LUMINANCE] = "ddd1",
      [DEPTH_INTENSITY] = "dddd",
      [DEPTH_ALPHA] = "000d",
      [DEPTH_RED] = "d001",
   };
   char source = swizzles[mode][channel];
   return source == 'd' ? depth : ssa_float(g, source == '1');
}

/* ---- Colours ---- */

static struct ssa_value *decode_srgb(struct ssa_graph *g, struct ssa_value *x)
{
   struct ssa_value *base = ssa_mad(g, x, ssa_float(g, 1 / 1.055f), ssa_float(g, 0.055f / 1.055f));
   struct ssa_value *curve = SSA(g, POW, base, ssa_float(g, 2.4f));
   struct ssa_value *line = SSA(g, MUL, x, ssa_float(g, 1 / 12.92f));
   return SSA(g, SELECT, SSA(g, LT, x, ssa_float(g, 0.04045f)), line, curve);
}

/* ---- Whole graphs ---- */

static unsigned unit_of(const struct translation *t, const struct ssa_value *texture)
{
   return t->uniforms[texture->operands[SSA_TEXTURE_SAMPLER]->detail.index].u;
}

/* NULL if the lookup stays as it is, which includes those that support.c will refuse. */
static const struct arb_lookup_form *find_form(const struct translation *t,
                                               const struct ssa_value *v)
{
   if (v->op != SSA_TEXTURE || unit_of(t, v) >= ARB_FORMED_UNITS ||
       arb_missing_lookup_form(v->detail))
      return NULL;
   const struct arb_lookup_form *form = &t->request.forms[unit_of(t, v)];
   bool lacks_shadow = v->detail.lookup.shadow && !(t->profile.capabilities & ARBSL_ARB_HAS_SHADOW);
   return lacks_shadow || memcmp(form, &(struct arb_lookup_form){0}, sizeof *form) ? form : NULL;
}

static bool compares(const struct arb_lookup_form *form, const struct ssa_value *texture)
{
   return texture->detail.lookup.shadow && form->compare != COMPARE_NONE;
}

/* Returns the host's lookup or, if the program compares, the result of that. */
static struct ssa_value *form_lookup(struct ssa_rewriter *r, const struct ssa_value *v,
                                     const struct arb_lookup_form *form)
{
   struct translation *t = r->data;
   struct ssa_graph *g = r->g;
   struct ssa_value **s = r->operands;
   struct lookup l = {.g = g,
                      .old = v,
                      .form = *form,
                      .unit = unit_of(t, v),
                      .axis_count = texture_dimensions(v->detail.lookup.target),
                      .target = v->detail.lookup.target,
                      .detail = v->detail,
                      .operands = s};
   /* The text depends on the unit even if the lookup folds away. */
   t->pinned[s[SSA_TEXTURE_SAMPLER]->detail.index] = true;
   if (form->is_padded && l.target == ARBSL_TEXTURE_RECTANGLE)
      l.detail.lookup.target = ARBSL_TEXTURE_2D;
   if (!v->detail.lookup.shadow ||
       (t->profile.capabilities & ARBSL_ARB_HAS_SHADOW && !compares(form, v)))
      return sample(&l);

   struct ssa_value *reference =
      SSA(g, SATURATE, SSA(g, MUL, s[SSA_TEXTURE_R], SSA(g, RCP, s[SSA_TEXTURE_Q])));
   s[SSA_TEXTURE_R] = ssa_float(g, 0);
   l.detail.lookup.shadow = false;
   if (!compares(form, v))
      return sample(&l);
   if (!form->filters_comparisons)
      return test_depth(&l, reference, sample(&l));
   t->stages[g->stage].filters_comparisons = !t->compares_nearest;
   return compare_at_centres(&l, reference, !t->compares_nearest);
}

static struct ssa_value *form_value(struct ssa_rewriter *r, const struct ssa_value *v)
{
   const struct ssa_value *texture = v->op == SSA_TEXEL ? v->operands[0] : v;
   const struct arb_lookup_form *form = find_form(r->data, texture);
   if (!form)
      return NULL;
   if (v == texture)
      return form_lookup(r, v, form);
   unsigned channel = v->detail.index;
   if (compares(form, texture))
      return spread_depth(r->g, form->depth_mode, channel, r->operands[0]);
   struct ssa_value *texel = ssa_keep(r, v);
   r->g->row = channel;
   return form->decodes_srgb && channel < 3 ? decode_srgb(r->g, texel) : texel;
}

static bool has_formed_lookup(const struct translation *t, const struct ssa_graph *g)
{
   VECTOR_FOREACH (v, &g->values)
      if (find_form(t, *v))
         return true;
   return false;
}

void arb_form_lookups(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "lookups", .rewrite = form_value};
   for (size_t stage = 0; t->request.forms && stage < ARBSL_STAGE_COUNT; stage++) {
      struct ssa_graph **g = &t->stages[stage].g;
      if (!arb_runs_shader(t, stage) || !has_formed_lookup(t, *g))
         continue;
      ssa_mark_live(*g);
      *g = ssa_run_pass(*g, &pass, t);
   }
}
