/* Runs a kernel over strided arrays. */
#include "runtime/stream_kernel.h"

enum { JOB_ELEMENTS = 16 * BATCH_LANES };

struct run {
   struct arbsl_kernel *kernel;
   const struct arbsl_stream *streams;
   size_t stream_count, length;
};

static const struct named_variable *find_variable(const struct arbsl_kernel *kernel,
                                                  const char *name)
{
   VECTOR_FOREACH (variable, &kernel->variables)
      if ((variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT) &&
          !strcmp(variable->name, name))
         return variable;
   return NULL;
}

static unsigned component_count(const struct arbsl_stream *stream,
                                const struct named_variable *variable)
{
   return stream->components ? stream->components : variable->size;
}

static struct column column_of(const struct arbsl_stream *stream,
                               const struct named_variable *variable, unsigned n)
{
   size_t tight = component_count(stream, variable) * sizeof(float);
   return (struct column){(char *)stream->data + n * sizeof(float),
                          stream->stride ? stream->stride : tight};
}

/* ---- Checking ---- */

static void connect_input(struct arbsl_kernel *kernel, const struct arbsl_stream *stream,
                          const struct named_variable *variable)
{
   static union arbsl_scalar floats[4] = {[3].f = 1}, integers[4] = {[3].i = 1};
   union arbsl_scalar *defaults = variable->base == ARBSL_FLOAT ? floats : integers;
   for (unsigned n = 0; n < variable->size; n++) {
      int row = signature_input(kernel->signature, variable_component(variable, n));
      if (row >= 0)
         kernel->inputs[row] = n < component_count(stream, variable)
                                  ? column_of(stream, variable, n)
                                  : (struct column){(char *)&defaults[n % variable->rows], 0};
   }
}

static bool connect_stream(const struct run *run, const struct arbsl_stream *stream)
{
   struct arbsl_kernel *kernel = run->kernel;
   if (!stream->name || (stream->length && !stream->data))
      return stream_fail(kernel, "a stream has no %s", stream->name ? "data" : "name");
   const struct named_variable *variable = find_variable(kernel, stream->name);
   if (!variable)
      return stream_fail(kernel, "the %s shader has no active input or output '%s'",
                         stage_name(kernel->stage), stream->name);
   if (stream->length != run->length)
      return stream_fail(kernel, "stream '%s' has %zu elements, but stream '%s' has %zu",
                         stream->name, stream->length, run->streams->name, run->length);
   if (stream->components > variable->size)
      return stream_fail(kernel, "stream '%s' has %u components, but the variable has %u",
                         stream->name, stream->components, variable->size);
   if (variable->storage == STORAGE_INPUT && run->length)
      connect_input(kernel, stream, variable);
   return true;
}

static bool check_inputs(struct arbsl_kernel *kernel)
{
   VECTOR_FOREACH (variable, &kernel->variables)
      for (unsigned n = 0; variable->storage == STORAGE_INPUT && n < variable->size; n++) {
         int row = signature_input(kernel->signature, variable_component(variable, n));
         if (row >= 0 && !kernel->inputs[row].data)
            return stream_fail(kernel, "the shader reads '%s', which has no stream",
                               variable->name);
      }
   return true;
}

/* ---- Running ---- */

static bool is_fragment(const struct arbsl_kernel *kernel)
{
   return kernel->stage == ARBSL_STAGE_FRAGMENT;
}

/* The last element fills up its quad. */
static void read_inputs(const struct arbsl_kernel *kernel, union row *rows, size_t first,
                        unsigned count)
{
   for (unsigned i = 0; i < kernel->signature->inputs.count; i++) {
      struct column column = kernel->inputs[i];
      const char *from = column.data + first * column.stride;
      for (unsigned lane = 0; lane < count; lane++, from += column.stride)
         memcpy(&rows[i].f[lane], from, sizeof(float));
      for (unsigned lane = count; lane % 4; lane++)
         rows[i].f[lane] = rows[i].f[count - 1];
   }
   int facing = signature_input(kernel->signature, 4 * VARYING_FRONT_FACING);
   for (unsigned lane = 0; is_fragment(kernel) && facing >= 0 && lane < BATCH_LANES; lane++)
      rows[facing].i[lane] = rows[facing].f[lane] != 0;
}

static void write_output(const struct arbsl_kernel *kernel, const struct arbsl_stream *stream,
                         const struct named_variable *variable, const union row *rows, size_t first,
                         unsigned count)
{
   static const union row zeros;
   int discard =
      is_fragment(kernel) ? signature_output(kernel->signature, 4 * FRAGMENT_DISCARD) : -1;
   for (unsigned n = 0; n < component_count(stream, variable); n++) {
      int index = signature_output(kernel->signature, variable_component(variable, n));
      const union row *row = index < 0 ? &zeros : &rows[index];
      struct column column = column_of(stream, variable, n);
      char *to = column.data + first * column.stride;
      for (unsigned lane = 0; lane < count; lane++, to += column.stride)
         if (discard < 0 || !rows[discard].i[lane])
            memcpy(to, &row->f[lane], sizeof(float));
   }
}

static void run_job(void *data, size_t job, unsigned worker)
{
   const struct run *run = data;
   struct arbsl_kernel *kernel = run->kernel;
   size_t end = MIN2((job + 1) * JOB_ELEMENTS, run->length);
   for (size_t first = job * JOB_ELEMENTS; first < end; first += BATCH_LANES) {
      unsigned count = MIN2(end - first, BATCH_LANES);
      read_inputs(kernel, binding_inputs(kernel->binding, worker), first, count);
      binding_run(kernel->binding, worker, (count + 3) & ~3u);
      for (size_t i = 0; i < run->stream_count; i++) {
         const struct named_variable *variable = find_variable(kernel, run->streams[i].name);
         if (variable->storage == STORAGE_OUTPUT)
            write_output(kernel, &run->streams[i], variable,
                         binding_outputs(kernel->binding, worker), first, count);
      }
   }
}

bool arbsl_kernel_run(struct arbsl_kernel *kernel, const struct arbsl_stream *streams,
                      size_t stream_count)
{
   if (!stream_is_usable(kernel))
      return false;
   struct run run = {.kernel = kernel,
                     .streams = streams,
                     .stream_count = stream_count,
                     .length = stream_count ? streams->length : 0};
   memset(kernel->inputs, 0, kernel->signature->inputs.count * sizeof *kernel->inputs);
   for (size_t i = 0; i < stream_count; i++)
      if (!connect_stream(&run, &streams[i]))
         return false;
   return !run.length ||
          (check_inputs(kernel) &&
           stream_run_jobs(kernel, (run.length + JOB_ELEMENTS - 1) / JOB_ELEMENTS, run_job, &run));
}
