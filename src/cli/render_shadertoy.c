/* Shadertoy's shaders have mainImage() for main(), and use uniforms that they do not declare. */
#include <ctype.h>

#include "cli/render.h"
#include "util/encoding.h"
#include "util/text.h"

static const struct {
   const char *type, *name, *length;
} uniforms[] = {
   {"vec3", "iResolution", ""},      {"float", "iTime", ""},
   {"float", "iTimeDelta", ""},      {"int", "iFrame", ""},
   {"float", "iFrameRate", ""},      {"float", "iSampleRate", ""},
   {"vec4", "iMouse", ""},           {"vec4", "iDate", ""},
   {"float", "iChannelTime", "[4]"}, {"vec3", "iChannelResolution", "[4]"},
};

enum { CHANNEL_COUNT = 4 };

/* Shadertoy speaks GLSL ES 3.00, but a shader may name another language, or be from before that. */
static const struct {
   const char *name, *version, *meaning;
} aliases[] = {
   {"texture2D", ">= 130", "texture"},
   {"textureCube", ">= 130", "texture"},
   {"texture", "< 130", "texture2D"},
   {"textureLod", "< 130", "texture2DLod"},
   {"textureGrad", "< 130", "texture2DGradARB"},
};

static const char prologue[] = "#ifndef GL_ES\n"
                               "#extension GL_ARB_shader_texture_lod : enable\n"
                               "#define ARBSL_LINE_BIAS 0\n"
                               "#else\n"
                               "#define ARBSL_LINE_BIAS 1\n"
                               "precision highp float;\n"
                               "precision highp int;\n"
                               "#if __VERSION__ >= 300\n"
                               "precision highp sampler3D;\n"
                               "#endif\n"
                               "#endif\n"
                               "#ifndef HW_PERFORMANCE\n"
                               "#define HW_PERFORMANCE 0\n"
                               "#endif\n";

/* It has no short names, since the shader may have made macros of any. */
static const char epilogue[] = "\n#if __VERSION__ >= 130\n"
                               "out vec4 arbsl_color;\n"
                               "#else\n"
                               "#define arbsl_color gl_FragColor\n"
                               "#endif\n"
                               "void main()\n"
                               "{\n"
                               "   vec4 arbsl_result = vec4(0.0);\n"
                               "   mainImage(arbsl_result, vec2(gl_FragCoord));\n"
                               "   arbsl_color = vec4(vec3(arbsl_result), 1.0);\n"
                               "}\n";

/* ---- Reading the shader, which the library cannot do until it compiles ---- */

/* One string with "\n" for each line end, however the editor saved it. Comments may hold NULs. */
static const char *plain_text(struct arena *arena, const char *text, size_t length)
{
   char *plain = ARENA_ARRAY(arena, char, length + 1), *to = plain;
   for (size_t i = byte_order_mark_length(text, length); i < length; i++)
      if (text[i] != '\r')
         *to++ = (char)(text[i] ? text[i] : ' ');
      else if (i + 1 == length || text[i + 1] != '\n')
         *to++ = '\n';
   return plain;
}

/* `at` itself if no comment starts there. */
static const char *skip_comment(const char *at)
{
   if (!strncmp(at, "//", 2))
      return strchrnul(at, '\n');
   if (strncmp(at, "/*", 2) != 0)
      return at;
   const char *end = strstr(at + 2, "*/");
   return end ? end + 2 : strchr(at, 0);
}

static const char *skip_blanks(const char *at)
{
   for (const char *before = NULL; at != before; at = skip_comment(at + strspn(at, " \t\n\v\f")))
      before = at;
   return at;
}

static bool is_in_word(char c)
{
   return isalnum((unsigned char)c) || c == '_';
}

/* A word, or else one character. */
static size_t token_length(const char *at)
{
   size_t length = 0;
   while (is_in_word(at[length]))
      length++;
   return length ? length : *at != 0;
}

static bool is_token(const char *at, const char *token)
{
   return token_length(at) == strlen(token) && !strncmp(at, token, strlen(token));
}

static const char *next_token(const char *at)
{
   return skip_blanks(at + token_length(at));
}

/* Whether those tokens follow one another somewhere. `second` may be NULL. */
static bool has_pair(const char *text, const char *first, const char *second)
{
   for (const char *at = skip_blanks(text); *at; at = next_token(at))
      if (is_token(at, first) && (!second || is_token(next_token(at), second)))
         return true;
   return false;
}

/* The line end that no backslash and no comment hides. */
static const char *end_of_directive(const char *at)
{
   while (*at && *at != '\n')
      at = MAX2(skip_comment(at), at + (strncmp(at, "\\\n", 2) ? 1 : 2));
   return at;
}

/* Past #version and #extension, and past any #if that they are inside. */
static const char *find_body(const char *text)
{
   const char *body = text;
   bool must_pass = false;
   int depth = 0;
   for (const char *at = skip_blanks(text); *at;) {
      if (*at != '#') {
         at = next_token(at);
         continue;
      }
      const char *name = next_token(at), *end = end_of_directive(at);
      depth += !strncmp(name, "if", 2) - is_token(name, "endif");
      must_pass |= is_token(name, "version") || is_token(name, "extension");
      if (must_pass && depth <= 0) {
         body = end;
         must_pass = false;
      }
      at = skip_blanks(end);
   }
   return body;
}

/* A parameter, a local variable or a field of that name leaves room for the uniform. */
static bool declares_globally(const char *text, const char *name)
{
   int depth = 0;
   bool is_uniform = false, may_be_name = false;
   for (const char *at = skip_blanks(text); *at;) {
      if (*at == '#') {
         at = skip_blanks(end_of_directive(at));
         continue;
      }
      is_uniform |= is_token(at, "uniform");
      if (may_be_name && (!depth || is_uniform) && is_token(at, name))
         return true;
      depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
      is_uniform &= depth || *at != ';';
      may_be_name = is_in_word(*at) || *at == ',' || *at == ']';
      at = next_token(at);
   }
   return false;
}

/* ---- Adding to it ---- */

static const char *channel_type(const char *name, const char *const *textures, size_t count)
{
   enum arbsl_texture_target target = ARBSL_TEXTURE_2D;
   for (size_t i = 0; i < count; i++)
      if (is_token(textures[i], name))
         target = suggested_target(textures[i]);
   return target == ARBSL_TEXTURE_CUBE ? "samplerCube"
          : target == ARBSL_TEXTURE_3D ? "sampler3D"
                                       : "sampler2D";
}

static void offer_uniform(struct text *text, const char *source, const char *type, const char *name,
                          const char *length)
{
   if (!declares_globally(source, name))
      text_printf(text, "#ifndef %s\nuniform %s %s%s;\n#endif\n", name, type, name, length);
}

void adapt_shadertoy(struct arena *arena, struct shader_source *shader, const char *const *textures,
                     size_t texture_count)
{
   const char *source = plain_text(arena, shader->text, shader->length);
   if (has_pair(source, "void", "main") || !has_pair(source, "mainImage", NULL))
      return;
   const char *body = find_body(source);
   unsigned lines_before = shader->first_line ? shader->first_line - 1 : 0;
   for (const char *at = source; at < body; at++)
      lines_before += *at == '\n';

   struct text text = {.arena = arena};
   text_append(&text, source, body - source);
   text_printf(&text, "\n%s", prologue);
   for (size_t i = 0; i < COUNT_OF(aliases); i++)
      if (!has_pair(source, "define", aliases[i].name) &&
          !declares_globally(source, aliases[i].name))
         text_printf(&text, "#if __VERSION__ %s\n#define %s %s\n#endif\n", aliases[i].version,
                     aliases[i].name, aliases[i].meaning);
   for (size_t i = 0; i < COUNT_OF(uniforms); i++)
      offer_uniform(&text, source, uniforms[i].type, uniforms[i].name, uniforms[i].length);
   for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
      const char *name = arena_printf(arena, "iChannel%u", i);
      offer_uniform(&text, source, channel_type(name, textures, texture_count), name, "");
   }
   text_printf(&text, "#line %u + ARBSL_LINE_BIAS\n%s%s", lines_before, body, epilogue);
   shader->text = text.bytes;
   shader->length = text.length;
   if (!shader->language)
      shader->language = "300es";
}
