/* When the layer compiles for the values of uniforms, as its statistics show. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "linked_layer.h"

enum path { ON_HOST, ON_CPU };

static GLuint program;

static void use_fragment_shader(const char *source)
{
   program = layer.glCreateProgram();
   attach_sources(program, "void main() { gl_Position = gl_Vertex; }", source);
   layer.glLinkProgram(program);
   layer.glUseProgram(program);
   current_context->statistics.variants = 0;
}

static unsigned long variants(void)
{
   return current_context->statistics.variants;
}

static GLint uniform(const char *name)
{
   return layer.glGetUniformLocation(program, name);
}

/* From an array, so that the layer may repeat the draw before. */
static enum path draw_red(float red)
{
   unsigned long before = current_context->statistics.on_cpu[ARBSL_STAGE_FRAGMENT];
   GLubyte pixel[4] = {0};
   layer.glDrawArrays(GL_TRIANGLES, 0, 3);
   if (red >= 0) {
      layer.glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
      if (layer.glGetError() || fabsf(*pixel - 255 * red) > 2)
         fail(__LINE__, "red is %d, not %g", *pixel, 255 * red);
   }
   return current_context->statistics.on_cpu[ARBSL_STAGE_FRAGMENT] > before ? ON_CPU : ON_HOST;
}

/* ---- Loop bounds ---- */

static void use_counter(void)
{
   use_fragment_shader("uniform int count; void main() { float red = 0.0;"
                       "for (int i = 0; i < count; i++) red += 0.01; gl_FragColor = vec4(red); }");
}

static enum path draw_count(int count)
{
   layer.glUniform1i(uniform("count"), count);
   return draw_red(0.01f * (float)count);
}

static void slider_moves_and_stops(void)
{
   use_counter();
   for (int count = 1; count <= 90; count++)
      CHECK(draw_count(count) == (count <= 4 ? ON_HOST : ON_CPU));
   CHECK(variants() == 5);
   CHECK(draw_count(3) == ON_HOST);

   for (int draw = 1; draw <= 40; draw++)
      CHECK(draw_count(95) == (draw < 32 ? ON_CPU : ON_HOST));
   for (int frame = 0; frame < 12; frame++, context_end_frame())
      CHECK(draw_count(96) == (frame < 8 ? ON_CPU : ON_HOST));
   CHECK(variants() == 7);
}

static void slider_goes_to_and_fro(void)
{
   use_counter();
   for (int frame = 0; frame < 400; frame++, context_end_frame())
      draw_count(frame % 20);
   CHECK(variants() == 5);
}

static void each_object_has_its_own_bound(void)
{
   use_counter();
   for (int frame = 0; frame < 10; frame++, context_end_frame())
      for (int count = 0; count < 10; count++)
         CHECK(draw_count(count) == ON_HOST || frame < 9);
   CHECK(variants() == 11);
}

/* ---- Samplers ---- */

static void make_texture(unsigned unit, float red)
{
   layer.glActiveTexture(GL_TEXTURE0 + unit);
   layer.glBindTexture(GL_TEXTURE_2D, 1 + unit);
   layer.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RED, GL_FLOAT, &red);
}

static void every_unit_is_compiled_for(void)
{
   use_fragment_shader(
      "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0.5)); }");
   for (int unit = 0; unit < 8; unit++) {
      make_texture(unit, (float)unit / 8);
      layer.glUniform1i(uniform("image"), unit);
      CHECK(draw_red((float)unit / 8) == ON_HOST);
   }
}

static void many_lookups_are_not_unrolled(void)
{
   make_texture(0, 0.5f);
   use_fragment_shader(
      "uniform sampler2D image; uniform int count; void main() { vec4 sum = vec4(0.0);"
      "for (int i = 0; i < count; i++) sum += texture2D(image, gl_FragCoord.xy * float(i));"
      "gl_FragColor = sum / float(count); }");
   layer.glUniform1i(uniform("count"), 8);
   CHECK(draw_red(0.5f) == ON_HOST);
   layer.glUniform1i(uniform("count"), 200);
   CHECK(draw_red(0.5f) == ON_CPU);
}

const struct test tests[] = {
   TEST(slider_moves_and_stops),        TEST(slider_goes_to_and_fro),
   TEST(each_object_has_its_own_bound), TEST(every_unit_is_compiled_for),
   TEST(many_lookups_are_not_unrolled), {0},
};

int main(void)
{
   static const GLfloat triangle[] = {-1, -1, 3, -1, -1, 3};
   struct linked_context context = linked_context_create(NULL, 0);
   layer.glVertexPointer(2, GL_FLOAT, 0, triangle);
   layer.glEnableClientState(GL_VERTEX_ARRAY);
   int status = run_tests(NULL, NULL);
   linked_context_destroy(&context);
   return status;
}
