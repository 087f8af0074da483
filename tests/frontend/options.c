/* How source is handed over, and the other fields of arbsl_compile_options. */
#include <string.h>

#include "cases.h"

#define STRINGS(...)                              \
   .strings = (const char *const[]){__VA_ARGS__}, \
   .string_count = COUNT_OF(((const char *const[]){__VA_ARGS__}))
/* One string that may hold NULs. */
#define BYTES(text)                        \
   STRINGS(text), .lengths = (const int[]) \
   {                                       \
      sizeof(text) - 1                     \
   }

/* Each file's text is its path. */
static const char *include_path(void *user, struct arbsl_include *file)
{
   file->name = user;
   file->text = file->path;
   file->length = strlen(file->path);
   return file->is_angled ? "it is angled" : NULL;
}

static const struct {
   struct arbsl_compile_options options;
   const char *expected;
} cases[] = {
   {{STRINGS("in", "t i;\n", "\nint j = k;")}, "2:2:9: error: 'k' is not declared\n"},
   {{STRINGS("int i;junk", "int j;"), .lengths = (const int[]){6, -1}}, "int i\nint j\n"},
   {{STRINGS("int i;", NULL)}, "error: source string 1 is NULL\n"},
   {{.string_count = 0}, "0:1:1: error: expected a declaration before the end of the shader\n"},
   {{STRINGS("\nint i = j;"), .name = "a.vert", .first_line = 10},
    "a.vert:11:9: error: 'j' is not declared\n"},

   {{STRINGS("// a\r#define A\r\n\n\rint i = j;")}, "0:4:9: error: 'j' is not declared\n"},
   {{STRINGS("\xef\xbb\xbf#version 120\nmat2x3 m;")}, "mat2x3 m\n"},
   {{BYTES("/* \xff\0\" */ int i; // \0 \xc3\xa9 '\nint j;\0")}, "int i\nint j\n"},
   {{BYTES("int \xc3\xa9;")},
    "0:1:5: error: expected a name before a character that is not ASCII (the byte 0xc3)\n"},
   {{BYTES("int \x1b;")}, "0:1:5: error: expected a name before the byte 0x1b\n"},
   {{BYTES("\xff\xfei\0n\0t\0")}, "error: the source is in UTF-16; save it as UTF-8\n"},
   {{BYTES("\0i\0n\0t")}, "error: the source is in UTF-16; save it as UTF-8\n"},

   {{STRINGS("const int i = A + B(2);"), .defines = (const char *const[]){"A", "B(x)=x * 3"},
     .define_count = 2},
    "const int i = 7\n"},
   {{STRINGS("const int i = A;"), .defines = (const char *const[]){"A=1 \\\n+ 2\r\n"},
     .define_count = 1},
    "const int i = 3\n"},
   {{STRINGS("const int i = A;"), .defines = (const char *const[]){"A=1\n+ 2"}, .define_count = 1},
    "<definition>:1:4: error: a definition goes on past its line only after a backslash\n"},

   {{STRINGS("#include \"int i;\"\nint j;"), .include = include_path}, "int i\nint j\n"},
   {{STRINGS("#include \"int i = j;\"\n", "int k = l;"), .include = include_path,
     .include_user = "a"},
    "a:1:9: error: 'j' is not declared\n1:1:9: error: 'l' is not declared\n"},
   {{STRINGS("#include <a>"), .include = include_path},
    "0:1:10: error: cannot include 'a': it is angled\n"},
   {{STRINGS("#extension GL_GOOGLE_include_directive : require\nint i;")},
    "0:1:12: error: the extension GL_GOOGLE_include_directive is not supported\n"},
   {{STRINGS("#version 120\n#define m n\nint i;"),
     .prologue = "#if __VERSION__ == 120\nmat2x3 m;\n#endif"},
    "mat2x3 m\nint i\n"},

   {{STRINGS("#version 110\nconst int i = __VERSION__;"), .language = "120"},
    "const int i = 110\n"},
   {{STRINGS("int i;"), .language = "450"},
    "error: the language '450' is not supported; 110, 120, 130, 100es and 300es are\n"},
   {{STRINGS("int i;"), .stage = ARBSL_STAGE_COUNT}, "error: there is no stage 2\n"},
   {{STRINGS("#ifndef GL_ARB_texture_rectangle\nuniform sampler2DRect s;\n#endif"),
     .disabled_extensions = ARBSL_ARB_TEXTURE_RECTANGLE},
    "0:2:9: error: sampler2DRect needs the extension GL_ARB_texture_rectangle\n"},
   {{STRINGS("vec4 v = gl_ClipPlane[gl_MaxLights];"),
     .limits = &(const struct arbsl_language_limits){sizeof(struct arbsl_language_limits),
                                                     .lights = 7, .clip_planes = 6}},
    "0:1:23: error: the index 7 is outside the range from 0 to 5\n"},
};

void test_options(void)
{
   for (size_t i = 0; i < COUNT_OF(cases); i++)
      check_shader(cases[i].options, cases[i].expected);
}
