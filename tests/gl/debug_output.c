/* KHR_debug. */
#include <stdio.h>
#include <string.h>

#include "fixture.h"

static struct heard {
   unsigned count;
   GLenum source, type;
   char text[256];
} heard;

static void GLAPIENTRY hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const GLchar *text, const void *user)
{
   (void)id, (void)severity;
   CHECK(user == &heard && (size_t)length == strlen(text));
   heard = (struct heard){.count = heard.count + 1, .source = source, .type = type};
   snprintf(heard.text, sizeof heard.text, "%s", text);
}

static void listen(void)
{
   heard = (struct heard){0};
   glDebugMessageCallback(hear, &heard);
   glEnable(GL_DEBUG_OUTPUT);
}

static void insert(GLuint id, GLenum severity, const char *text)
{
   glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, id, severity, -1, text);
}

static void on_only_in_a_debug_context(void)
{
   CHECK(!glIsEnabled(GL_DEBUG_OUTPUT));
   insert(1, GL_DEBUG_SEVERITY_HIGH, "unheard");
   CHECK_EQUAL(integer(GL_DEBUG_LOGGED_MESSAGES), 0);
   struct surface *other = create_surface((struct context_request){2, 1, .debug = true});
   make_current(other);
   CHECK(glIsEnabled(GL_DEBUG_OUTPUT));
   make_current(test_surface);
   destroy_surface(other);
}

static void errors_of_both_sides(void)
{
   listen();
   glLineWidth(-1);
   CHECK(!strcmp(heard.text, "GL_INVALID_VALUE in glLineWidth"));
   glUseProgram(99);
   CHECK(!strcmp(heard.text, "GL_INVALID_VALUE in glUseProgram"));
   CHECK(heard.source == GL_DEBUG_SOURCE_API && heard.type == GL_DEBUG_TYPE_ERROR);
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK_EQUAL(heard.count, 2);
}

static void compile_errors(void)
{
   listen();
   GLuint shader = glCreateShader(GL_VERTEX_SHADER);
   glShaderSource(shader, 1, &(const char *){"void main() {\n gl_Position = missing; }"}, NULL);
   glCompileShader(shader);
   CHECK(heard.source == GL_DEBUG_SOURCE_SHADER_COMPILER && heard.type == GL_DEBUG_TYPE_ERROR);
   CHECK(strstr(heard.text, "0:2:") && strstr(heard.text, "missing"));
   CHECK_EQUAL(heard.count, 1);
}

static void fallbacks(void)
{
   listen();
   use_program(PLAIN_VERTEX, "void main() { gl_FragColor = dFdx(gl_FragCoord); }");
   draw_square();
   draw_square();
   CHECK(heard.type == GL_DEBUG_TYPE_PERFORMANCE && strstr(heard.text, "derivative"));
   CHECK_EQUAL(heard.count, 1);
}

static void log_without_a_callback(void)
{
   glEnable(GL_DEBUG_OUTPUT);
   insert(1, GL_DEBUG_SEVERITY_HIGH, "one");
   insert(2, GL_DEBUG_SEVERITY_LOW, "off at first");
   insert(3, GL_DEBUG_SEVERITY_MEDIUM, "three");
   CHECK_EQUAL(integer(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH), sizeof "one");
   GLuint ids[2];
   char text[8];
   CHECK_EQUAL(glGetDebugMessageLog(2, sizeof text, NULL, NULL, ids, NULL, NULL, text), 1);
   CHECK(*ids == 1 && !strcmp(text, "one"));
   CHECK_EQUAL(glGetDebugMessageLog(2, sizeof text, NULL, NULL, ids, NULL, NULL, text), 1);
   CHECK(*ids == 3 && !strcmp(text, "three"));
   insert(4, GL_DEBUG_SEVERITY_HIGH, "left in the log");
}

static void groups_inherit_and_restore_rules(void)
{
   listen();
   glDebugMessageControl(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, GL_DONT_CARE, 1,
                         &(GLuint){5}, GL_FALSE);
   glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 1, 5, "inner group");
   CHECK(heard.type == GL_DEBUG_TYPE_PUSH_GROUP && !strcmp(heard.text, "inner"));
   insert(5, GL_DEBUG_SEVERITY_HIGH, "muted by its ID");
   glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
   insert(6, GL_DEBUG_SEVERITY_HIGH, "muted with all others");
   CHECK_EQUAL(heard.count, 1);
   glPopDebugGroup();
   CHECK_EQUAL(heard.type, GL_DEBUG_TYPE_POP_GROUP);
   insert(6, GL_DEBUG_SEVERITY_HIGH, "heard again");
   CHECK_EQUAL(heard.count, 3);
   glPopDebugGroup();
   CHECK_ERROR(GL_STACK_UNDERFLOW);
}

static void labels(void)
{
   const GLuint texture = 5;
   char text[4];
   GLsizei length;
   glObjectLabel(GL_TEXTURE, texture, -1, "bricks");
   CHECK_ERROR(GL_INVALID_VALUE);
   glBindTexture(GL_TEXTURE_2D, texture);
   glObjectLabel(GL_TEXTURE, texture, -1, "bricks");
   glGetObjectLabel(GL_TEXTURE, texture, sizeof text, &length, text);
   CHECK(length == 3 && !strcmp(text, "bri"));
   glDeleteTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glGetObjectLabel(GL_TEXTURE, texture, 0, &length, NULL);
   CHECK_EQUAL(length, 0);
}

const struct test tests[] = {
   TEST(on_only_in_a_debug_context),
   TEST(errors_of_both_sides),
   ES_TEST(errors_of_both_sides),
   TEST(compile_errors),
   TEST(fallbacks),
   TEST(log_without_a_callback),
   TEST(groups_inherit_and_restore_rules),
   ES_TEST(groups_inherit_and_restore_rules),
   TEST(labels),
   {0},
};
