/* Any bytes as a .shader_test. Its shaders must survive being dumped and read again. */
#include "util/shader_test.h"

#include <string.h>

#include "fuzz.h"

enum { MOST_SHADERS = 64 };

static size_t read_shaders(const char *text, size_t length, struct shader_source *shaders)
{
   struct shader_test test = shader_test_open(text, length);
   size_t count = 0;
   while (count < MOST_SHADERS && shader_test_next(&test, &shaders[count]))
      count++;
   return count;
}

/* Dumping adds white space, and nothing else. */
static bool has_same_text(const struct shader_source *original, const struct shader_source *copy)
{
   size_t matched = 0;
   for (size_t i = 0; i < copy->length; i++) {
      if (matched < original->length && copy->text[i] == original->text[matched])
         matched++;
      else if (copy->text[i] != ' ' && copy->text[i] != '\n')
         return false;
   }
   return matched == original->length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   work_done = 0;
   struct shader_source originals[MOST_SHADERS], copies[MOST_SHADERS];
   size_t count = read_shaders((const char *)data, size, originals);
   /* A program may give the layer any text, even one with sections in it. */
   if (count < MOST_SHADERS)
      originals[count++] = (struct shader_source){
         .stage = ARBSL_STAGE_FRAGMENT, .text = (const char *)data, .length = size};

   char *dump;
   size_t length;
   FILE *stream = open_memstream(&dump, &length);
   REQUIRE(stream);
   shader_test_write(stream, originals, count);
   REQUIRE(fclose(stream) == 0);

   REQUIRE(read_shaders(dump, length, copies) == count);
   for (size_t i = 0; i < count; i++)
      REQUIRE(copies[i].stage == originals[i].stage && has_same_text(&originals[i], &copies[i]));
   free(dump);
   return 0;
}
