/* A lookup's place and its levels, as runtime/sampler.c and runtime/lookup.h find them. */
#include "runtime/x86/lookup.h"

/* ---- What is compiled ---- */

static bool is_usual(const struct unit *unit)
{
   /* Rows and columns are multiplied as signed 16-bit numbers. */
   return unit->format != ARBSL_FORMAT_RGBA32I && unit->max_anisotropy == 1 && !*unit->margins &&
          !unit->filters_in_bytes && MAX2(unit->size[0], unit->size[1]) < INT16_MAX &&
          !(unit->has_border && unit->format == ARBSL_FORMAT_SRGB8_ALPHA8);
}

struct sampler_key x86_sampler_key(const struct unit *unit)
{
   struct sampler_key key = {0};
   key.way = !unit->words ? SAMPLER_INCOMPLETE : is_usual(unit) ? SAMPLER_COMPILED : SAMPLER_CALLED;
   if (key.way != SAMPLER_COMPILED)
      return key;
   key.format = unit->format;
   key.mag_filter = unit->mag_filter;
   key.min_filter = unit->min_filter;
   key.mipmap = unit->last_level ? unit->mipmap : ARBSL_MIPMAP_NONE;
   key.has_echo = unit->has_echo;
   key.has_border = unit->has_border;
   key.needs_lod = unit->needs_lod;
   for (unsigned i = 0; i < 3; i++) {
      key.folds[i] = unit->wrap[i].fold;
      key.masks[i] = unit->wrap[i].masks;
      key.lows[i] = (int8_t)(2 * unit->wrap[i].low);
      key.highs[i] = (int8_t)(2 * unit->wrap[i].high);
   }
   if (unit->format == ARBSL_FORMAT_DEPTH32F) {
      key.depth_mode = unit->depth_mode;
      key.compares = unit->compares;
      key.passes = unit->compares ? unit->passes : 0;
   }
   return key;
}

bool x86_can_compile_lookup(const struct sampler_key *key, unsigned form)
{
   return key->way != SAMPLER_CALLED &&
          !(form & (FORM_INTEGER | FORM_FETCH | FORM_SIZE | FORM_ALL_OFFSETS));
}

/* ---- Cubes ---- */

struct face {
   value is_x, is_y;
   value sign; /* of the major axis, as a sign bit */
};

static value major_of(struct builder *b, const struct face *face, const value *v)
{
   return x86_choose(b, face->is_x, v[0], x86_choose(b, face->is_y, v[1], v[2]));
}

static struct face find_face(struct builder *b, const value *direction)
{
   value x = x86_vabs(b, direction[0]), y = x86_vabs(b, direction[1]),
         z = x86_vabs(b, direction[2]);
   struct face face = {.is_x = OP(ANDPS, x86_is_less(b, z, x), x86_is_at_least(b, x, y)),
                       .is_y = OP(ANDPS, x86_is_less(b, z, y), x86_is_less(b, x, y))};
   face.sign = OP(ANDPS, x86_is_less(b, major_of(b, &face, direction), x86_splat(b, 0)),
                  x86_splat_int(b, INT32_MIN));
   return face;
}

static void turn_to_face(struct builder *b, const struct face *face, value *v)
{
   value x = v[0], y = v[1], z = v[2];
   v[2] = OP(XORPS, major_of(b, face, v), face->sign);
   v[0] = x86_choose(b, face->is_y, x,
                     OP(XORPS, x86_choose(b, face->is_x, x86_negate(b, z), x), face->sign));
   v[1] = x86_choose(b, face->is_y, OP(XORPS, z, face->sign), x86_negate(b, y));
}

static void project_on_cube(struct builder *b, value *at, value (*gradients)[3])
{
   const value half = x86_splat(b, 0.5f);
   struct face face = find_face(b, at);
   turn_to_face(b, &face, at);
   value inverse = OP(DIVPS, x86_splat(b, 1), at[2]);
   for (unsigned i = 0; i < 2; i++)
      at[i] = OP(MULPS, at[i], inverse);
   for (unsigned way = 0; gradients && way < 2; way++) {
      value *gradient = gradients[way];
      turn_to_face(b, &face, gradient);
      for (unsigned i = 0; i < 2; i++)
         gradient[i] = OP(MULPS, OP(SUBPS, gradient[i], OP(MULPS, at[i], gradient[2])),
                          OP(MULPS, inverse, half));
   }
   for (unsigned i = 0; i < 2; i++)
      at[i] = x86_mad(b, at[i], half, half);
   value pair = x86_choose(b, face.is_x, half,
                           x86_choose(b, face.is_y, x86_splat(b, 2.5f), x86_splat(b, 4.5f)));
   at[2] = OP(SUBPS, pair, OP(XORPS, face.sign, half));
}

/* ---- The level of detail ---- */

static void find_gradients(const struct lookup *lookup, const value *rows, value (*gradients)[3])
{
   struct builder *b = lookup->b;
   for (unsigned i = 0; i < 3; i++) {
      value v = lookup->at[i], first = OP_WITH(PSHUFD, QUAD(0, 0, 0, 0), v);
      if ((lookup->form & FORM_LOD_MASK) == LOD_GRADIENT) {
         gradients[0][i] = rows[ROW_DX + i];
         gradients[1][i] = rows[ROW_DY + i];
      } else if (lookup->target == ARBSL_TEXTURE_CUBE) {
         gradients[0][i] = x86_ddx(b, v);
         gradients[1][i] = x86_ddy(b, v);
      } else {
         gradients[0][i] = OP(SUBPS, OP_WITH(PSHUFD, QUAD(1, 1, 1, 1), v), first);
         gradients[1][i] = OP(SUBPS, OP_WITH(PSHUFD, QUAD(2, 2, 2, 2), v), first);
      }
   }
}

static value square_in_texels(const struct lookup *lookup, const value *gradient)
{
   struct builder *b = lookup->b;
   value sum = 0;
   for (unsigned i = 0; i < (lookup->target == ARBSL_TEXTURE_3D ? 3 : 2); i++) {
      value length = OP(MULPS, gradient[i], UNIT_ELEMENT(scale, i));
      sum = sum ? x86_mad(b, length, length, sum) : OP(MULPS, length, length);
   }
   return sum;
}

/* The greater of the two gradients' squares. A quad's four lanes take its four differences. */
static value longest_square_in_quad(const struct lookup *lookup)
{
   struct builder *b = lookup->b;
   value s = lookup->at[0], t = lookup->at[1];
   value scales = OP_WITH(SHUFPS, 0, UNIT_ELEMENT(scale, 0), UNIT_ELEMENT(scale, 1));
   value lengths = OP(
      MULPS, OP(SUBPS, OP_WITH(SHUFPS, QUAD(1, 2, 1, 2), s, t), OP_WITH(SHUFPS, 0, s, t)), scales);
   value of_t = OP_WITH(PSHUFD, QUAD(2, 3, 2, 3), lengths);
   value squares = x86_mad(b, of_t, of_t, OP(MULPS, lengths, lengths));
   return OP(MAXPS, OP_WITH(PSHUFD, 0, squares), OP_WITH(PSHUFD, QUAD(1, 1, 1, 1), squares));
}

static value find_lod(const struct lookup *lookup, value given_lod, value (*gradients)[3])
{
   struct builder *b = lookup->b;
   enum texture_lod kind = lookup->form & FORM_LOD_MASK;
   value lod = given_lod, bias = UNIT_WORD(lod_bias);
   if (kind != LOD_EXPLICIT) {
      bool is_flat = lookup->target != ARBSL_TEXTURE_CUBE && lookup->target != ARBSL_TEXTURE_3D;
      value square = is_flat && kind != LOD_GRADIENT
                        ? longest_square_in_quad(lookup)
                        : OP(MAXPS, square_in_texels(lookup, gradients[0]),
                             square_in_texels(lookup, gradients[1]));
      lod = OP(MULPS, OP(CVTDQ2PS, OP(PSUBD, x86_vabs(b, square), x86_splat(b, 1))),
               x86_splat(b, 0x1p-24f));
   }
   if (kind == LOD_BIAS)
      bias = OP(ADDPS, given_lod, bias);
   bias = x86_clamp(b, bias, x86_splat(b, -MAX_LOD_BIAS), x86_splat(b, MAX_LOD_BIAS));
   return x86_clamp(b, OP(ADDPS, lod, bias), UNIT_WORD(min_lod), UNIT_WORD(max_lod));
}

/* ---- Levels ---- */

static void minify(const struct lookup *lookup, value lod, value *color)
{
   struct builder *b = lookup->b;
   bool is_linear = lookup->key->min_filter;
   value last = OP(CVTDQ2PS, UNIT_WORD(last_level));
   lod = x86_clamp(b, lod, x86_splat(b, 0), last);
   if (lookup->key->mipmap != ARBSL_MIPMAP_LINEAR) {
      value level = x86_negate(b, x86_small_floor(b, OP(SUBPS, x86_splat(b, 0.5f), lod)));
      x86_filter_level(lookup, is_linear, lookup->key->mipmap ? OP(CVTTPS2DQ, level) : 0, color);
      return;
   }
   value levels = OP(CVTTPS2DQ, lod), level = OP(CVTDQ2PS, levels), next[4];
   x86_filter_level(lookup, is_linear, levels, color);
   value is_between = x86_is_less(b, level, lod);
   /* Bytes are finite, so a weight of 0 leaves the first level's colour as it is. */
   bool is_finite = lookup->key->format == ARBSL_FORMAT_RGBA8;
   for (unsigned i = 0; i < 4; i++)
      color[i] = x86_variable_from(b, color[i]);
   x86_control(b, LINE_IF, is_between, 0);
   x86_filter_level(lookup, is_linear, OP(PSUBD, levels, is_between), next);
   for (unsigned i = 0; i < 4; i++) {
      value mixed = lerp(b, color[i], next[i], OP(SUBPS, lod, level));
      x86_assign(b, color[i], is_finite ? mixed : x86_choose(b, is_between, mixed, color[i]));
   }
   x86_control(b, LINE_END, 0, 0);
   for (unsigned i = 0; i < 4; i++)
      color[i] = x86_snapshot(b, color[i]);
}

static void filter_at_lod(const struct lookup *lookup, value lod, value *color)
{
   struct builder *b = lookup->b;
   if (lookup->key->min_filter == lookup->key->mag_filter) {
      minify(lookup, lod, color);
      return;
   }
   value is_minified = x86_is_less(b, UNIT_WORD(magnify_up_to), lod), magnified[4];
   x86_control(b, LINE_IF, is_minified, 0);
   minify(lookup, lod, color);
   x86_control(b, LINE_END, 0, 0);
   x86_control(b, LINE_IF, x86_vnot(b, is_minified), 0);
   x86_filter_level(lookup, lookup->key->mag_filter, 0, magnified);
   x86_control(b, LINE_END, 0, 0);
   for (unsigned i = 0; i < 4; i++)
      color[i] = x86_choose(b, is_minified, color[i], magnified[i]);
}

/* ---- Lookups ---- */

static void sample(struct lookup *lookup, const value *rows, value *color)
{
   struct builder *b = lookup->b;
   bool is_cube = lookup->target == ARBSL_TEXTURE_CUBE;
   bool has_gradients = lookup->key->needs_lod && (lookup->form & FORM_LOD_MASK) != LOD_EXPLICIT;
   value gradients[2][3] = {0};
   memcpy(lookup->at, rows + ROW_S, sizeof lookup->at);
   lookup->reference = rows[is_cube || texture_has_layers(lookup->target) ? ROW_Q : ROW_R];
   if (has_gradients)
      find_gradients(lookup, rows, gradients);
   if (is_cube)
      project_on_cube(b, lookup->at, has_gradients ? gradients : NULL);
   if (texture_has_layers(lookup->target))
      lookup->at[2] =
         x86_clamp(b, x86_vfloor(b, OP(ADDPS, lookup->at[2], x86_splat(b, 0.5f))), x86_splat(b, 0),
                   OP(SUBPS, OP(CVTDQ2PS, UNIT_ELEMENT(size, 2)), x86_splat(b, 1)));
   if (lookup->key->needs_lod)
      filter_at_lod(lookup, find_lod(lookup, rows[ROW_LOD], gradients), color);
   else
      x86_filter_level(lookup, lookup->key->mag_filter, 0, color);
}

/* All four channels are computed, and those that nothing reads are dropped later. */
void x86_compile_lookup(struct lookup *lookup, const value *rows, value *texel)
{
   struct builder *b = lookup->b;
   value operands[LOOKUP_ROWS], color[4] = {0};
   for (unsigned row = 0; row < LOOKUP_ROWS; row++)
      operands[row] = rows[row] ? rows[row] : x86_splat(b, 0);
   bool is_depth = lookup->key->format == ARBSL_FORMAT_DEPTH32F;
   unsigned channels = is_depth ? depth_channels(lookup->key->depth_mode) : 0xf;
   if (lookup->key->way == SAMPLER_INCOMPLETE)
      channels = 0;
   else
      sample(lookup, operands, color);
   for (unsigned i = 0; i < 4; i++)
      texel[i] = channels >> i & 1 ? color[is_depth ? 0 : i] : x86_splat(b, i == 3);
}
