/* The rules at the top of <arbsl/arbsl.h>, on which programs built against it rely for good. */
#include <arbsl/arb.h>
#include <arbsl/c.h>
#include <arbsl/hlsl.h>
#include <arbsl/stream.h>
#include <stdlib.h>
#include <string.h>

#include "../support/harness.h"
#include "util/macros.h"

static const char *const source = "void main() { gl_FragColor = nothing; }";

static void the_log_of_null_says_that_memory_ran_out(void)
{
   const struct arbsl_log *logs[] = {
      arbsl_shader_log(NULL),       arbsl_program_log(NULL),
      arbsl_arb_log(NULL),          arbsl_c_log(NULL),
      arbsl_hlsl_log(NULL),         arbsl_kernel_log(NULL),
      arbsl_preprocessed_log(NULL),
   };
   for (size_t i = 0; i < COUNT_OF(logs); i++) {
      REQUIRE(arbsl_log_failed(logs[i]));
      REQUIRE(!strcmp(arbsl_log_text(logs[i]), "error: out of memory\n"));
      REQUIRE(arbsl_log_message(logs[i], 0)->severity == ARBSL_ERROR);
      REQUIRE(!arbsl_log_message(logs[i], 1));
   }
}

static bool reads_the_name(struct arbsl_compile_options *options, size_t size)
{
   *options = (struct arbsl_compile_options){
      .size = size,
      .stage = ARBSL_STAGE_FRAGMENT,
      .strings = &source,
      .string_count = 1,
      .name = "a.frag",
   };
   struct arbsl_shader *shader = arbsl_compile(options);
   const struct arbsl_message *message = arbsl_log_message(arbsl_shader_log(shader), 0);
   REQUIRE(strstr(message->text, "'nothing'"));
   bool has_name = message->file;
   arbsl_shader_free(shader);
   return has_name;
}

static void options_are_read_as_far_as_their_size(void)
{
   struct {
      struct arbsl_compile_options options;
      const char *of_a_later_release;
   } later = {0};
   REQUIRE(!reads_the_name(&later.options, offsetof(struct arbsl_compile_options, name)));
   REQUIRE(reads_the_name(&later.options, sizeof later));
   REQUIRE(reads_the_name(&later.options, 0));
}

static void a_size_of_zero_is_that_of_the_first_release(void)
{
   struct arbsl_shader *shader =
      arbsl_compile(&(struct arbsl_compile_options){.stage = ARBSL_STAGE_FRAGMENT,
                                                    .strings = &source,
                                                    .string_count = 1,
                                                    .prologue = "vec4 nothing;"});
   REQUIRE(arbsl_log_failed(arbsl_shader_log(shader)));
   arbsl_shader_free(shader);
}

/* Frees the shader. */
static struct arbsl_program *link_one(struct arbsl_shader *shader)
{
   struct arbsl_program *program =
      arbsl_link(&(struct arbsl_link_options){.shaders = &shader, .shader_count = 1});
   arbsl_shader_free(shader);
   return program;
}

static struct arbsl_arb_code *translate_alone(enum arbsl_stage stage, const char *text,
                                              const struct arbsl_arb_varyings *varyings)
{
   struct arbsl_program *program = link_one(arbsl_compile(
      &(struct arbsl_compile_options){.stage = stage, .strings = &text, .string_count = 1}));
   struct arbsl_arb_options options = {.size = sizeof options, .varyings = varyings};
   struct arbsl_arb_code *code = arbsl_arb_translate(program, &options);
   arbsl_program_free(program);
   return code;
}

static void varyings_outlive_their_program_and_are_read_during_the_call_alone(void)
{
   struct arbsl_arb_code *vertex =
      translate_alone(ARBSL_STAGE_VERTEX,
                      "varying vec4 a, b; void main() { gl_Position = a = b = gl_Vertex; }", NULL);
   struct arbsl_arb_code *fragment =
      translate_alone(ARBSL_STAGE_FRAGMENT, "varying vec4 b; void main() { gl_FragColor = b; }",
                      arbsl_arb_get_varyings(vertex));
   arbsl_arb_free(vertex);
   REQUIRE(strstr(arbsl_arb_get_stage(fragment, ARBSL_STAGE_FRAGMENT)->text, "texcoord[1]"));
   REQUIRE(!arbsl_arb_get_varyings(fragment));
   arbsl_arb_free(fragment);
}

/* Frees the program. */
static void a_failure_carries_through_to_each_back_end(struct arbsl_program *program)
{
   struct arbsl_arb_code *arb = arbsl_arb_translate(program, NULL);
   struct arbsl_c_code *c = arbsl_c_translate(program, NULL);
   struct arbsl_hlsl_code *hlsl = arbsl_hlsl_translate(program, NULL);
   struct arbsl_kernel *kernel = arbsl_kernel_create(program, NULL);
   arbsl_program_free(program);

   REQUIRE(arbsl_log_failed(arbsl_arb_log(arb)) && !arbsl_arb_get_stage(arb, ARBSL_STAGE_VERTEX));
   REQUIRE(arbsl_log_failed(arbsl_c_log(c)) && !arbsl_c_text(c));
   REQUIRE(arbsl_log_failed(arbsl_hlsl_log(hlsl)) && !arbsl_hlsl_json(hlsl));
   REQUIRE(arbsl_log_failed(arbsl_kernel_log(kernel)) && !arbsl_kernel_run(kernel, NULL, 0));
   arbsl_arb_free(arb);
   arbsl_c_free(c);
   arbsl_hlsl_free(hlsl);
   arbsl_kernel_free(kernel);
}

static void a_failure_carries_through(void)
{
   a_failure_carries_through_to_each_back_end(link_one(arbsl_compile(NULL)));
   a_failure_carries_through_to_each_back_end(link_one(NULL));
   a_failure_carries_through_to_each_back_end(NULL);
   REQUIRE(!arbsl_arb_find_profile(NULL));
}

const struct test tests[] = {
   TEST(the_log_of_null_says_that_memory_ran_out),
   TEST(options_are_read_as_far_as_their_size),
   TEST(a_size_of_zero_is_that_of_the_first_release),
   TEST(varyings_outlive_their_program_and_are_read_during_the_call_alone),
   TEST(a_failure_carries_through),
   {0},
};
