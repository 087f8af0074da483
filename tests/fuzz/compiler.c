/* A .shader_test, through the front end and then through each back end. */
#include <arbsl/c.h>
#include <arbsl/hlsl.h>
#include <arbsl/stream.h>
#include <string.h>

#include "../assembler/assembly.h"
#include "compiler/arb/part.h"
#include "fuzz.h"
#include "util/hash.h"
#include "util/macros.h"
#include "util/shader_test.h"

enum { MOST_SHADERS = 4, SIDE = 4 };

/*
 * Options come from a hash of the input, so that a seed needs no header and mutants try them all.
 */
static uint64_t choices;

static unsigned choose(unsigned count)
{
   choices = hash_more(choices, "", 1);
   return (choices >> 32) % count;
}

static void read_dump(void *user, enum arbsl_stage stage, const char *title, const char *text)
{
   (void)user;
   REQUIRE(stage < ARBSL_STAGE_COUNT && *title && strlen(text) < SIZE_MAX);
}

static struct arbsl_trace trace = {.write = read_dump};

static bool succeeded(const struct arbsl_log *log)
{
   const struct arbsl_message *message;
   for (size_t i = 0; (message = arbsl_log_message(log, i)); i++) {
      bool is_internal = !strncmp(message->text, "internal error", strlen("internal error"));
      if (is_internal)
         fputs(arbsl_log_text(log), stderr);
      REQUIRE(!is_internal);
   }
   return !arbsl_log_failed(log);
}

/* ---- Back ends ---- */

static union arbsl_scalar *make_uniforms(const struct arbsl_program *program)
{
   size_t count;
   arbsl_program_uniforms(program, &count);
   union arbsl_scalar *values = calloc(count + !count, sizeof *values);
   REQUIRE(values);
   static const union arbsl_scalar awkward[] = {{.i = -1}, {.i = INT32_MIN}, {.i = INT32_MAX}, {1}};
   for (size_t i = 0; i < count; i++)
      values[i] = choose(8) ? (union arbsl_scalar){.u = choose(4)} : awkward[choose(4)];
   return values;
}

static void check_arb_stage(const struct arbsl_arb_code *code, enum arbsl_stage which, size_t pass,
                            const struct arbsl_arb_profile *profile,
                            const union arbsl_scalar *uniforms)
{
   const struct arbsl_arb_stage *stage = which == ARBSL_STAGE_VERTEX
                                            ? arbsl_arb_get_stage(code, which)
                                            : arbsl_arb_get_pass(code, pass)->fragment;
   if (!stage)
      return;
   jmp_buf escape;
   if (setjmp(escape))
      abort();
   struct arena arena = {.escape = &escape};
   const char *refusal = assemble(&arena, which, stage->text, profile)->error;
   if (refusal)
      fprintf(stderr, "%s\n%s\n", stage->text, refusal);
   REQUIRE(!refusal && strlen(stage->text) == stage->text_length);
   arena_free(&arena);

   float(*workspace)[4] = malloc(MAX2(stage->workspace_count * sizeof *workspace, 1));
   REQUIRE(workspace);
   if (which == ARBSL_STAGE_VERTEX)
      arbsl_arb_locals(code, which, uniforms, workspace);
   else
      arbsl_arb_pass_locals(code, pass, uniforms, workspace);
   free(workspace);
}

static void translate_to_arb(const struct arbsl_program *program, bool nv_options)
{
   static const char *const profiles[] = {"none", "nv30", "nv40", "minimum", "i915",
                                          "r300", "r400", "r500", "gma"};
   static const enum arb_part parts[] = {
      ARB_PART_PASS_VARYINGS, ARB_PART_PASS_POSITION | ARB_PART_PASS_VARYINGS, ARB_PART_NO_VERTEX,
      ARB_PART_NO_FRAGMENT,   ARB_PART_NO_FRAGMENT | ARB_PART_NO_VARYINGS,
   };
   union arbsl_scalar *uniforms = make_uniforms(program);
   struct arbsl_arb_options options = {
      .size = sizeof options,
      .profile = arbsl_arb_find_profile(profiles[choose(nv_options ? 3 : COUNT_OF(profiles))]),
      .uniforms = choose(2) ? uniforms : NULL,
      .clip_planes = choose(4) ? 0 : choose(256),
      .sprite_coords = choose(4) ? 0 : choose(256),
      .sprite_origin_lower_left = choose(2),
      .two_sided = choose(2),
      .no_precompute = choose(2),
      .no_point_size = choose(2),
      .describe = choose(2),
      .nv_options = nv_options,
      .trace = &trace,
      .max_passes = choose(2) ? 16 : 1,
      .float_scratch = choose(2),
      .scratch_buffers = choose(5),
   };
   enum arb_part part =
      options.describe || choose(2) ? ARB_PART_WHOLE : parts[choose(COUNT_OF(parts))];
   const struct arb_request request = {
      .part = part,
      .has_help = !options.describe && !(part & ARB_PART_NO_VERTEX),
      .mipmapped_units = choose(16),
      .blended_units = choose(16),
      .filtered_units = choose(16),
   };
   struct arbsl_arb_code *code = arb_translate_part(program, &options, &request);
   if (succeeded(arbsl_arb_log(code)))
      check_arb_stage(code, ARBSL_STAGE_VERTEX, 0, options.profile, uniforms);
   for (size_t pass = 0; pass < arbsl_arb_pass_count(code); pass++)
      check_arb_stage(code, ARBSL_STAGE_FRAGMENT, pass, options.profile, uniforms);
   arbsl_arb_free(code);
   free(uniforms);
}

static void translate_to_c(const struct arbsl_program *program)
{
   struct arbsl_c_options options = {.size = sizeof options, .trace = &trace};
   struct arbsl_c_code *code = arbsl_c_translate(program, &options);
   REQUIRE(!succeeded(arbsl_c_log(code)) || (*arbsl_c_text(code) && *arbsl_c_json(code)));
   arbsl_c_free(code);
}

static void translate_to_hlsl(const struct arbsl_program *program, enum arbsl_hlsl_target target)
{
   struct arbsl_hlsl_options options = {.size = sizeof options,
                                        .target = target,
                                        .draw_buffers = choose(4),
                                        .line_directives = choose(2),
                                        .trace = &trace};
   struct arbsl_hlsl_code *code = arbsl_hlsl_translate(program, &options);
   REQUIRE(!succeeded(arbsl_hlsl_log(code)) || *arbsl_hlsl_json(code));
   arbsl_hlsl_free(code);
}

static void give_textures(const struct arbsl_program *program, struct arbsl_kernel *kernel,
                          struct arbsl_texture **textures)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++) {
      if (uniform->base != ARBSL_SAMPLER)
         continue;
      enum arbsl_texture_target target = uniform->target;
      if (!textures[target])
         textures[target] = arbsl_texture_create(&(struct arbsl_texture_options){
            .size = sizeof(struct arbsl_texture_options),
            .target = target,
            .format = choose(ARBSL_FORMAT_RGBA32I + 1),
            .width = 3,
            .height = target == ARBSL_TEXTURE_1D || target == ARBSL_TEXTURE_1D_ARRAY ? 1 : 3,
            .levels = 1 + choose(2),
            .border = target != ARBSL_TEXTURE_RECTANGLE && !choose(4),
         });
      arbsl_kernel_set_sampler(kernel, uniform->name,
                               &(struct arbsl_sampler){
                                  .size = sizeof(struct arbsl_sampler),
                                  .texture = textures[target],
                                  .mag_filter = choose(2),
                                  .min_filter = choose(2),
                                  .mipmap = choose(3),
                                  .wrap = {choose(8), choose(8), choose(8)},
                                  .compare = choose(ARBSL_COMPARE_ALWAYS + 1),
                                  .max_anisotropy = (float)choose(4),
                               });
   }
}

static void interpret(const struct arbsl_program *program, enum arbsl_stage stage)
{
   struct arbsl_kernel_options options = {
      .size = sizeof options, .stage = stage, .tier = ARBSL_TIER_INTERPRETER, .trace = &trace};
   struct arbsl_kernel *kernel = arbsl_kernel_create(program, &options);
   struct arbsl_texture *textures[ARBSL_TEXTURE_2D_ARRAY + 1] = {0};
   uint32_t pixels[SIDE * SIDE];
   if (succeeded(arbsl_kernel_log(kernel))) {
      give_textures(program, kernel, textures);
      /*
       * Running a shader is no part of the promise. The runtime counts the iterations of its loops.
       */
      work_limit = UINT64_MAX;
      arbsl_kernel_render(kernel, &(struct arbsl_picture){
                                     .size = 0, .pixels = pixels, .width = SIDE, .height = SIDE});
      work_done = 0;
      work_limit = PROMISED_WORK;
   }
   arbsl_kernel_free(kernel);
   for (size_t i = 0; i < COUNT_OF(textures); i++)
      arbsl_texture_free(textures[i]);
}

/* ---- The front end ---- */

static struct arbsl_program *build(const char *text, size_t length)
{
   struct arbsl_shader *shaders[MOST_SHADERS];
   struct arbsl_link_options options = {.shaders = shaders, .trace = &trace};
   struct shader_test test = shader_test_open(text, length);
   struct shader_source source;
   bool compiled = true;
   while (compiled && options.shader_count < MOST_SHADERS && shader_test_next(&test, &source)) {
      struct arbsl_shader *shader = arbsl_compile(&(struct arbsl_compile_options){
         .stage = source.stage,
         .strings = &source.text,
         .lengths = &(int){(int)source.length},
         .string_count = 1,
         .language = source.language,
         .trace = &trace,
      });
      shaders[options.shader_count++] = shader;
      compiled = succeeded(arbsl_shader_log(shader));
   }
   struct arbsl_program *program = compiled ? arbsl_link(&options) : NULL;
   while (options.shader_count)
      arbsl_shader_free(shaders[--options.shader_count]);
   return program;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   work_done = 0;
   choices = hash_bytes((const char *)data, size);
   trace.flags = choose(16) ? ARBSL_TRACE_VALIDATE : ~0u;
   struct arbsl_program *program = build((const char *)data, size);
   if (succeeded(arbsl_program_log(program))) {
      /* The bound is for the front end and one back end. */
      uint64_t front_end = work_done;
#define BACK_END(call) (work_done = front_end, call)
      BACK_END(translate_to_arb(program, false));
      BACK_END(translate_to_arb(program, true));
      BACK_END(translate_to_hlsl(program, ARBSL_HLSL9));
      BACK_END(translate_to_hlsl(program, ARBSL_HLSL11));
      BACK_END(translate_to_c(program));
      BACK_END(interpret(program, ARBSL_STAGE_VERTEX));
      BACK_END(interpret(program, ARBSL_STAGE_FRAGMENT));
   }
   arbsl_program_free(program);
   return 0;
}
