/* Runs the GLSL 4.50 that glslang and spirv-cross make of HLSL, with Direct3D 11's conventions. */
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <stdio.h>

#include "../../support/gl_program.h"
#include "executor.h"

/* The fragment stage's bindings follow the vertex stage's, as toolchains.py shifts them. */
enum { BINDINGS = STAGES * MAX_SLOTS };

static struct targets targets;
static GLuint program, vertex_buffer, buffers[BINDINGS], textures[BINDINGS];
static GLuint surfaces[MAX_TARGETS + 1];

void open_device(void)
{
   require(glfwInit(), "glfwInit");
   glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
   glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_COMPAT_PROFILE);
   GLFWwindow *window = glfwCreateWindow(1, 1, "hlsl", NULL, NULL);
   require(window, "opening an OpenGL 4.5 window");
   glfwMakeContextCurrent(window);

   GLuint framebuffer, vertex_array;
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glGenVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);
   glCreateRenderbuffers(MAX_TARGETS + 1, surfaces);
   glCreateBuffers(BINDINGS, buffers);
   glCreateBuffers(1, &vertex_buffer);
   glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);

   glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
   glFrontFace(GL_CW);
   glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
   glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

static void attach(GLenum attachment, GLuint surface, GLenum format)
{
   glNamedRenderbufferStorage(surface, format, (GLsizei)targets.width, (GLsizei)targets.height);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, surface);
}

void set_targets(const struct targets *wanted)
{
   targets = *wanted;
   GLenum attachments[MAX_TARGETS];
   for (unsigned i = 0; i < MAX_TARGETS; i++)
      attach(attachments[i] = GL_COLOR_ATTACHMENT0 + i, surfaces[i], GL_RGBA8);
   attach(GL_DEPTH_ATTACHMENT, surfaces[MAX_TARGETS], GL_DEPTH_COMPONENT32F);
   glDrawBuffers((GLsizei)targets.count, attachments);
   glViewport(0, 0, (GLsizei)targets.width, (GLsizei)targets.height);
}

bool set_shaders(const char *const code[STAGES], const uint32_t sizes[STAGES])
{
   glDeleteProgram(program);
   program = glCreateProgram();
   for (unsigned stage = 0; stage < STAGES; stage++)
      attach_source(program, stage == 0, code[stage], sizes[stage]);
   bool is_good = link_program(program);
   glUseProgram(is_good ? program : 0);

   /* Direct3D clips by the distances that the shader has. */
   bool clips = is_good && glGetProgramResourceIndex(program, GL_PROGRAM_OUTPUT,
                                                     "gl_ClipDistance") != GL_INVALID_INDEX;
   for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; plane++)
      (clips ? glEnable : glDisable)(plane);
   return is_good;
}

static unsigned binding_of(const struct slot *slot)
{
   return slot->stage * MAX_SLOTS + slot->number;
}

void set_constants(const struct slot *slot, const void *bytes, size_t size)
{
   glBindBufferBase(GL_UNIFORM_BUFFER, binding_of(slot), buffers[binding_of(slot)]);
   glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

static void fill_level(const struct texture *t, GLenum target, GLint index,
                       const struct level *level)
{
   static const struct {
      GLint internal;
      GLenum format, type;
   } formats[] =
      {
         [FORMAT_FLOAT] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
         [FORMAT_INT] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
         [FORMAT_UINT] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
         [FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
      },
     *f;
   f = &formats[t->format];
   GLsizei width = (GLsizei)level->width, height = (GLsizei)level->height,
           depth = (GLsizei)level->depth;
   if (t->shape == SHAPE_1D)
      glTexImage1D(target, index, f->internal, width, 0, f->format, f->type, level->texels);
   else if (t->shape == SHAPE_2D || t->shape == SHAPE_1D_ARRAY)
      glTexImage2D(target, index, f->internal, width, height * depth, 0, f->format, f->type,
                   level->texels);
   else if (t->shape != SHAPE_CUBE)
      glTexImage3D(target, index, f->internal, width, height, depth, 0, f->format, f->type,
                   level->texels);
   else
      for (GLsizei face = 0; face < depth; face++)
         glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, index, f->internal, width, height, 0,
                      f->format, f->type, level->texels + face * level->layer_bytes);
}

void set_texture(const struct texture *t, const struct level *levels)
{
   static const GLenum shapes[] = {GL_TEXTURE_1D,       GL_TEXTURE_2D,       GL_TEXTURE_3D,
                                   GL_TEXTURE_CUBE_MAP, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_2D_ARRAY};
   static const GLint filters[] = {GL_NEAREST,
                                   GL_LINEAR,
                                   GL_NEAREST_MIPMAP_NEAREST,
                                   GL_LINEAR_MIPMAP_NEAREST,
                                   GL_NEAREST_MIPMAP_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR};
   static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT,
                                 GL_CLAMP_TO_BORDER};
   static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
   GLenum target = shapes[t->shape];
   GLuint *texture = &textures[binding_of(&t->slot)];
   glActiveTexture(GL_TEXTURE0 + binding_of(&t->slot));
   glDeleteTextures(1, texture);
   glGenTextures(1, texture);
   glBindTexture(target, *texture);
   for (unsigned i = 0; i < t->levels; i++)
      fill_level(t, target, (GLint)i, &levels[i]);
   glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)t->levels - 1);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filters[t->magnify]);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filters[t->minify]);
   for (unsigned i = 0; i < 3; i++)
      glTexParameteri(target, axes[i], wraps[t->wrap[i]]);
   if (t->format == FORMAT_DEPTH)
      glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
   glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, (GLint)(GL_NEVER + t->comparison));
}

void clear_targets(const struct clear *clear)
{
   glClearColor(clear->color[0], clear->color[1], clear->color[2], clear->color[3]);
   glClearDepth(clear->depth);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* glslang numbers the attributes in the order of their declarations. */
void draw_vertices(const struct draw *draw, const void *vertices, size_t size,
                   const uint32_t *indices)
{
   GLsizei count = (GLsizei)draw->vertex_count, stride = (GLsizei)size / count;
   glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STREAM_DRAW);
   glBindVertexBuffer(0, vertex_buffer, 0, stride);
   glVertexBindingDivisor(0, draw->is_points);
   for (unsigned i = 0; i < MAX_SLOTS; i++) {
      enum format format = draw->attributes[i].format;
      (i < draw->attribute_count ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
      glVertexAttribBinding(i, 0);
      if (format == FORMAT_FLOAT)
         glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, i * VECTOR_BYTES);
      else
         glVertexAttribIFormat(i, 4, format == FORMAT_INT ? GL_INT : GL_UNSIGNED_INT,
                               i * VECTOR_BYTES);
   }
   (draw->tests_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
   if (draw->is_points)
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
   else
      glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT, indices,
                              (GLsizei)draw->instance_count);
}

void read_target(unsigned index, uint8_t *pixels)
{
   glReadBuffer(GL_COLOR_ATTACHMENT0 + index);
   glReadPixels(0, 0, (GLsizei)targets.width, (GLsizei)targets.height, GL_RGBA, GL_UNSIGNED_BYTE,
                pixels);
   require(glGetError() == GL_NO_ERROR, "an OpenGL call");
}
