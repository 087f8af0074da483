/* Any bytes as the source of a shader, read to their last token. */
#include "compiler/glsl/preprocessor.h"
#include "fuzz.h"

static void preprocess(struct compiler *c, void *data)
{
   struct source source = *(const struct source *)data;
   source.text = arena_strndup(c->arena, source.text, source.length);
   VECTOR_PUSH(c->arena, &source.marks, {.line = 1});
   VECTOR_PUSH(c->arena, &source.string_starts, source.length / 2);

   const char *defines[] = {"ONE", "TWICE(x)=x x"};
   struct arbsl_compile_options options = {.defines = defines, .define_count = COUNT_OF(defines)};
   struct preprocessor pp;
   preprocessor_start(&pp, c, &source, &options, true, NULL);
   struct token token;
   for (preprocessor_next(&pp, &token); token.kind != TOKEN_END; preprocessor_next(&pp, &token)) {
      REQUIRE(token.kind < TOKEN_KIND_COUNT && token.offset <= source.length);
      REQUIRE(token.length && !memchr(token_text(&token), '\n', token.length));
   }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   work_done = 0;
   struct arena arena = {0};
   struct arbsl_log log;
   struct source source = {.text = (const char *)data, .length = size};
   REQUIRE(compiler_run(&arena, &log, NULL, preprocess, &source));
   arena_free(&arena);
   return 0;
}
