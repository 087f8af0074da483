/* The context, the framebuffer, and the state and textures that programs read. */
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <err.h>

#include "driver.h"
#include "random.h"
#include "textures.h"
#include "util/macros.h"

enum { MAX_DEVICES = 16 };

static bool open_device(EGLDeviceEXT device, const char *vendor)
{
   EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
      return false;
   static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                   EGL_OPENGL_BIT, EGL_NONE};
   EGLConfig config;
   EGLint count = 0;
   eglChooseConfig(display, wanted, &config, 1, &count);
   EGLContext context = count ? eglCreateContext(display, config, EGL_NO_CONTEXT, NULL) : NULL;
   return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
          strstr((const char *)glGetString(GL_VENDOR), vendor);
}

static void attach(GLenum attachment, GLenum format)
{
   GLuint buffer;
   glGenRenderbuffers(1, &buffer);
   glBindRenderbuffer(GL_RENDERBUFFER, buffer);
   glRenderbufferStorage(GL_RENDERBUFFER, format, DRIVER_WINDOW, DRIVER_WINDOW);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* Nothing is clamped, and the stencil buffer shows which fragments were not killed. */
static void make_framebuffer(void)
{
   GLuint framebuffer;
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   GLenum colors[DRAW_BUFFER_COUNT];
   for (int i = 0; i < DRAW_BUFFER_COUNT; i++)
      attach(colors[i] = GL_COLOR_ATTACHMENT0 + i, GL_RGBA32F);
   attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8);
   glDrawBuffers(DRAW_BUFFER_COUNT, colors);
   glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
   glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
   glDepthFunc(GL_ALWAYS);
   glStencilFunc(GL_ALWAYS, 1, 1);
   glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
   static const GLenum switches[] = {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                                     GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};
   for (size_t i = 0; i < COUNT_OF(switches); i++)
      glEnable(switches[i]);
}

static struct value random_vector(uint32_t *seed, float low)
{
   struct value value = {0};
   for (int i = 0; i < 4; i++)
      value.at[i] = random_float(seed, low, 1);
   return value;
}

static void set_matrix(GLenum mode, uint32_t *seed)
{
   float matrix[16];
   for (int i = 0; i < 16; i++)
      matrix[i] = (i % 5 == 0) + random_float(seed, -0.2f, 0.2f);
   glMatrixMode(mode);
   glLoadMatrixf(matrix);
}

/* The state that shaders mostly read. The rest keeps its initial values. */
static void randomise_state(void)
{
   static const GLenum colors[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR};
   uint32_t seed = 1;
   set_matrix(GL_MODELVIEW, &seed);
   set_matrix(GL_PROJECTION, &seed);
   for (int n = 0; n < 8; n++) {
      glActiveTexture(GL_TEXTURE0 + n);
      set_matrix(GL_TEXTURE, &seed);
      glLightfv(GL_LIGHT0 + n, GL_POSITION, random_vector(&seed, 0.1f).at);
      for (size_t i = 0; i < COUNT_OF(colors); i++)
         glLightfv(GL_LIGHT0 + n, colors[i], random_vector(&seed, 0.1f).at);
   }
   for (size_t i = 0; i < 2 * COUNT_OF(colors); i++)
      glMaterialfv(i % 2 ? GL_BACK : GL_FRONT, colors[i / 2], random_vector(&seed, 0.1f).at);
   for (int n = 0; n < CLIP_DISTANCES; n++) {
      struct value plane = random_vector(&seed, -0.5f);
      glClipPlane(GL_CLIP_PLANE0 + n,
                  (double[]){plane.at[0], plane.at[1], plane.at[2], plane.at[3]});
   }
}

const char *real_driver_open(const char *vendor)
{
   EGLDeviceEXT devices[MAX_DEVICES];
   EGLint count = 0;
   if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
      eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
   for (int i = 0; i < count; i++) {
      if (!open_device(devices[i], vendor))
         continue;
      make_framebuffer();
      randomise_state();
      if (glGetError() || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
         errx(2, "%s cannot draw to %d float buffers", glGetString(GL_RENDERER), DRAW_BUFFER_COUNT);
      return (const char *)glGetString(GL_RENDERER);
   }
   errx(2, "none of the %d EGL devices has an OpenGL driver from %s", count, vendor);
}

static void upload(GLenum target, int level, bool is_depth, struct arbsl_texture_image image)
{
   GLint internal = is_depth ? GL_DEPTH_COMPONENT32F : GL_RGBA32F;
   GLenum format = is_depth ? GL_DEPTH_COMPONENT : GL_RGBA;
   if (target == GL_TEXTURE_1D)
      glTexImage1D(target, level, internal, image.width, 0, format, GL_FLOAT, image.texels);
   else if (target == GL_TEXTURE_3D)
      glTexImage3D(target, level, internal, image.width, image.height, image.depth, 0, format,
                   GL_FLOAT, image.texels);
   else
      glTexImage2D(target, level, internal, image.width, image.height, 0, format, GL_FLOAT,
                   image.texels);
}

static void fill_texture(GLenum target, struct sampler_name name)
{
   bool is_cube = target == GL_TEXTURE_CUBE_MAP;
   for (int face = 0; face < (is_cube ? 6 : 1); face++) {
      struct arbsl_texture_image image;
      for (int level = 0; (image = arbsl_texture_get_image(test_texture(name), face, level)).texels;
           level++)
         upload(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : target, level,
                name.shadow, image);
   }
   struct arbsl_sampler sampler = test_sampler(name);
   GLint wrap = sampler.wrap[0] == ARBSL_WRAP_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
   glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
   glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
   glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
   GLint filter = sampler.mag_filter == ARBSL_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                   sampler.mipmap ? GL_LINEAR_MIPMAP_LINEAR : filter);
   glTexParameteri(target, GL_TEXTURE_COMPARE_MODE,
                   name.shadow ? GL_COMPARE_R_TO_TEXTURE : GL_NONE);
}

void real_driver_bind_texture(struct sampler_name name)
{
   static const GLenum targets[] = {
      [ARBSL_TEXTURE_1D] = GL_TEXTURE_1D,
      [ARBSL_TEXTURE_2D] = GL_TEXTURE_2D,
      [ARBSL_TEXTURE_3D] = GL_TEXTURE_3D,
      [ARBSL_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
      [ARBSL_TEXTURE_RECTANGLE] = GL_TEXTURE_RECTANGLE,
   };
   GLuint texture = 1 + (name.unit * COUNT_OF(targets) + name.target) * 2 + name.shadow;
   bool is_new = !glIsTexture(texture);
   glActiveTexture(GL_TEXTURE0 + name.unit);
   glBindTexture(targets[name.target], texture);
   if (is_new)
      fill_texture(targets[name.target], name);
}
