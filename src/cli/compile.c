/* arbsl compile: reads the options, and sorts the files into programs. */
#include "cli/compile.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>

#include "util/debug.h"
#include "util/os.h"

enum {
   TARGET = 256,
   PROFILE,
   CHECK,
   STATS,
   STD,
   LENIENT,
   STAGE,
   UNIFORM,
   NO_PRECOMPUTE,
   LINES,
   DRAW_BUFFERS,
   FIXED_FUNCTION,
   CLIP_PLANES,
   PASSES
};

static const struct option options[] = {
   {"target", required_argument, NULL, TARGET},
   {"profile", required_argument, NULL, PROFILE},
   {"check", no_argument, NULL, CHECK},
   {"stats", no_argument, NULL, STATS},
   {"std", required_argument, NULL, STD},
   {"lenient", no_argument, NULL, LENIENT},
   {"stage", required_argument, NULL, STAGE},
   {"uniform", required_argument, NULL, UNIFORM},
   {"no-precompute", no_argument, NULL, NO_PRECOMPUTE},
   {"line-directives", no_argument, NULL, LINES},
   {"draw-buffers", required_argument, NULL, DRAW_BUFFERS},
   {"fixed-function", no_argument, NULL, FIXED_FUNCTION},
   {"clip-planes", required_argument, NULL, CLIP_PLANES},
   {"passes", no_argument, NULL, PASSES},
   {"help", no_argument, NULL, 'h'},
   {0},
};

static const char details[] =
   "Vertex files (.vert, .vs, .vsh) and fragment files (.frag, .fs, .fsh) link into\n"
   "one program. Another file may hold both, under #ifdef VERTEX and FRAGMENT.\n"
   "A fragment shader is compiled against a vertex program if the STEM.json of that\n"
   "is among the files. Each .shader_test is a program of its own. The file - is\n"
   "standard input. All shaders are GLSL: arbsl reads no Cg.\n"
   "\n"
   "  -o DIR                   Write STEM.vp, STEM.fp and STEM.json there, in place\n"
   "                           of printing the programs\n"
   "  --target NAME            What to emit: arb, nv, hlsl9, hlsl11 or c. In place of\n"
   "                           STEM.vp and STEM.fp, HLSL goes to STEM.vs.hlsl and\n"
   "                           STEM.ps.hlsl, and C to STEM.c\n"
   "  --profile NAME           Stay within the limits of minimum, i915, gma, r300,\n"
   "                           r400, r500, nv30 or nv40\n"
   "  --passes                 Split a fragment program that does not fit into\n"
   "                           STEM.0.fp, STEM.1.fp and so on\n"
   "  --check                  Only check each file, without linking\n"
   "  --stats                  Print sizes, a line a stage, in place of the programs\n"
   "  -D NAME[=VALUE]          Define a macro\n"
   "  -I DIR                   Look there too for the files of #include\n"
   "  --std LANGUAGE           That of a file without #version: 110 (the default),\n"
   "                           120, 130, 100es or 300es\n"
   "  --lenient                Take what vendors' compilers take, with a warning\n"
   "  --stage vertex|fragment  The stage of a file whose name does not tell\n"
   "  --uniform NAME=V[,V...]  Give a sampler its unit, or a loop its bound\n"
   "  --fixed-function         The stage that is missing is fixed function\n"
   "  --clip-planes N[,N...]   The planes that clip gl_ClipVertex, or none\n"
   "  --no-precompute          Keep arithmetic on uniforms in the programs\n"
   "  --line-directives        Put #line directives into HLSL\n"
   "  --draw-buffers N         The render targets that HLSL gives gl_FragColor (1)\n"
   "\n"
   "The exit status is 0, 1 for a shader's fault, or 2 for wrong usage.\n";

const char *const stage_names[ARBSL_STAGE_COUNT] = {"vertex", "fragment"};
/* The first is the default. */
static const struct target *const targets[] = {&arb_target, &nv_target, &hlsl9_target,
                                               &hlsl11_target, &c_target};
static const char *const languages[] = {"110", "120", "130", "100es", "300es"};
static const char *const buffer_counts[] = {"1", "2", "3", "4", "5", "6", "7", "8"};

static size_t choose(const char *option, const char *const *choices, size_t count)
{
   for (size_t i = 0; i < count; i++)
      if (!strcmp(optarg, choices[i]))
         return i;
   usage_error("%s does not support '%s'", option, optarg);
}

const char *read_language(void)
{
   return languages[choose("--std", languages, COUNT_OF(languages))];
}

const char *read_assignment(const char *option)
{
   if (!strchr(optarg, '='))
      usage_error("%s takes NAME=VALUE, not '%s'", option, optarg);
   return optarg;
}

static const struct target *choose_target(void)
{
   for (size_t i = 0; i < COUNT_OF(targets); i++)
      if (!strcmp(optarg, targets[i]->name))
         return targets[i];
   usage_error("--target does not support '%s'", optarg);
}

static unsigned read_clip_planes(void)
{
   unsigned planes = 0;
   for (const char *at = optarg; strcmp(optarg, "none") != 0; at += 2) {
      if (*at < '0' || *at > '7' || (at[1] && at[1] != ','))
         usage_error("--clip-planes takes numbers from 0 to 7, or none, not '%s'", optarg);
      planes |= 1u << (*at - '0');
      if (!at[1])
         break;
   }
   return planes;
}

/* These would be taken as -o with a folder. */
static void refuse_cgc_option(const char *word)
{
   if (optarg == word + strlen("-o") && (!strcmp(word, "-oglsl") || !strcmp(word, "-ogles")))
      usage_error("%s is cgc's option: arbsl always reads GLSL, and --std chooses which; for the "
                  "folder, write '-o %s'",
                  word, optarg);
}

/* `word` is the last of the command line that getopt has read. */
static void apply_option(struct arena *arena, struct settings *settings, int option,
                         const char *word)
{
   switch (option) {
   case 'o':
      refuse_cgc_option(word);
      settings->output_folder = is_standard_stream(optarg) ? NULL : optarg;
      break;
   case 'I':
      VECTOR_PUSH(arena, &settings->include_folders, optarg);
      break;
   case 'D':
      VECTOR_PUSH(arena, &settings->defines, optarg);
      break;
   case TARGET:
      settings->target = choose_target();
      break;
   case PROFILE:
      settings->profile = arbsl_arb_find_profile(optarg);
      if (!settings->profile)
         usage_error("--profile does not support '%s'", optarg);
      break;
   case CHECK:
      settings->check = true;
      break;
   case STATS:
      settings->stats = true;
      break;
   case STD:
      settings->language = read_language();
      break;
   case LENIENT:
      settings->lenient = true;
      break;
   case STAGE:
      settings->stage = choose("--stage", stage_names, COUNT_OF(stage_names));
      break;
   case UNIFORM:
      VECTOR_PUSH(arena, &settings->uniforms, read_assignment("--uniform"));
      break;
   case NO_PRECOMPUTE:
      settings->no_precompute = true;
      break;
   case LINES:
      settings->line_directives = true;
      break;
   case DRAW_BUFFERS:
      settings->draw_buffers = 1 + choose("--draw-buffers", buffer_counts, COUNT_OF(buffer_counts));
      break;
   case FIXED_FUNCTION:
      settings->fixed_function = true;
      break;
   case CLIP_PLANES:
      settings->clip_planes = read_clip_planes();
      settings->has_clip_planes = true;
      break;
   case PASSES:
      settings->passes = true;
      break;
   default: /* 'h' */
      exit(print_help(&compile_command));
   }
}

static bool makes_assembly(const struct settings *settings)
{
   return settings->target == &arb_target || settings->target == &nv_target;
}

static struct settings read_settings(struct arena *arena, int argc, char **argv)
{
   struct settings settings = {
      .target = targets[0],
      .stage = ARBSL_STAGE_COUNT,
      .lenient = debug_lenient(),
      .no_precompute = debug_enabled(DEBUG_NO_PRECOMPUTE),
   };
   for (int option; (option = next_option(argc, argv, ":o:D:I:h", options)) != -1;)
      apply_option(arena, &settings, option, argv[optind - 1]);
   if (settings.check && (settings.output_folder || settings.stats))
      usage_error("--check makes nothing for -o or --stats to show");
   if ((settings.stats || settings.profile) && !makes_assembly(&settings))
      usage_error("--stats and --profile are for assembly programs, not for --target %s",
                  settings.target->name);
   if ((settings.fixed_function || settings.has_clip_planes) && !makes_assembly(&settings))
      usage_error(
         "--fixed-function and --clip-planes are for assembly programs, not for --target %s",
         settings.target->name);
   if (settings.passes && !makes_assembly(&settings))
      usage_error("--passes is for assembly programs, not for --target %s", settings.target->name);
   if (optind == argc)
      usage_error("a file to compile is missing");
   return settings;
}

typedef VECTOR(file_list) program_list;

static void check_description(const struct settings *settings, const char *path, bool has_shader)
{
   if (!makes_assembly(settings))
      usage_error("only assembly programs are compiled against a description such as '%s': for "
                  "--target %s, name the vertex shader itself",
                  path, settings->target->name);
   if (!has_shader)
      usage_error("'%s' needs a fragment shader to compile against it%s", path,
                  settings->check ? ", and --check compiles none" : "");
}

static program_list sort_files(struct arena *arena, const struct settings *settings, char **paths)
{
   program_list programs = {0};
   file_list linked = {0};
   const char *description = NULL;
   for (const char *path; (path = *paths++);) {
      if (is_description(path) && description)
         usage_error("'%s' and '%s' cannot both be the vertex program", description, path);
      if (is_description(path))
         description = path;
      else if (is_shader_test(path) || settings->check)
         VECTOR_PUSH(arena, &programs, (file_list){arena_copy(arena, &path, sizeof path), 1, 1});
      else
         VECTOR_PUSH(arena, &linked, path);
   }
   if (description) { /* it comes last, as the first file names the outputs */
      check_description(settings, description, linked.count);
      VECTOR_PUSH(arena, &linked, description);
   }
   if (linked.count)
      VECTOR_PUSH(arena, &programs, linked);
   return programs;
}

struct stem {
   const char *text, *file;
   unsigned index;
};

static int compare_stems(const void *a, const void *b)
{
   const struct stem *first = a, *second = b;
   int order = path_compare(first->text, second->text);
   return order ? order : (first->index > second->index) - (first->index < second->index);
}

static void refuse_equal_stems(struct arena *arena, const program_list *programs)
{
   struct stem *stems = ARENA_ARRAY(arena, struct stem, programs->count);
   for (unsigned i = 0; i < programs->count; i++) {
      const char *file = programs->items[i].items[0];
      stems[i] = (struct stem){.text = stem_of_file(arena, file), .file = file, .index = i};
   }
   qsort(stems, programs->count, sizeof *stems, compare_stems);
   for (unsigned i = 1; i < programs->count; i++)
      if (!path_compare(stems[i].text, stems[i - 1].text))
         usage_error("'%s' would overwrite the output of '%s'", stems[i].file, stems[i - 1].file);
}

static int compile_main(int argc, char **argv)
{
   jmp_buf escape;
   if (setjmp(escape))
      errx(STATUS_FAILED, "out of memory");

   struct arena arena = {.escape = &escape};
   struct settings settings = read_settings(&arena, argc, argv);
   program_list programs = sort_files(&arena, &settings, argv + optind);
   settings.several_programs = programs.count > 1;
   if (settings.output_folder)
      refuse_equal_stems(&arena, &programs);

   enum status status = compile_programs(&settings, programs.items, programs.count);
   suggest_leniency();
   arena_free(&arena);
   return status;
}

const struct command compile_command = {
   .name = "compile",
   .arguments = " [OPTION...] FILE...",
   .summary = "Translate GLSL to ARB assembly programs, HLSL or C",
   .details = details,
   .main = compile_main,
};
