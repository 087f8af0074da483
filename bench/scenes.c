/*
 * scenes SIZE FRAMES FOLDER mesh|particles|sprites...: an ordinary OpenGL 2.1 program whose frames
 * have many small primitives. Its output is that of `client`.
 */
#include <epoxy/gl.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frames.h"
#include "util/macros.h"
#include "values.h"
#include "window.h"

enum { AROUND = 250, ACROSS = 100, MESH_INDICES = 6 * AROUND * ACROSS }; /* 50,000 triangles */
enum { PARTICLES = 10000, PARTICLES_ACROSS = 32 };

struct vertex {
   GLfloat place[3], normal[3], at[2];
};

static void use_vertices(const struct vertex *vertices, size_t size)
{
   GLuint buffer;
   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STATIC_DRAW);
   glVertexPointer(3, GL_FLOAT, sizeof *vertices, (void *)offsetof(struct vertex, place));
   glNormalPointer(GL_FLOAT, sizeof *vertices, (void *)offsetof(struct vertex, normal));
   glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, (void *)offsetof(struct vertex, at));
   glEnableClientState(GL_VERTEX_ARRAY);
   glEnableClientState(GL_NORMAL_ARRAY);
   glEnableClientState(GL_TEXTURE_COORD_ARRAY);
}

static void add_depth_buffer(int size)
{
   GLuint buffer;
   glGenRenderbuffersEXT(1, &buffer);
   glBindRenderbufferEXT(GL_RENDERBUFFER, buffer);
   glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size, size);
   glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffer);
}

static void use_texture(void)
{
   static GLubyte texels[TEXELS * TEXELS * 4];
   make_texels(0, texels, sizeof texels);
   glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TEXELS, TEXELS, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

/* ---- A lit and textured ring ---- */

static void set_up_mesh(int size)
{
   (void)size;
   static struct vertex vertices[AROUND + 1][ACROSS + 1];
   static GLushort indices[MESH_INDICES];
   GLushort *index = indices;
   for (int i = 0; i <= AROUND; i++) {
      for (int k = 0; k <= ACROSS; k++) {
         float u = (float)i / AROUND, v = (float)k / ACROSS, a = 2 * M_PI * u, b = 2 * M_PI * v;
         float radius = 1 + 0.5f * cosf(b);
         vertices[i][k] = (struct vertex){{radius * cosf(a), radius * sinf(a), 0.5f * sinf(b)},
                                          {cosf(b) * cosf(a), cosf(b) * sinf(a), sinf(b)},
                                          {24 * u, 8 * v}};
         for (int corner = 0; corner < 6 && i < AROUND && k < ACROSS; corner++)
            *index++ = (i + (0x16 >> corner & 1)) * (ACROSS + 1) + k + (0x34 >> corner & 1);
      }
   }
   use_vertices(*vertices, sizeof vertices);
   GLuint buffer;
   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
   glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
   glMatrixMode(GL_PROJECTION);
   glFrustum(-0.4, 0.4, -0.4, 0.4, 1, 10);
   glMatrixMode(GL_MODELVIEW);
   glTranslatef(0, 0.15f, -4.1f);
   glRotatef(-35, 1, 0.2f, 0);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_CULL_FACE);
}

static void draw_mesh(void)
{
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glDrawElements(GL_TRIANGLES, MESH_INDICES, GL_UNSIGNED_SHORT, NULL);
}

/* ---- A cloud of blended particles, which is thickest in the middle ---- */

/* Its normal is a colour. */
static struct vertex particle(int index)
{
   static unsigned state;
   float numbers[7];
   state = index ? state : 1;
   for (size_t i = 0; i < COUNT_OF(numbers); i++)
      numbers[i] = (float)((state = state * 1664525 + 1013904223) >> 8) * 0x1p-24f;
   return (struct vertex){
      .place = {0.95f * (numbers[0] - numbers[1]), 0.95f * (numbers[2] - numbers[3]), 0},
      .normal = {numbers[4], numbers[5], numbers[6]},
   };
}

static void blend_particles(const struct vertex *vertices, size_t size)
{
   use_vertices(vertices, size);
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void set_up_particles(int size)
{
   (void)size;
   static struct vertex vertices[PARTICLES][6];
   for (int i = 0; i < PARTICLES; i++) {
      struct vertex centre = particle(i);
      for (int corner = 0; corner < 6; corner++) {
         struct vertex *vertex = &vertices[i][corner];
         *vertex = centre;
         for (int axis = 0; axis < 2; axis++) {
            vertex->at[axis] = (float)((axis ? 0x34 : 0x16) >> corner & 1);
            vertex->place[axis] += (2 * vertex->at[axis] - 1) / PARTICLES_ACROSS;
         }
      }
   }
   blend_particles(*vertices, sizeof vertices);
}

static void draw_particles(void)
{
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawArrays(GL_TRIANGLES, 0, 6 * PARTICLES);
}

static void set_up_sprites(int size)
{
   static struct vertex vertices[PARTICLES];
   for (int i = 0; i < PARTICLES; i++)
      vertices[i] = particle(i);
   blend_particles(vertices, sizeof vertices);
   glEnable(GL_POINT_SPRITE);
   glPointSize((float)size / PARTICLES_ACROSS);
}

static void draw_sprites(void)
{
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawArrays(GL_POINTS, 0, PARTICLES);
}

/* ---- Any scene ---- */

#define PARTICLE_VERTEX                                                           \
   "varying vec3 tint; varying vec2 at; void main() {"                            \
   "   gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; tint = gl_Normal;" \
   "   at = gl_MultiTexCoord0.xy; }"
#define PARTICLE_FRAGMENT(at)                                                                 \
   "#version 120\nuniform sampler2D image; varying vec3 tint; varying vec2 at; void main() {" \
   "   float fade = 1.0 - smoothstep(0.2, 0.5, distance(" at ", vec2(0.5)));"                 \
   "   gl_FragColor = texture2D(image, " at ") * vec4(tint, 0.5 * fade); }"

static const struct scene {
   const char *name, *sources[2];
   void (*set_up)(int size);
   void (*draw)(void);
} scenes[] = {
   {"mesh",
    {"varying vec3 normal, eye; varying vec2 at; void main() {"
     "   gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; at = gl_MultiTexCoord0.xy;"
     "   normal = gl_NormalMatrix * gl_Normal; eye = vec3(gl_ModelViewMatrix * gl_Vertex); }",
     "uniform sampler2D image; varying vec3 normal, eye; varying vec2 at; void main() {"
     "   vec3 n = normalize(normal), light = normalize(vec3(2, 3, 0) - eye);"
     "   float shine = pow(max(dot(n, normalize(light - normalize(eye))), 0.0), 24.0);"
     "   gl_FragColor = texture2D(image, at) * (0.2 + max(dot(n, light), 0.0)) + shine; }"},
    set_up_mesh,
    draw_mesh},
   {"particles", {PARTICLE_VERTEX, PARTICLE_FRAGMENT("at")}, set_up_particles, draw_particles},
   {"sprites", {PARTICLE_VERTEX, PARTICLE_FRAGMENT("gl_PointCoord")}, set_up_sprites, draw_sprites},
};

static void measure(const struct settings *settings, const struct scene *scene)
{
   double start = seconds_now();
   use_program(scene->sources[0], scene->sources[1]);
   double build = seconds_now() - start;
   glPushAttrib(GL_ENABLE_BIT);
   for (GLenum matrix = GL_PROJECTION; matrix >= GL_MODELVIEW; matrix--) {
      glMatrixMode(matrix);
      glLoadIdentity();
   }
   scene->set_up(settings->size);
   struct frame_times times = draw_frames(settings, scene->draw, scene->name);
   glPopAttrib();
   if (glGetError())
      errx(EXIT_FAILURE, "drawing %s failed", scene->name);
   printf("%.9f %.9f %.9f %s\n", build, times.first, times.fastest, scene->name);
}

int main(int argc, char **argv)
{
   struct settings settings =
      read_settings(argc, argv, "scenes SIZE FRAMES FOLDER mesh|particles|sprites...");
   open_context(settings.size);
   add_depth_buffer(settings.size);
   use_texture();
   for (int i = 4; i < argc; i++) {
      const struct scene *scene = scenes;
      while (strcmp(scene->name, argv[i]) != 0)
         if (++scene == scenes + COUNT_OF(scenes))
            errx(EXIT_FAILURE, "there is no scene %s", argv[i]);
      measure(&settings, scene);
   }
   close_context();
   return EXIT_SUCCESS;
}
