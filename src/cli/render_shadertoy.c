/* Shadertoy's shaders use uniforms that they do not declare, and most have no main(). */
#include <ctype.h>

#include "cli/render.h"
#include "util/encoding.h"
#include "util/text.h"

static const struct uniform {
   const char *type, *name, *length;
   const char *later_name; /* of one that Shadertoy has renamed */
} uniforms[] = {
   {.type = "vec3", .name = "iResolution", .length = ""},
   {.type = "float", .name = "iTime", .length = ""},
   {.type = "float", .name = "iTimeDelta", .length = ""},
   {.type = "int", .name = "iFrame", .length = ""},
   {.type = "float", .name = "iFrameRate", .length = ""},
   {.type = "float", .name = "iSampleRate", .length = ""},
   {.type = "vec4", .name = "iMouse", .length = ""},
   {.type = "vec4", .name = "iDate", .length = ""},
   {.type = "float", .name = "iChannelTime", .length = "[4]"},
   {.type = "vec3", .name = "iChannelResolution", .length = "[4]"},
   {.type = "float", .name = "iGlobalTime", .length = "", .later_name = "iTime"},
   {.type = "float", .name = "iGlobalDelta", .length = "", .later_name = "iTimeDelta"},
   {.type = "int", .name = "iGlobalFrame", .length = "", .later_name = "iFrame"},
   /* Their type depends on their texture. */
   {.type = NULL, .name = "iChannel0", .length = ""},
   {.type = NULL, .name = "iChannel1", .length = ""},
   {.type = NULL, .name = "iChannel2", .length = ""},
   {.type = NULL, .name = "iChannel3", .length = ""},
};

/* A shader may spell a lookup as any of these languages does, whichever it is compiled in. */
enum { DIALECT_COUNT = 3 };
static const char *const dialects[DIALECT_COUNT] = {"__VERSION__ >= 130", "__VERSION__ == 100",
                                                    "__VERSION__ == 110 || __VERSION__ == 120"};
static const char *const lookups[][DIALECT_COUNT] = {
   {"texture", "texture2D", "texture2D"},
   {"textureLod", "texture2DLodEXT", "texture2DLod"},
   {"textureGrad", "texture2DGradEXT", "texture2DGradARB"},
   {"textureProj", "texture2DProj", "texture2DProj"},
   {"textureProjLod", "texture2DProjLodEXT", "texture2DProjLod"},
   {"textureProjGrad", "texture2DProjGradEXT", "texture2DProjGradARB"},
   {"texture", "textureCube", "textureCube"},
   {"textureLod", "textureCubeLodEXT", "textureCubeLod"},
   {"textureGrad", "textureCubeGradEXT", "textureCubeGradARB"},
};

static const char prologue[] = "#ifndef GL_ES\n"
                               "#extension GL_ARB_shader_texture_lod : enable\n"
                               "#elif __VERSION__ == 100\n"
                               "#extension GL_OES_standard_derivatives : enable\n"
                               "#extension GL_EXT_shader_texture_lod : enable\n"
                               "#else\n"
                               "precision highp sampler3D;\n"
                               "#endif\n"
                               "#ifdef GL_ES\n"
                               "precision highp float;\n"
                               "precision highp int;\n"
                               "#endif\n";

/* It has no short names, since the shader may have made macros of any. */
static const char epilogue[] = "\n\n#if __VERSION__ >= 130\n"
                               "out vec4 arbsl_color;\n"
                               "#else\n"
                               "#define arbsl_color gl_FragColor\n"
                               "#endif\n"
                               "void main()\n"
                               "{\n"
                               "   vec4 arbsl_result = vec4(0.0);\n"
                               "   mainImage(arbsl_result, vec2(gl_FragCoord));\n"
                               "   arbsl_color = arbsl_result;\n"
                               "}\n";

/* ---- Reading the shader's tokens ---- */

/* Empty outside the shader. */
static const char *token_at(const struct arbsl_preprocessed *shader, size_t index)
{
   const char *token = arbsl_preprocessed_word(shader, ARBSL_TOKENS, index);
   return token ? token : "";
}

static bool is_token(const struct arbsl_preprocessed *shader, size_t index, const char *token)
{
   return !strcmp(token_at(shader, index), token);
}

static bool is_in_word(char c)
{
   return isalnum((unsigned char)c) || c == '_';
}

/* A prototype is not enough. */
static bool defines_main(const struct arbsl_preprocessed *shader)
{
   for (size_t i = 0; *token_at(shader, i); i++)
      if (is_token(shader, i, "main") && is_token(shader, i + 1, "(") &&
          is_token(shader, i + 3 + is_token(shader, i + 2, "void"), "{"))
         return true;
   return false;
}

static bool has_main_image(const struct arbsl_preprocessed *shader)
{
   return has_word(shader, ARBSL_TOKENS, "mainImage") ||
          has_word(shader, ARBSL_DEFINED_MACROS, "mainImage");
}

/*
 * Whether the shader has that name, but no global declaration of it. A parameter, a local variable
 * or a field leaves room for one.
 */
static bool lacks(const struct arbsl_preprocessed *shader, const char *name, bool is_function)
{
   int depth = 0;
   bool is_used = false, is_uniform = false, in_initializer = false, may_be_name = false;
   const char *token;
   for (size_t i = 0; *(token = token_at(shader, i)); i++) {
      if (*token == *name && !strcmp(token, name)) {
         if (may_be_name && !in_initializer && (!depth || is_uniform))
            return false;
         is_used |= !is_function || is_token(shader, i + 1, "(");
      }
      depth += (*token == '(' || *token == '{') - (*token == ')' || *token == '}');
      is_uniform = (is_uniform || !strcmp(token, "uniform")) && (depth || *token != ';');
      if (!depth && strchr("=,;", *token))
         in_initializer = *token == '=';
      may_be_name = is_in_word(*token) || *token == ',' || *token == ']';
   }
   return is_used;
}

static bool lacks_a_uniform(const struct arbsl_preprocessed *shader, bool of_an_older_name)
{
   for (const struct uniform *u = uniforms; u < uniforms + COUNT_OF(uniforms); u++)
      if ((u->later_name || !of_an_older_name) && lacks(shader, u->name, false))
         return true;
   return false;
}

/* ---- Adding to it ---- */

static bool assigns(const char *assignment, const char *name)
{
   return strcspn(assignment, "=") == strlen(name) && !strncmp(assignment, name, strlen(name));
}

static const char *channel_type(const char *name, const string_list *textures)
{
   enum arbsl_texture_target target = ARBSL_TEXTURE_2D;
   VECTOR_FOREACH (texture, textures)
      if (assigns(*texture, name))
         target = suggested_target(*texture);
   return target == ARBSL_TEXTURE_CUBE ? "samplerCube"
          : target == ARBSL_TEXTURE_3D ? "sampler3D"
                                       : "sampler2D";
}

static void offer_lookup(struct text *text, const struct arbsl_preprocessed *shader,
                         const char *name, const char *const *spellings)
{
   if (has_word(shader, ARBSL_DEFINED_MACROS, name) || !lacks(shader, name, true))
      return;
   for (size_t i = 0; i < DIALECT_COUNT; i++)
      text_printf(text, "#if (%s) && !defined %s\n#define %s %s\n#endif\n", dialects[i], name, name,
                  spellings[i]);
}

static void add_prologue(struct job *job, struct shader *shader, const string_list *textures)
{
   struct arbsl_preprocessed *given = preprocess_shader(job, shader);
   struct text text = {.arena = job->arena};
   text_add(&text, prologue);
   for (size_t row = 0; row < COUNT_OF(lookups); row++)
      for (size_t i = 0; i < DIALECT_COUNT; i++)
         offer_lookup(&text, given, lookups[row][i], lookups[row]);
   for (const struct uniform *u = uniforms; u < uniforms + COUNT_OF(uniforms); u++)
      if (lacks(given, u->name, false))
         text_printf(&text, "uniform %s %s%s;\n",
                     u->type ? u->type : channel_type(u->name, textures), u->name, u->length);
   shader->prologue = text.bytes;
   arbsl_preprocessed_free(given);
}

static void add_epilogue(struct arena *arena, struct shader_source *source)
{
   struct text text = {.arena = arena};
   const char *own = trim_text(source->text, &source->length);
   text_append(&text, own, source->length);
   text_add(&text, epilogue);
   source->text = text.bytes;
   source->length = text.length;
}

static bool compiles(struct job *job, const struct shader *shader)
{
   struct arbsl_shader *compiled = compile_shader(job, shader, NULL);
   bool has_failed = arbsl_log_failed(arbsl_shader_log(compiled));
   arbsl_shader_free(compiled);
   return !has_failed;
}

/*
 * Nothing in a shader says for which WebGL it was written. The desktop's languages take the global
 * initialisers that browsers once allowed.
 */
static const char *const *likely_languages(const struct arbsl_preprocessed *shader)
{
   static const char *const oldest[] = {"100es", "120", "130", "300es", NULL};
   static const char *const older[] = {"300es", "100es", "120", "130", NULL};
   static const char *const recent[] = {"300es", "100es", NULL};
   static const char *const latest[] = {"300es", NULL};
   if (defines_main(shader))
      return oldest;
   if (has_word(shader, ARBSL_TOKENS, "gl_FragColor")) /* which our main() would overwrite */
      return latest;
   return lacks_a_uniform(shader, true) ? older : recent;
}

/* If none of the languages takes it, the first gives the messages. */
static struct shader adapt(struct job *job, struct shader shader, const char *const *languages,
                           const string_list *textures)
{
   for (const char *const *language = languages; *language; language++) {
      struct shader attempt = shader;
      attempt.source.language = *language;
      add_prologue(job, &attempt, textures);
      if (compiles(job, &attempt))
         return attempt;
   }
   shader.source.language = *languages;
   add_prologue(job, &shader, textures);
   return shader;
}

bool adapt_shadertoy(struct job *job, struct shader *shader, const string_list *textures)
{
   struct arbsl_preprocessed *plain = preprocess_shader(job, shader);
   bool is_whole = defines_main(plain) && (!lacks_a_uniform(plain, false) || compiles(job, shader));
   bool has_performance = has_word(plain, ARBSL_DEFINED_MACROS, "HW_PERFORMANCE");
   arbsl_preprocessed_free(plain);
   if (is_whole)
      return false;

   const char *const given[] = {shader->source.language, NULL};
   struct shader toy = *shader;
   toy.source.language = *given ? *given : "300es";
   if (!has_performance)
      VECTOR_PUSH(job->arena, &toy.defines, "HW_PERFORMANCE=0");
   struct arbsl_preprocessed *read = preprocess_shader(job, &toy);
   bool is_toy = defines_main(read) ? lacks_a_uniform(read, false) : has_main_image(read);
   const char *const *languages = *given ? given : likely_languages(read);
   if (is_toy && !defines_main(read))
      add_epilogue(job->arena, &toy.source);
   arbsl_preprocessed_free(read);
   if (is_toy)
      *shader = adapt(job, toy, languages, textures);
   return is_toy;
}

/* ---- Uniforms with two names ---- */

/* NULL if the uniform that it assigns has just one. */
static const char *other_name(const char *assignment)
{
   for (const struct uniform *u = uniforms; u < uniforms + COUNT_OF(uniforms); u++)
      if (u->later_name && (assigns(assignment, u->name) || assigns(assignment, u->later_name)))
         return assigns(assignment, u->name) ? u->later_name : u->name;
   return NULL;
}

static bool is_active(const struct arbsl_program *program, const char *assignment)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++)
      if (assigns(assignment, uniform->name))
         return true;
   return false;
}

string_list assign_both_names(struct arena *arena, const struct arbsl_program *program,
                              const string_list *assignments)
{
   string_list implied = {0}, given = {0};
   VECTOR_FOREACH (assignment, assignments) {
      const char *other = other_name(*assignment);
      bool has_other = other && is_active(program, other);
      if (has_other)
         VECTOR_PUSH(arena, &implied, arena_printf(arena, "%s%s", other, strchr(*assignment, '=')));
      if (!has_other || is_active(program, *assignment))
         VECTOR_PUSH(arena, &given, *assignment);
   }
   VECTOR_FOREACH (assignment, &given)
      VECTOR_PUSH(arena, &implied, *assignment);
   return implied;
}
