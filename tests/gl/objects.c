/* Shader and program objects: errors, queries, linking and deletion. */
#include <pthread.h>
#include <string.h>

#include "fixture.h"

#define COLOR_FRAGMENT(color) "void main() { gl_FragColor = vec4(" color ", 1.0); }"

enum { UNUSED_NAME = 12345, UNTOUCHED = -7 };

static GLint parameter(GLuint object, GLenum name)
{
   GLint value = UNTOUCHED;
   (glIsShader(object) ? glGetShaderiv : glGetProgramiv)(object, name, &value);
   return value;
}

static GLint arb_parameter(GLhandleARB object, GLenum name)
{
   GLint value = UNTOUCHED;
   GLfloat as_float = UNTOUCHED;
   glGetObjectParameterivARB(object, name, &value);
   glGetObjectParameterfvARB(object, name, &as_float);
   CHECK_EQUAL(as_float, value);
   return value;
}

static void compile(GLuint shader, const char *source)
{
   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
}

static GLuint first_shader(GLuint program)
{
   GLuint shader = 0;
   glGetAttachedShaders(program, 1, NULL, &shader);
   return shader;
}

static void wrong_names(void)
{
   GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
   const struct {
      void(GLAPIENTRY *call)(GLuint);
      GLuint other_kind;
   } cases[] = {
      {glCompileShader, program}, {glDeleteShader, program},   {glLinkProgram, shader},
      {glUseProgram, shader},     {glValidateProgram, shader}, {glDeleteProgram, shader},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      cases[i].call(UNUSED_NAME);
      CHECK_ERROR(GL_INVALID_VALUE);
      cases[i].call(cases[i].other_kind);
      CHECK_ERROR(GL_INVALID_OPERATION);
   }
   CHECK(glIsShader(shader) && !glIsShader(program) && !glIsShader(0));
   CHECK(glIsProgram(program) && !glIsProgram(shader) && !glIsProgram(UNUSED_NAME));
   glDeleteShader(0);
   glDeleteProgram(0);
   glDeleteObjectARB(0);
   CHECK_ERROR(GL_NO_ERROR);
   glLinkProgram(0);
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK_EQUAL(glCreateShader(GL_GEOMETRY_SHADER), 0);
   CHECK_ERROR(GL_INVALID_ENUM);
}

static void many_names(void)
{
   GLuint names[300];
   for (size_t i = 0; i < COUNT_OF(names); i++)
      names[i] = glCreateProgram();
   for (size_t i = 0; i < COUNT_OF(names); i += 2) {
      glDeleteProgram(names[i]);
      GLuint shader = glCreateShader(GL_VERTEX_SHADER);
      CHECK(shader != names[i]);
      names[i] = shader;
   }
   for (size_t i = 0; i < COUNT_OF(names); i++)
      CHECK(i % 2 ? glIsProgram(names[i]) : glIsShader(names[i]));
}

static void source_text(void)
{
   GLuint shader = glCreateShader(GL_VERTEX_SHADER);
   CHECK_EQUAL(parameter(shader, GL_SHADER_SOURCE_LENGTH), 0);
   glCompileShader(shader);
   CHECK_EQUAL(parameter(shader, GL_COMPILE_STATUS), GL_FALSE);

   const char *strings[] = {"void ma---", "in() { gl_Position", " = gl_Vertex; }", NULL};
   glShaderSource(shader, 3, strings, (GLint[]){7, -1, sizeof " = gl_Vertex; }"});
   glShaderSource(shader, 4, strings, NULL);
   CHECK_ERROR(GL_INVALID_VALUE);
   glCompileShader(shader);
   CHECK_EQUAL(parameter(shader, GL_COMPILE_STATUS), GL_TRUE);
   CHECK_EQUAL(parameter(shader, GL_INFO_LOG_LENGTH), 0);
   CHECK_EQUAL(parameter(shader, GL_SHADER_SOURCE_LENGTH), sizeof PLAIN_VERTEX);

   char text[100];
   GLsizei length;
   glGetShaderSource(shader, sizeof text, &length, text);
   CHECK(!strcmp(text, PLAIN_VERTEX) && length == strlen(PLAIN_VERTEX));
   glGetShaderSource(shader, 5, &length, text);
   CHECK(!strcmp(text, "void") && length == 4);
   glGetShaderSource(shader, 0, &length, text);
   CHECK(!strcmp(text, "void") && length == 0);
   glGetShaderSource(shader, -1, &length, text);
   CHECK_ERROR(GL_INVALID_VALUE);
}

static void logs(void)
{
   GLuint program = assemble_program(PLAIN_VERTEX, NULL), shader = first_shader(program);
   /* The compiler knows this language, but the layer does not take it. */
   compile(shader, "#version 300 es\nvoid main() {}");
   CHECK_EQUAL(parameter(shader, GL_COMPILE_STATUS), GL_FALSE);

   compile(shader, "void main()\n{ gl_Position = missing; }");
   CHECK_EQUAL(parameter(shader, GL_COMPILE_STATUS), GL_FALSE);
   char log[500];
   GLsizei length;
   glGetShaderInfoLog(shader, sizeof log, &length, log);
   CHECK(strstr(log, "0:2:17: error") && strstr(log, "missing"));
   CHECK_EQUAL(parameter(shader, GL_INFO_LOG_LENGTH), length + 1);

   glLinkProgram(program);
   CHECK_EQUAL(parameter(program, GL_LINK_STATUS), GL_FALSE);
   glGetInfoLogARB(program, sizeof log, NULL, log);
   CHECK(strstr(log, "has not been compiled"));

   compile(shader, PLAIN_VERTEX);
   link_and_use(program);
   CHECK_EQUAL(parameter(shader, GL_INFO_LOG_LENGTH), 0);
   CHECK_EQUAL(parameter(program, GL_INFO_LOG_LENGTH), 0);
}

static void attaching(void)
{
   GLuint program = glCreateProgram(), shaders[3], listed[3] = {0};
   for (size_t i = 0; i < COUNT_OF(shaders); i++)
      glAttachShader(program, shaders[i] = glCreateShader(GL_FRAGMENT_SHADER));
   glAttachShader(program, shaders[1]);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glAttachShader(program, program);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDetachShader(program, shaders[1]);
   CHECK_ERROR(GL_NO_ERROR);
   glDetachShader(program, shaders[1]);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDetachShader(program, UNUSED_NAME);
   CHECK_ERROR(GL_INVALID_VALUE);

   CHECK_EQUAL(parameter(program, GL_ATTACHED_SHADERS), 2);
   GLsizei count;
   glGetAttachedShaders(program, 1, &count, listed);
   CHECK(count == 1 && listed[0] == shaders[0] && listed[1] == 0);
   glGetAttachedObjectsARB(program, 3, &count, listed);
   CHECK(count == 2 && listed[1] == shaders[2] && listed[2] == 0);
}

static void extension_shares_the_names(void)
{
   GLuint program = use_program(NULL, UNIFORM_FRAGMENT), shader = first_shader(program);
   CHECK_EQUAL(glGetHandleARB(GL_PROGRAM_OBJECT_ARB), program);
   CHECK_EQUAL(arb_parameter(program, GL_OBJECT_TYPE_ARB), GL_PROGRAM_OBJECT_ARB);
   CHECK_EQUAL(arb_parameter(shader, GL_OBJECT_TYPE_ARB), GL_SHADER_OBJECT_ARB);
   CHECK_EQUAL(arb_parameter(shader, GL_OBJECT_SUBTYPE_ARB), GL_FRAGMENT_SHADER_ARB);
   CHECK_EQUAL(arb_parameter(program, GL_OBJECT_ACTIVE_UNIFORMS_ARB), 1);
   glUniform4fARB(glGetUniformLocationARB(program, "color"), 0, 1, 1, 1);
   draw_square();
   CHECK_COLOR(0, 1, 1);

   /* The two differ in the error for a parameter of the other kind of object. */
   CHECK_EQUAL(arb_parameter(shader, GL_OBJECT_LINK_STATUS_ARB), UNTOUCHED);
   CHECK_ERROR(GL_INVALID_OPERATION);
   CHECK_EQUAL(parameter(shader, GL_LINK_STATUS), UNTOUCHED);
   CHECK_ERROR(GL_INVALID_ENUM);
   CHECK_EQUAL(arb_parameter(program, GL_TEXTURE_2D), UNTOUCHED);
   CHECK_ERROR(GL_INVALID_ENUM);

   glUseProgramObjectARB(0);
   glDeleteObjectARB(program);
   CHECK(!glIsProgram(program));
}

static void attributes(void)
{
   GLuint program = assemble_program("attribute mat2 turn; attribute vec4 never_read; void main() {"
                                     "   gl_Position = vec4(turn * gl_Vertex.xy, 0.0, 1.0); }",
                                     NULL);
   CHECK_EQUAL(glGetAttribLocation(program, "turn"), -1);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glBindAttribLocation(program, 1, "gl_Normal");
   CHECK_ERROR(GL_INVALID_OPERATION);
   glBindAttribLocation(program, integer(GL_MAX_VERTEX_ATTRIBS), "turn");
   CHECK_ERROR(GL_INVALID_VALUE);

   glBindAttribLocation(program, 3, "turn");
   glBindAttribLocation(program, 5, "turn");
   link_and_use(program);
   glBindAttribLocation(program, integer(GL_MAX_VERTEX_ATTRIBS) - 1, "turn");
   CHECK_EQUAL(glGetAttribLocation(program, "turn"), 5);
   CHECK_EQUAL(glGetAttribLocation(program, "never_read"), -1);
   CHECK_EQUAL(glGetAttribLocation(program, "gl_Vertex"), -1);
   CHECK_EQUAL(parameter(program, GL_ACTIVE_ATTRIBUTES), 2);
   CHECK_EQUAL(parameter(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), sizeof "gl_Vertex");
   char name[20];
   GLint size;
   GLenum type;
   for (GLuint i = 0; i < 2; i++) {
      glGetActiveAttrib(program, i, sizeof name, NULL, &size, &type, name);
      CHECK(size == 1 && !strcmp(name, type == GL_FLOAT_MAT2 ? "turn" : "gl_Vertex"));
   }
   glGetActiveAttrib(program, 2, sizeof name, NULL, &size, &type, name);
   CHECK_ERROR(GL_INVALID_VALUE);

   glLinkProgram(program); /* the second column has no room */
   CHECK_EQUAL(parameter(program, GL_LINK_STATUS), GL_FALSE);
}

static void changes_wait_for_a_link(void)
{
   GLuint program = use_program(NULL, COLOR_FRAGMENT("1.0, 0.0, 0.0"));
   compile(first_shader(program), COLOR_FRAGMENT("0.0, 1.0, 0.0"));
   glShaderSource(first_shader(program), 1, &(const char *){"never compiled"}, NULL);
   draw_square();
   CHECK_COLOR(1, 0, 0);
   glLinkProgram(program);
   draw_square();
   CHECK_COLOR(0, 1, 0);
}

static void failed_link_keeps_the_executable(void)
{
   GLuint program = use_program(NULL, COLOR_FRAGMENT("1.0, 0.0, 0.0"));
   compile(first_shader(program), UNIFORM_FRAGMENT);
   glLinkProgram(program);
   GLint color = uniform("color");
   compile(first_shader(program), "void not_main() {}");
   glLinkProgram(program);
   CHECK_EQUAL(parameter(program, GL_LINK_STATUS), GL_FALSE);
   CHECK_EQUAL(parameter(program, GL_ACTIVE_UNIFORMS), 0);

   glUseProgram(program);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glUniform4f(color, 0, 0, 1, 1);
   draw_square();
   CHECK_COLOR(0, 0, 1);
}

static void deletion_waits_for_the_last_use(void)
{
   GLuint program = use_program(NULL, COLOR_FRAGMENT("0.0, 1.0, 0.0"));
   GLuint shader = first_shader(program), second = glCreateProgram();
   glAttachShader(second, shader);
   glDeleteProgram(program);
   glDeleteProgram(program);
   glUseProgram(program);
   CHECK_EQUAL(parameter(program, GL_DELETE_STATUS), GL_TRUE);
   CHECK_EQUAL(parameter(shader, GL_DELETE_STATUS), GL_TRUE);
   draw_square();
   CHECK_COLOR(0, 1, 0);

   glUseProgram(0);
   CHECK(!glIsProgram(program) && glIsShader(shader));
   glDetachShader(second, shader);
   CHECK(!glIsShader(shader));
}

static struct surface *create_shared(void)
{
   return create_surface((struct context_request){2, 1, .shared = test_surface});
}

static void use_in_another_context(void)
{
   GLuint program = use_program(NULL, COLOR_FRAGMENT("1.0, 0.0, 0.0"));
   struct surface *other = create_shared();
   make_current(other);
   glUseProgram(program);
   draw_square();

   make_current(test_surface);
   glUseProgram(0);
   compile(first_shader(program), COLOR_FRAGMENT("0.0, 1.0, 0.0"));
   glLinkProgram(program);
   glDeleteProgram(program);

   make_current(other);
   draw_square();
   CHECK_COLOR(0, 1, 0);

   make_current(test_surface);
   CHECK(glIsProgram(program));
   destroy_surface(other);
   CHECK(!glIsProgram(program));
}

struct worker {
   pthread_t thread;
   struct surface *surface;
   pthread_barrier_t *started;
   GLuint common;
};

/* Links programs of its own from the shader of the common one, which the main thread deletes. */
static void *work(void *data)
{
   const struct worker *worker = data;
   make_current(worker->surface);
   glUseProgram(worker->common);
   pthread_barrier_wait(worker->started);
   for (unsigned round = 0; round < 200; round++) {
      GLuint own = assemble_program(PLAIN_VERTEX, NULL);
      glAttachShader(own, first_shader(worker->common));
      glLinkProgram(own);
      CHECK_EQUAL(parameter(own, GL_ACTIVE_UNIFORMS), 1);
      glDeleteProgram(own);
   }
   draw_square();
   CHECK_COLOR(1, 1, 0);
   glUseProgram(0);
   CHECK_ERROR(GL_NO_ERROR);
   make_current(NULL);
   return NULL;
}

static void threads(void)
{
   GLuint common = use_program(NULL, UNIFORM_FRAGMENT), shader = first_shader(common);
   glUniform4f(uniform("color"), 1, 1, 0, 1);
   glUseProgram(0);
   struct worker workers[4];
   pthread_barrier_t started;
   pthread_barrier_init(&started, NULL, COUNT_OF(workers) + 1);
   for (size_t i = 0; i < COUNT_OF(workers); i++)
      workers[i] = (struct worker){.surface = create_shared(), &started, common};
   for (size_t i = 0; i < COUNT_OF(workers); i++)
      pthread_create(&workers[i].thread, NULL, work, &workers[i]);
   pthread_barrier_wait(&started);
   glDeleteProgram(common);
   for (size_t i = 0; i < COUNT_OF(workers); i++)
      pthread_join(workers[i].thread, NULL);
   CHECK(!glIsProgram(common) && !glIsShader(shader));
   for (size_t i = 0; i < COUNT_OF(workers); i++)
      destroy_surface(workers[i].surface);
   pthread_barrier_destroy(&started);
}

const struct test tests[] = {
   TEST(wrong_names),
   TEST(many_names),
   TEST(source_text),
   TEST(logs),
   TEST(attaching),
   TEST(extension_shares_the_names),
   TEST(attributes),
   TEST(changes_wait_for_a_link),
   TEST(failed_link_keeps_the_executable),
   TEST(deletion_waits_for_the_last_use),
   TEST(use_in_another_context),
   TEST(threads),
   {0},
};
