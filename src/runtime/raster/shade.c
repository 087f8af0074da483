/* Runs a fragment kernel over a tile, batch by batch. */
#include "runtime/raster/queue.h"

VECTOR_INLINE void empty_queue(struct queue *queue)
{
   queue->lanes = queue->piece_count = queue->run_count = queue->pixel_count = 0;
}

void ISA_NAME(shade_queue)(const struct shader *shader, struct queue *queue)
{
   const struct shading *shading = shader->canvas->shading;
   if (!queue->lanes)
      return;
   queue->pieces[queue->piece_count].first = queue->lanes;
   ISA_NAME(fill_inputs)(shader->canvas, queue, shader->inputs);
   binding_run(shading->binding, shader->worker, queue->lanes);
   for (unsigned i = 0; i < shading->image_count; i++)
      ISA_NAME(store_image)(shader, queue, i);
   empty_queue(queue);
}

static void start_shader(struct shader *shader, const struct canvas *canvas, unsigned worker)
{
   static const union row zeros;
   const struct shading *shading = canvas->shading;
   const union row *outputs = binding_outputs(shading->binding, worker);
   shader->canvas = canvas;
   shader->worker = worker;
   shader->inputs = binding_inputs(shading->binding, worker);
   for (unsigned i = 0; i < 4 * shading->image_count; i++) {
      int row = shading->images[i / 4].rows[i % 4];
      shader->channels[i / 4][i % 4] = row < 0 ? &zeros : &outputs[row];
   }
   empty_queue(&shader->blocks);
   empty_queue(&shader->singles);
}

unsigned ISA_NAME(shade_tile)(const struct canvas *canvas, const struct tile *tile, unsigned worker)
{
   struct shader shader;
   start_shader(&shader, canvas, worker);
   enum visible visible = canvas->state->visible;
   unsigned findings = visible == VISIBLE_ALL || visible == VISIBLE_LAST || tile->shape_count == 1
                          ? ISA_NAME(cover_in_order)(&shader, tile)
                          : ISA_NAME(cover_by_depth)(&shader, tile);
   shade_all(&shader);
   return findings;
}
