/* The commands that set the state of fixed function. */
#include "script.h"

const char *const test_capability_names[] = {
#define X(name) "GL_" #name,
   TEST_CAPABILITIES(X)
#undef X
};

static bool *read_capability(struct script *s)
{
   return &s->test->fixed.is_enabled[read_choice(s, test_capability_names, TEST_CAPABILITY_COUNT)];
}

static void run_enable(struct script *s)
{
   *read_capability(s) = true;
}

static void run_disable(struct script *s)
{
   *read_capability(s) = false;
}

static void run_shade_model(struct script *s)
{
   s->test->fixed.is_flat = READ_CHOICE(s, "smooth", "flat");
}

static void run_color(struct script *s)
{
   read_floats(s, s->test->fixed.color, 4);
}

static void run_clear_depth(struct script *s)
{
   s->test->fixed.clear_depth = read_scalar(s, ARBSL_FLOAT).f;
}

static void run_clip_plane(struct script *s)
{
   read_floats(s, s->test->fixed.clip_planes[read_below(s, MAX_TEST_PLANES)], 4);
}

/* As glOrtho(), from -1 to 1 in depth. */
static void run_ortho(struct script *s)
{
   float v[] = {0, (float)s->test->width, 0, (float)s->test->height};
   read_floats(s, v, at_line_end(s) ? 0 : 4);
   float width = v[1] - v[0], height = v[3] - v[2];
   const float matrix[4][4] = {
      {2 / width, 0, 0, 0},
      {0, 2 / height, 0, 0},
      {0, 0, -1, 0},
      {-(v[0] + v[1]) / width, -(v[2] + v[3]) / height, 0, 1},
   };
   memcpy(s->test->fixed.projection, matrix, sizeof matrix);
}

/* As glFrustum(). */
static void run_frustum(struct script *s)
{
   float v[6];
   read_floats(s, v, 6);
   float width = v[1] - v[0], height = v[3] - v[2], depth = v[5] - v[4];
   const float matrix[4][4] = {
      {2 * v[4] / width, 0, 0, 0},
      {0, 2 * v[4] / height, 0, 0},
      {(v[0] + v[1]) / width, (v[2] + v[3]) / height, -(v[4] + v[5]) / depth, -1},
      {0, 0, -2 * v[4] * v[5] / depth, 0},
   };
   memcpy(s->test->fixed.projection, matrix, sizeof matrix);
}

static void run_read_target(struct script *s)
{
   s->test->fixed.read_buffer = read_scalar(s, ARBSL_UINT).u;
   s->pixels = NULL;
}

const struct command fixed_function_commands[] = {
   {"enable", run_enable},
   {"disable", run_disable},
   {"shade model", run_shade_model},
   {"color", run_color},
   {"clear depth", run_clear_depth},
   {"clip plane", run_clip_plane},
   {"ortho", run_ortho},
   {"frustum", run_frustum},
   {"read target", run_read_target},
   {0},
};
