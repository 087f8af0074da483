/* What the layer takes from a host without framebuffer objects, and what it does without. */
#include <stdio.h>
#include <stdlib.h>

#include "../driver/counters.h"
#include "targets.h"

#define LEFT BOX(0, 0, SURFACE_SIZE / 2, SURFACE_SIZE)
#define RIGHT BOX(SURFACE_SIZE / 2, 0, SURFACE_SIZE / 2, SURFACE_SIZE)

static void limit(const char *variable, long value)
{
   char text[32];
   snprintf(text, sizeof text, "%ld", value);
   setenv(variable, text, true);
}

static void allow_more_pbuffers(long count)
{
   limit("OLDGL_PBUFFERS", oldgl_count(OLDGL_LIVE_PBUFFERS) + count);
}

/* The left half is near, and the right one far. */
static struct target make_scene(int size, rgba color)
{
   struct target target = make_target(size, size, GL_DEPTH_COMPONENT16);
   glEnable(GL_DEPTH_TEST);
   clear_to(BLACK);
   fill_at_depth(LEFT, color, 0.25f);
   return target;
}

static void check_scene(int line, struct target target, rgba color)
{
   bind_framebuffer(target.framebuffer);
   fill_at_depth(WINDOW, WHITE, 0.5f);
   check_box(line, LEFT, color);
   check_box(line, RIGHT, WHITE);
}

static void no_pbuffer_is_unsupported(void)
{
   make_programs();
   clear_to(GREEN);
   allow_more_pbuffers(0);
   make_framebuffer();
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                             make_renderbuffer(GL_RGBA8, SURFACE_SIZE, SURFACE_SIZE));
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNSUPPORTED);
   clear_to(RED);
   CHECK_ERROR(GL_OUT_OF_MEMORY);
   fill(WINDOW, RED);
   CHECK_ERROR(GL_OUT_OF_MEMORY);
   unsetenv("OLDGL_PBUFFERS");
   CHECK_COMPLETE();
   bind_framebuffer(0);
   CHECK_BOX(WINDOW, GREEN);
}

static void one_pbuffer_serves_all(void)
{
   make_programs();
   allow_more_pbuffers(1);
   struct target first = make_scene(SURFACE_SIZE, RED), second = make_scene(SURFACE_SIZE, GREEN);
   struct target larger = make_scene(300, BLUE);
   check_scene(__LINE__, first, RED);
   check_scene(__LINE__, larger, BLUE);
   check_scene(__LINE__, second, GREEN);
   unsetenv("OLDGL_PBUFFERS");
}

/* The first depth buffer has nowhere to go, so the second cannot take its place. */
static void what_cannot_be_saved_stays(void)
{
   make_programs();
   allow_more_pbuffers(1);
   struct target first = make_scene(64, RED);
   make_framebuffer();
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                             make_renderbuffer(GL_DEPTH_COMPONENT16, 64, 64));
   limit("OLDGL_MEMORY", 1000);
   glClear(GL_DEPTH_BUFFER_BIT);
   CHECK_ERROR(GL_OUT_OF_MEMORY);
   check_scene(__LINE__, first, RED);
   unsetenv("OLDGL_MEMORY");
   unsetenv("OLDGL_PBUFFERS");
}

static void a_failed_image_leaves_the_old(void)
{
   make_programs();
   struct target target = make_target(12, 12, GL_NONE);
   clear_to(YELLOW);
   bind_framebuffer(0);
   limit("OLDGL_MEMORY", 4000);
   glBindTexture(GL_TEXTURE_2D, target.texture);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 100, 100, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
   CHECK_ERROR(GL_OUT_OF_MEMORY);
   unsetenv("OLDGL_MEMORY");
   show(WINDOW, target.texture);
   CHECK_BOX(WINDOW, YELLOW);
}

static void pbuffers_go_with_their_context(void)
{
   long before = oldgl_count(OLDGL_LIVE_PBUFFERS);
   struct surface *other = create_surface((struct context_request){0});
   make_current(other);
   make_programs();
   for (int i = 0; i < 8; i++)
      make_scene(SURFACE_SIZE, RED);
   CHECK(oldgl_count(OLDGL_LIVE_PBUFFERS) <= before + 1 + 4);
   make_current(test_surface);
   destroy_surface(other);
   CHECK_EQUAL(oldgl_count(OLDGL_LIVE_PBUFFERS), before);
}

const struct test tests[] = {
   TEST(no_pbuffer_is_unsupported),      TEST(one_pbuffer_serves_all),
   TEST(what_cannot_be_saved_stays),     TEST(a_failed_image_leaves_the_old),
   TEST(pbuffers_go_with_their_context), {0},
};
