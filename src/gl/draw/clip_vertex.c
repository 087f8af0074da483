#include "gl/draw/clip_vertex.h"

#include "compiler/interface.h"
#include "compiler/program.h"
#include "compiler/ssa/ssa.h"

bool clips_by_output(const struct arbsl_program *program)
{
   return program->clips_by_position ||
          program->features & (ARBSL_USES_CLIP_VERTEX | ARBSL_USES_CLIP_DISTANCE);
}

struct inquiry {
   const struct arbsl_program *program;
   enum clip_vertex kind;
};

struct vector {
   struct ssa_value *components[4];
};

static struct vector output_of(const struct ssa_graph *g, enum varying_slot slot)
{
   struct vector output;
   for (unsigned i = 0; i < 4; i++)
      output.components[i] = ssa_output(g, 4 * slot + i);
   return output;
}

static struct vector column_of(struct ssa_graph *g, enum state_uniform matrix, unsigned index)
{
   struct vector column;
   for (unsigned row = 0; row < 4; row++)
      column.components[row] = ssa_state(g, matrix, 4 * index + row);
   return column;
}

static struct vector combine(struct ssa_graph *g, const struct vector columns[4], struct vector by)
{
   struct vector sum;
   for (unsigned row = 0; row < 4; row++) {
      sum.components[row] = ssa_float(g, 0);
      for (unsigned i = 0; i < 4; i++)
         sum.components[row] =
            ssa_mad(g, columns[i].components[row], by.components[i], sum.components[row]);
   }
   return sum;
}

static struct vector transform(struct ssa_graph *g, enum state_uniform matrix, struct vector vector)
{
   struct vector columns[4];
   for (unsigned i = 0; i < 4; i++)
      columns[i] = column_of(g, matrix, i);
   return combine(g, columns, vector);
}

/* Values are numbered, so a product that the shader has is the same when it is made again. */
static bool is_same(struct vector a, struct vector b)
{
   return !memcmp(&a, &b, sizeof a);
}

static void inquire(struct compiler *c, void *data)
{
   struct inquiry *inquiry = data;
   struct ssa_graph *g =
      ssa_build(c, inquiry->program->trees[ARBSL_STAGE_VERTEX], &(struct ssa_options){0});
   struct vector position = output_of(g, VARYING_POSITION), eye = output_of(g, VARYING_CLIP_VERTEX);
   struct vector vertex, product[4];
   for (unsigned i = 0; i < 4; i++) {
      if (!eye.components[i])
         return;
      vertex.components[i] = ssa_input(g, TYPE_FLOAT, 4 * ATTRIBUTE_VERTEX + i);
      product[i] = transform(g, STATE_PROJECTION_MATRIX, column_of(g, STATE_MODEL_VIEW_MATRIX, i));
   }
   bool is_of_vertex = is_same(eye, transform(g, STATE_MODEL_VIEW_MATRIX, vertex));
   if (is_of_vertex && is_same(position, transform(g, STATE_MODEL_VIEW_PROJECTION_MATRIX, vertex)))
      inquiry->kind = CLIP_VERTEX_FIXED;
   else if (is_same(position, transform(g, STATE_PROJECTION_MATRIX, eye)) ||
            (is_of_vertex && is_same(position, combine(g, product, vertex))))
      inquiry->kind = CLIP_VERTEX_EYE;
}

bool classify_clip_vertex(const struct arbsl_program *program, enum clip_vertex *kind)
{
   struct inquiry inquiry = {.program = program, .kind = CLIP_VERTEX_OTHER};
   struct arena arena = {0};
   struct arbsl_log log = {0};
   bool finished = compiler_run(&arena, &log, NULL, inquire, &inquiry);
   arena_free(&arena);
   *kind = inquiry.kind;
   return finished;
}
