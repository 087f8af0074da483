#include "sample.h"

#include <arbsl/c.h>
#include <arbsl/hlsl.h>
#include <arbsl/stream.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static const char vertex_source[] =
   "#version 120\n"
   "#define SCALED(x) ((x) * 0.375)\n"
   "struct Lamp { vec3 place; float power; };\n"
   "uniform Lamp lamps[2];\n"
   "uniform mat4 bones[3];\n"
   "uniform float gain = 1.5e-1;\n"
   "attribute float bone;\n"
   "varying vec2 place;\n"
   "varying float light;\n"
   "float shine(Lamp lamp, vec3 at) { return lamp.power / distance(lamp.place, at); }\n"
   "void main() {\n"
   "   vec4 at = bones[int(bone)] * gl_Vertex;\n"
   "   light = 0.0;\n"
   "   for (int i = 0; i < lamps.length(); i++)\n"
   "      light += shine(lamps[i], at.xyz) * exp(gain);\n"
   "   place = SCALED(gl_MultiTexCoord0.st);\n"
   "   gl_Position = gl_ModelViewProjectionMatrix * at;\n"
   "}\n";

static const char fragment_source[] = "uniform sampler2D image;\n"
                                      "varying vec2 place;\n"
                                      "varying float light;\n"
                                      "float missing();\n"
                                      "void main() {\n"
                                      "   vec4 colour = texture2D(image, place);\n"
                                      "   if (colour.a < 0.625)\n"
                                      "      discard;\n"
                                      "   gl_FragColor = colour * light * FACTOR;\n"
                                      "}\n";

static const char *const factors[OUTCOME_COUNT] = {
   [TRANSLATES] = "FACTOR=2.5",
   [FAILS_TO_COMPILE] = "FACTOR=undeclared",
   [FAILS_TO_LINK] = "FACTOR=missing()",
   [FAILS_TO_TRANSLATE] = "FACTOR=dFdx(colour.x)",
};

static void note(struct transcript *transcript, const char *text)
{
   size_t room = sizeof transcript->text - transcript->length;
   size_t length = snprintf(transcript->text + transcript->length, room, "%s", text);
   if (length >= room)
      errx(EXIT_FAILURE, "the transcript is full");
   transcript->length += length;
}

/* Returns whether to go on. */
static bool check_log(const struct arbsl_log *log, bool should_fail, struct transcript *transcript)
{
   if (arbsl_log_failed(log) != should_fail)
      errx(EXIT_FAILURE, "this log %s have an error:\n%s", should_fail ? "should" : "should not",
           arbsl_log_text(log));
   note(transcript, arbsl_log_text(log));
   return !should_fail;
}

static bool translate_to_arb(const struct arbsl_program *program, enum outcome outcome,
                             struct transcript *transcript)
{
   struct arbsl_arb_options options = {.size = sizeof options, .describe = true};
   struct arbsl_arb_code *code = arbsl_arb_translate(program, &options);
   if (!code)
      return false;
   if (check_log(arbsl_arb_log(code), outcome == FAILS_TO_TRANSLATE, transcript)) {
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
         note(transcript, arbsl_arb_get_stage(code, stage)->text);
      note(transcript, arbsl_arb_json(code));
   }
   arbsl_arb_free(code);
   return true;
}

static bool translate_to_hlsl(const struct arbsl_program *program, enum arbsl_hlsl_target target,
                              struct transcript *transcript)
{
   struct arbsl_hlsl_options options = {.size = sizeof options, .target = target};
   struct arbsl_hlsl_code *code = arbsl_hlsl_translate(program, &options);
   if (!code)
      return false;
   check_log(arbsl_hlsl_log(code), false, transcript);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      note(transcript, arbsl_hlsl_text(code, stage));
   note(transcript, arbsl_hlsl_json(code));
   arbsl_hlsl_free(code);
   return true;
}

static bool translate_to_c(const struct arbsl_program *program, struct transcript *transcript)
{
   struct arbsl_c_code *code = arbsl_c_translate(program, NULL);
   if (!code)
      return false;
   check_log(arbsl_c_log(code), false, transcript);
   note(transcript, arbsl_c_text(code));
   arbsl_c_free(code);
   return true;
}

static bool make_kernel(const struct arbsl_program *program, struct transcript *transcript)
{
   struct arbsl_kernel_options options = {.size = sizeof options, .tier = ARBSL_TIER_INTERPRETER};
   struct arbsl_kernel *kernel = arbsl_kernel_create(program, &options);
   if (!kernel)
      return false;
   check_log(arbsl_kernel_log(kernel), false, transcript);
   arbsl_kernel_free(kernel);
   return true;
}

static bool translate(const struct arbsl_program *program, enum outcome outcome,
                      struct transcript *transcript)
{
   if (!translate_to_arb(program, outcome, transcript))
      return false;
   return outcome != TRANSLATES ||
          (translate_to_hlsl(program, ARBSL_HLSL9, transcript) &&
           translate_to_hlsl(program, ARBSL_HLSL11, transcript) &&
           translate_to_c(program, transcript) && make_kernel(program, transcript));
}

static bool link_shaders(struct arbsl_shader *const *shaders, enum outcome outcome,
                         struct transcript *transcript)
{
   struct arbsl_link_options options = {
      .size = sizeof options, .shaders = shaders, .shader_count = ARBSL_STAGE_COUNT};
   struct arbsl_program *program = arbsl_link(&options);
   bool had_memory = program;
   if (program && check_log(arbsl_program_log(program), outcome == FAILS_TO_LINK, transcript))
      had_memory = translate(program, outcome, transcript);
   arbsl_program_free(program);
   return had_memory;
}

static struct arbsl_shader *compile(enum arbsl_stage stage, const char *source, const char *define)
{
   return arbsl_compile(&(struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = stage,
      .strings = &source,
      .string_count = 1,
      .defines = &define,
      .define_count = 1,
   });
}

bool build_sample(enum outcome outcome, struct transcript *transcript)
{
   transcript->length = 0;
   struct arbsl_shader *shaders[] = {
      compile(ARBSL_STAGE_VERTEX, vertex_source, factors[outcome]),
      compile(ARBSL_STAGE_FRAGMENT, fragment_source, factors[outcome]),
   };
   bool had_memory = shaders[0] && shaders[1];
   if (had_memory && check_log(arbsl_shader_log(shaders[0]), false, transcript) &&
       check_log(arbsl_shader_log(shaders[1]), outcome == FAILS_TO_COMPILE, transcript))
      had_memory = link_shaders(shaders, outcome, transcript);
   arbsl_shader_free(shaders[0]);
   arbsl_shader_free(shaders[1]);
   return had_memory;
}
