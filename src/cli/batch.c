/* Compiles programs side by side, and prints what each has to say in the order of the files. */
#include <err.h>
#include <stdlib.h>

#include "cli/compile.h"
#include "util/debug.h"
#include "util/os.h"
#include "util/pool.h"

enum { BATCH_SIZE = 64 }; /* bounds the output that waits in memory */

struct batch {
   const struct settings *settings;
   const file_list *programs;
   struct outcome {
      enum status status;
      struct memory_stream output, messages;
   } outcomes[BATCH_SIZE];
};

static enum status compile_program(const struct settings *settings, const file_list *files,
                                   FILE *output, FILE *messages)
{
   jmp_buf escape;
   if (setjmp(escape))
      errx(STATUS_FAILED, "out of memory");
   struct arena arena = {.escape = &escape};
   struct job job = {.settings = settings,
                     .arena = &arena,
                     .name = name_of_file(files->items[0]),
                     .output = output,
                     .messages = messages};
   enum status status = STATUS_OK;
   VECTOR_FOREACH (path, files)
      status = worst(status, load_file(&job, *path));
   if (status == STATUS_OK)
      status = exchange_sources(&job);
   if (status == STATUS_OK)
      status = build(&job);
   arena_free(&arena);
   return status;
}

static FILE *hold(struct memory_stream *text)
{
   if (!memory_stream_open(text))
      err(STATUS_FAILED, "cannot hold the output");
   return text->file;
}

static void release(struct memory_stream text, FILE *stream)
{
   stream_write_text(stream, text.bytes, text.length);
   free(text.bytes);
}

static void compile_held(void *data, size_t index, unsigned worker)
{
   (void)worker;
   struct batch *batch = data;
   struct outcome *outcome = &batch->outcomes[index];
   FILE *output = hold(&outcome->output), *messages = hold(&outcome->messages);
   outcome->status = compile_program(batch->settings, &batch->programs[index], output, messages);
   if (!memory_stream_close(&outcome->output) || !memory_stream_close(&outcome->messages))
      err(STATUS_FAILED, "cannot hold the output");
}

enum status compile_programs(const struct settings *settings, const file_list *programs,
                             size_t count)
{
   enum status status = STATUS_OK;
   /* The library prints its dumps at once, and they would mingle. */
   size_t most = debug_trace() ? 1 : BATCH_SIZE;
   for (size_t first = 0; first < count; first += most) {
      struct batch batch = {.settings = settings, .programs = programs + first};
      size_t size = MIN2(count - first, most);
      pool_for(size, compile_held, &batch);
      for (const struct outcome *done = batch.outcomes; done < batch.outcomes + size; done++) {
         release(done->messages, stderr);
         release(done->output, stdout);
         status = worst(status, done->status);
      }
   }
   return status;
}
