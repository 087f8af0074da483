/*
 * Fails each allocation in turn while a program is linked anew and drawn with. That must give
 * GL_OUT_OF_MEMORY or the right picture, leave a usable program, and leak nothing.
 */
#include <stdio.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "failing_allocator.h"
#include "linked_layer.h"

enum color { BLACK = 0, RED = 0x0000ff, GREEN = 0x00ff00 };

static const char *const red_vertex = "void main() { gl_Position = gl_Vertex; }";
static const char *const red_fragment = "void main() { gl_FragColor = vec4(1, 0, 0, 1); }";

/* Each draws green, from the texture or from the vertices' colour. */
static const struct scene {
   const char *name, *vertex, *fragment;
   enum arbsl_stage cpu_stage;
} scenes[] = {
   {"assembly programs", "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; }",
    "void main() { gl_FragColor = gl_Color; }", ARBSL_STAGE_COUNT},
   {"vertices on the CPU",
    "uniform sampler2D image;"
    "void main() { gl_Position = gl_Vertex; gl_FrontColor = texture2D(image, gl_Vertex.xy); }",
    "void main() { gl_FragColor = gl_Color; }", ARBSL_STAGE_VERTEX},
   {"fragments on the CPU",
    "varying vec2 at; void main() { gl_Position = gl_Vertex; at = gl_Vertex.xy; }",
    "uniform sampler2D image; varying vec2 at;"
    "void main() { if (at.x > 2.0) discard; gl_FragColor = texture2D(image, dFdx(at + "
    "gl_FragCoord.z)); }",
    ARBSL_STAGE_FRAGMENT},
   {"fixed-function vertices", NULL, "void main() { gl_FragColor = gl_Color + dFdx(gl_Color); }",
    ARBSL_STAGE_FRAGMENT},
};

static const GLfloat square[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
static const GLubyte green_texel[4] = {0, 255, 0, 255};

static void draw_from_array(void)
{
   layer.glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 2, 0, 2, 3});
}

static void draw_from_list(void)
{
   layer.glNewList(1, GL_COMPILE);
   layer.glRectf(-1, -1, 1, 1);
   layer.glEndList();
   layer.glCallList(1);
}

/* The state that the draw must find, and leave. */
static void set_up(void)
{
   layer.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, green_texel);
   layer.glColor4ubv(green_texel);
   layer.glVertexPointer(2, GL_FLOAT, 0, square);
   layer.glEnableClientState(GL_VERTEX_ARRAY);
}

static enum color color_of(void (*draw)(void))
{
   layer.glClear(GL_COLOR_BUFFER_BIT);
   draw();
   GLubyte pixel[4];
   layer.glReadPixels(3, 9, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
   return pixel[0] | pixel[1] << 8 | pixel[2] << 16;
}

static bool link_anew(GLuint program, const char *vertex, const char *fragment)
{
   GLuint shaders[ARBSL_STAGE_COUNT];
   GLint count, linked;
   layer.glGetAttachedShaders(program, COUNT_OF(shaders), &count, shaders);
   while (count--)
      layer.glDetachShader(program, shaders[count]);
   attach_sources(program, vertex, fragment);
   /* A program that lost a shader might link, and be neither the old one nor the new. */
   if (current_context->error)
      return false;
   layer.glLinkProgram(program);
   layer.glGetProgramiv(program, GL_LINK_STATUS, &linked);
   return linked;
}

/* Returns what is wrong, or NULL. */
static const char *attempt(const struct scene *scene, void (*draw)(void), long allocation,
                           long *allocation_count)
{
   GLuint program = layer.glCreateProgram();
   link_anew(program, red_vertex, red_fragment);
   layer.glUseProgram(program);
   set_up();

   allocations = 0;
   failing_allocation = allocation;
   enum color wanted = link_anew(program, scene->vertex, scene->fragment) ? GREEN : RED;
   enum color drawn = color_of(draw);
   failing_allocation = 0;
   *allocation_count = allocations;

   GLenum error = layer.glGetError();
   if (error != GL_NO_ERROR && (error != GL_OUT_OF_MEMORY || !allocation))
      return "a wrong GL error";
   if (drawn != GREEN && error == GL_NO_ERROR)
      return "a wrong picture and no error";
   if (color_of(draw) != wanted || layer.glGetError())
      return "a program that cannot be used afterwards";
   if (!allocation && scene->cpu_stage != ARBSL_STAGE_COUNT &&
       !current_context->statistics.on_cpu[scene->cpu_stage])
      return "a draw that is not on the CPU";
   return NULL;
}

/* Returns how many allocations there were. */
static long run_failing_at(const struct scene *scene, void (*draw)(void), long allocation)
{
   long count, blocks = live_blocks;
   struct linked_context context = linked_context_create(NULL, 0);
   const char *fault = attempt(scene, draw, allocation, &count);
   linked_context_destroy(&context);
   if (!fault && allocation && live_blocks != blocks)
      fault = "a leak";
   if (fault)
      fail(__LINE__, "%s: the failure of allocation %ld gives %s", scene->name, allocation, fault);
   return count;
}

static void each_allocation_may_fail(void)
{
   counts_arena_allocations = false;
   for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
      void (*const draws[])(void) = {draw_from_array, draw_from_list};
      for (size_t i = 0; i < COUNT_OF(draws); i++) {
         long count = run_failing_at(scene, draws[i], 0);
         for (long allocation = 1; allocation <= count; allocation++)
            run_failing_at(scene, draws[i], allocation);
         printf("%s: failed each of %ld allocations\n", scene->name, count);
      }
   }
}

const struct test tests[] = {
   TEST(each_allocation_may_fail),
   {0},
};
