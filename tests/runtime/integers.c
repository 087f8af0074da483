/*
 * The integer operations, lane by lane against C. piglit feeds them uniforms, which are computed
 * once for a draw and so never reach a tier's own code.
 */
#include <math.h>
#include <string.h>

#include "kernels.h"

static const uint32_t awkward[] = {
   0,          1,          2,          3,          7,          31,         255,        65535,
   65536,      0xffffff,   0x1000001,  0x7ffffffe, 0x7fffffff, 0x80000000, 0x80000001, 0x80000081,
   0xfffffff9, 0xfffffffe, 0xffffffff, 0x9e3779b9, 0x3f000000, 0xbfc00000, 0x40200000, 0x4f000001,
   0x387fe000, 0x33800001, 0x477fefff, 0x477ff000, 0x3c001000, 0x3c003000, 0x7c0003ff, 0x3effffff,
};

enum { COUNT = COUNT_OF(awkward) * COUNT_OF(awkward) };

static uint32_t bits_of(float value)
{
   return (union arbsl_scalar){.f = value}.u;
}

static float from_half(uint32_t half)
{
   int exponent = (int)(half >> 10 & 31);
   float mantissa = (float)(half & 1023);
   float magnitude = exponent == 31 ? INFINITY
                     : exponent     ? ldexpf(1024 + mantissa, exponent - 25)
                                    : ldexpf(mantissa, -24);
   return half & 0x8000 ? -magnitude : magnitude;
}

/* By a search for the nearest; a tie goes to the even one. */
static uint32_t to_half(float value)
{
   uint32_t half = 0;
   for (uint32_t bit = 1 << 14; bit; bit >>= 1)
      half |= (half | bit) < 0x7c00 && from_half(half | bit) <= fabsf(value) ? bit : 0;
   float middle = (from_half(half) + (half == 0x7bff ? 65536 : from_half(half + 1))) / 2;
   half += fabsf(value) > middle || (fabsf(value) == middle && half % 2);
   return half | (bits_of(value) >> 16 & 0x8000);
}

/*
 * The GLSL, when it is defined, and its value. Both see uints a and b, ints i and j, and a float x.
 */
/* clang-format off */
#define CASES(X)                                                                                   \
   X("a / b",                     b,                    a / b)                                     \
   X("a % b",                     b,                    a % b)                                     \
   X("a / 10u + a % 10u",         true,                 a / 10 + a % 10)                           \
   X("a * b - (a ^ b)",           true,                 a * b - (a ^ b))                           \
   X("(a & b) + (~a | b)",        true,                 (a & b) + (~a | b))                        \
   X("a << b",                    b < 32,               a << b)                                    \
   X("a >> j",                    b < 32,               a >> b)                                    \
   X("uint(i >> b)",              b < 32,               (uint32_t)(i >> b))                        \
   X("uint(i % j)",               i >= 0 && j > 0,      (uint32_t)(i % j))                         \
   X("uint(a < b) + min(a, b)",   true,                 (a < b) + MIN2(a, b))                      \
   X("uint((a >> 12) >= b)",      true,                 a >> 12 >= b)                              \
   X("uint((a & 255u) < 255u)",   true,                 (a & 255) < 255)                           \
   X("floatBitsToUint(float(a))", true,                 bits_of((float)a))                         \
   X("uint(x)",                   x >= 0 && x < 0x1p32, (uint32_t)x)                               \
   X("uint(int(roundEven(x)))",   fabsf(x) < 0x1p31,    (uint32_t)(int32_t)nearbyintf(x))          \
   X("uint(int(trunc(x)))",       fabsf(x) < 0x1p31,    (uint32_t)(int32_t)x)                      \
   X("packHalf2x16(vec2(0, x))",  !isnan(x),            to_half(x) << 16)                          \
   X("floatBitsToUint(unpackHalf2x16(a).x)", (a & 0x7fff) <= 0x7c00, bits_of(from_half(a)))
/* clang-format on */

#define AS_TEXT(text, is_defined, value) text,
static const char *const texts[] = {CASES(AS_TEXT)};

#define AS_STATEMENT(text, is_defined, value) "results[n++] = " text ";"
static const char source[] = "#version 300 es\n"
                             "in uvec2 pair; flat out uint results[18];"
                             "void main() {"
                             "   uint a = pair.x, b = pair.y; int i = int(a), j = int(b), n = 0;"
                             "   float x = uintBitsToFloat(a);" CASES(AS_STATEMENT) "}";

static void check_results(const uint32_t pair[2], const uint32_t *results)
{
   uint32_t a = pair[0], b = pair[1];
   int32_t i = (int32_t)a, j = (int32_t)b;
   float x = (union arbsl_scalar){.u = a}.f;
#define AS_EXPECTATION(text, is_defined, value) (is_defined) ? (int64_t)(value) : -1,
   const int64_t expected[] = {CASES(AS_EXPECTATION)};
   for (size_t n = 0; n < COUNT_OF(expected); n++)
      EXPECT(expected[n] < 0 || results[n] == expected[n], "%s of %#x and %#x is %#x, not %#x",
             texts[n], a, b, results[n], (uint32_t)expected[n]);
}

static void test_operations(enum arbsl_tier tier)
{
   static uint32_t pairs[COUNT][2], results[COUNT][COUNT_OF(texts)];
   for (size_t n = 0; n < COUNT; n++) {
      pairs[n][0] = awkward[n / COUNT_OF(awkward)];
      pairs[n][1] = awkward[n % COUNT_OF(awkward)];
   }
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, tier, source);
   const struct arbsl_stream streams[] = {{.name = "pair", .data = pairs, .length = COUNT},
                                          {.name = "results", .data = results, .length = COUNT}};
   CHECK(arbsl_kernel_run(kernel, streams, COUNT_OF(streams)));
   for (size_t n = 0; n < COUNT; n++)
      check_results(pairs[n], results[n]);
   arbsl_kernel_free(kernel);
}

/* What is missing reads as the integers (0, 0, 0, 1), and a texel out of range as zero. */
static void test_missing_data(enum arbsl_tier tier)
{
   struct arbsl_kernel *kernel = make_kernel(
      ARBSL_STAGE_VERTEX, tier,
      "#version 300 es\n"
      "uniform highp isampler2D none; uniform sampler2D bytes; uniform B { int k; };"
      "in ivec4 at; flat out ivec4 r;"
      "void main() {"
      "   r = ivec4(at.w, texture(none, vec2(0)).a, 255.0 * texelFetch(bytes, at.xy, 0).g, k);"
      "}");
   struct arbsl_texture *texture = arbsl_texture_create(
      &(struct arbsl_texture_options){.size = sizeof(struct arbsl_texture_options),
                                      .target = ARBSL_TEXTURE_2D,
                                      .format = ARBSL_FORMAT_RGBA8,
                                      .width = 2,
                                      .height = 1});
   memset(arbsl_texture_get_image(texture, 0, 0).texels, 255, 8);
   CHECK(arbsl_kernel_set_sampler(
      kernel, "bytes",
      &(struct arbsl_sampler){.size = sizeof(struct arbsl_sampler), .texture = texture}));

   const int32_t block[4] = {-9};
   CHECK(!arbsl_kernel_set_block(kernel, "B", block, 4));
   CHECK(!strcmp(arbsl_kernel_error(kernel), "'B' takes 16 bytes, not 4"));
   CHECK(!arbsl_kernel_set_block(kernel, "k", block, sizeof block));
   CHECK(arbsl_kernel_set_block(kernel, "B", block, sizeof block));

   int32_t places[] = {1, 2, -1, INT32_MAX}, results[COUNT_OF(places)][4];
   const struct arbsl_stream streams[] = {
      {.name = "at", .data = places, .length = COUNT_OF(places), .components = 1},
      {.name = "r", .data = results, .length = COUNT_OF(places)}};
   CHECK(arbsl_kernel_run(kernel, streams, COUNT_OF(streams)));
   for (size_t n = 0; n < COUNT_OF(places); n++)
      CHECK(!memcmp(results[n], (int32_t[]){1, 1, n ? 0 : 255, -9}, sizeof results[n]));
   arbsl_kernel_free(kernel);
   arbsl_texture_free(texture);
}

void test_integers(void)
{
   for (enum arbsl_tier tier = ARBSL_TIER_INTERPRETER; tier <= ARBSL_TIER_JIT; tier++) {
      test_operations(tier);
      test_missing_data(tier);
   }
}
