/* Linking and validating program objects. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/program.h"
#include "compiler/tree/tree.h"
#include "gl/draw/draw.h"
#include "gl/shader/object.h"
#include "util/debug.h"
#include "util/os.h"

enum { MESSAGE_SIZE = 80 };

/* Like the library, the functions that compile and link give NULL only when memory ran out. */

static struct arbsl_program *link_shaders(const struct context *gl,
                                          const struct program_object *program,
                                          struct arbsl_shader *const *shaders, size_t count)
{
   struct arbsl_link_options options = {
      .size = sizeof options,
      .shaders = shaders,
      .shader_count = count,
      .bindings = program->attributes.items,
      .binding_count = program->attributes.count,
      .output_bindings = program->outputs.items,
      .output_binding_count = program->outputs.count,
      .limits = &gl->language.limits,
      .trace = debug_trace(),
      .lenient = debug_lenient(),
   };
   struct arbsl_program *linked = arbsl_link(&options);
   if (linked && may_suggest_leniency(arbsl_program_log(linked))) {
      options.lenient = true;
      options.trace = NULL;
      struct arbsl_program *trial = arbsl_link(&options);
      suggest_leniency(arbsl_program_log(trial));
      arbsl_program_free(trial);
   }
   return linked;
}

/* Prints the log, since no shader object has it for the program to ask. */
static struct arbsl_shader *compile_edited(const struct context *gl,
                                           const struct shader_source *source)
{
   struct arbsl_compile_options options = {SHADER_SOURCE_OPTIONS(source)};
   struct arbsl_shader *shader = compile_for_context(gl, options);
   if (shader)
      log_printf("%s", arbsl_log_text(arbsl_shader_log(shader)));
   return shader;
}

/* Links the shaders of a .shader_test from ARBSL_READ_PATH in place of the attached ones. */
static struct arbsl_program *link_edited(const struct context *gl,
                                         const struct program_object *program, const char *text)
{
   struct shader_test test = shader_test_open(text, strlen(text));
   struct shader_source source;
   size_t count = 0, compiled = 0;
   for (struct shader_test counter = test; shader_test_next(&counter, &source);)
      count++;
   struct arbsl_shader **shaders = calloc(count + 1, sizeof *shaders);
   if (!shaders)
      return NULL;
   while (shader_test_next(&test, &source) && (shaders[compiled] = compile_edited(gl, &source)))
      compiled++;

   struct arbsl_program *linked =
      compiled == count ? link_shaders(gl, program, shaders, count) : NULL;
   for (size_t i = 0; i < compiled; i++)
      arbsl_shader_free(shaders[i]);
   free(shaders);
   return linked;
}

static struct arbsl_program *link_attached(const struct context *gl,
                                           const struct program_object *program)
{
   size_t count = program->shader_count;
   struct arbsl_shader **shaders = calloc(count + 1, sizeof *shaders);
   struct shader_source *sources = calloc(count + 1, sizeof *sources);
   struct arbsl_program *linked = NULL;
   if (shaders && sources) {
      for (size_t i = 0; i < count; i++) {
         const struct shader_object *shader = program->shaders[i];
         shaders[i] = shader->compiled;
         sources[i] = (struct shader_source){.stage = shader->stage,
                                             .text = shader->compiled_source->text,
                                             .length = shader->compiled_source->length};
      }
      char *edited = debug_exchange_program(sources, count);
      linked =
         edited ? link_edited(gl, program, edited) : link_shaders(gl, program, shaders, count);
      free(edited);
   }
   free(sources);
   free(shaders);
   return linked;
}

static bool refuse_link(struct context *gl, struct program_object *program, const char *message)
{
   object_set_log(gl, &program->base, message);
   send_message(gl, MESSAGE_SHADER_ERROR, "%.*s", (int)strcspn(message, "\n"), message);
   return false;
}

static bool check_attached(struct context *gl, struct program_object *program)
{
   if (gl->embedded && program->shader_count != ARBSL_STAGE_COUNT)
      return refuse_link(gl, program, "error: the program needs a vertex and a fragment shader\n");
   for (size_t i = 0; i < program->shader_count; i++) {
      if (!program->shaders[i]->compiled) {
         char message[MESSAGE_SIZE];
         snprintf(message, sizeof message, "error: shader %u has not been compiled successfully\n",
                  program->shaders[i]->base.name);
         return refuse_link(gl, program, message);
      }
   }
   return true;
}

/* What GLSL 1.30 has, but OpenGL 2.1 cannot feed or draw; NULL if the variable is no such thing. */
static const char *find_lack(enum arbsl_stage stage, const struct tree_variable *variable)
{
   const struct type *type = type_without_array(variable->type);
   enum storage outer = stage == ARBSL_STAGE_VERTEX ? STORAGE_INPUT : STORAGE_OUTPUT;
   bool is_count =
      variable->storage == STORAGE_INPUT &&
      (variable->location == ATTRIBUTE_VERTEX_ID || variable->location == ATTRIBUTE_INSTANCE_ID);
   if (variable->storage == outer && type_is_integer(type) && !is_count)
      return "integer attributes or outputs";
   if (variable->storage == STORAGE_INPUT && variable->interpolation == ARBSL_NOPERSPECTIVE &&
       varying_is_color(variable->location))
      return "colours without perspective";
   return NULL;
}

static bool refuse_lack(struct context *gl, struct program_object *program, const char *lack,
                        const char *name)
{
   char message[2 * MESSAGE_SIZE];
   snprintf(message, sizeof message, "error: OpenGL 2.1 has no %s, which '%.60s' needs\n", lack,
            name);
   return refuse_link(gl, program, message);
}

static bool check_interface(struct context *gl, struct program_object *program,
                            const struct arbsl_program *linked)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(linked, ARBSL_UNIFORMS, i)); i++)
      if (uniform->base == ARBSL_SAMPLER && (uniform->target > ARBSL_TEXTURE_RECTANGLE ||
                                             (!uniform->shadow && uniform->sampled != ARBSL_FLOAT)))
         return refuse_lack(gl, program, "array or integer textures", uniform->name);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      const struct tree_shader *tree = linked->trees[stage];
      for (unsigned i = 0; tree && i < tree->variables.count; i++) {
         const char *lack = find_lack(stage, tree->variables.items[i]);
         if (lack)
            return refuse_lack(gl, program, lack, tree->variables.items[i]->name);
      }
   }
   return true;
}

/* Writes the program's log. NULL if the link failed, for whatever reason. */
static struct executable *make_executable(struct context *gl, struct program_object *program)
{
   if (!check_attached(gl, program))
      return NULL;
   struct arbsl_program *linked = link_attached(gl, program);
   object_set_log(gl, &program->base, linked ? arbsl_log_text(arbsl_program_log(linked)) : "");
   if (linked)
      report_compiler_log(gl, arbsl_program_log(linked));
   if (linked &&
       (arbsl_log_failed(arbsl_program_log(linked)) || !check_interface(gl, program, linked))) {
      arbsl_program_free(linked);
      return NULL;
   }
   struct executable *executable = linked ? executable_create(linked) : NULL;
   if (!executable)
      set_error(gl, GL_OUT_OF_MEMORY);
   return executable;
}

void layer_glLinkProgram(struct context *gl, GLuint program)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (!object)
      return;
   struct executable *executable = make_executable(gl, object);
   object->valid = false;

   lock_take(&object->base.names->lock);
   struct executable *previous = object->executable;
   object->executable = executable;
   object->links++;
   lock_release(&object->base.names->lock);
   executable_release(previous);

   /* Install it now, or a failed link before the next draw would leave an older one in use. */
   shader_state_executable(&gl->shader);
}

static bool would_draw(struct context *gl, struct program_object *program)
{
   struct shader_state in_use = gl->shader;
   gl->shader = (struct shader_state){program, program->executable, program->links};
   bool accepted = can_draw(gl);
   gl->shader = in_use;
   return accepted;
}

void layer_glValidateProgram(struct context *gl, GLuint program)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (!object)
      return;
   const char *fault = "";
   if (!object->executable)
      fault = "error: the program has not been linked successfully\n";
   else if (object->executable->sampler_conflict)
      fault = "error: samplers of different types use the same texture unit\n";
   else if (!would_draw(gl, object))
      fault = "error: the driver cannot run the program; the reason is on standard error\n";
   object->valid = !*fault;
   object_set_log(gl, &object->base, fault);
}
