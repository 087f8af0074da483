/* arbsl render: builds a program as `arbsl compile` does, with a picture for its target. */
#include "cli/render.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <time.h>

#include "util/debug.h"
#include "util/os.h"
#include "util/text.h"

enum { SIZE = 256, UNIFORM, TEXTURE, STD, LENIENT };
enum { DEFAULT_SIDE = 512, LONGEST_SIDE = 16384, BAR_LENGTH = 40 };

static const struct option options[] = {
   {"size", required_argument, NULL, SIZE},
   {"uniform", required_argument, NULL, UNIFORM},
   {"texture", required_argument, NULL, TEXTURE},
   {"std", required_argument, NULL, STD},
   {"lenient", no_argument, NULL, LENIENT},
   {"help", no_argument, NULL, 'h'},
   {0},
};

static const char details[] =
   "The shader has main(), or Shadertoy's mainImage(). Each varying runs from (0, 0)\n"
   "at the bottom left to (1, 1) at the top right.\n"
   "\n"
   "  -o OUT.png               Where to write the picture; - is standard output\n"
   "  --size WxH               Its size (512x512)\n"
   "  --uniform NAME=V[,V...]  Set a uniform\n"
   "  --texture NAME=FILE.png  Give a sampler its image. Any of ,nearest ,clamp\n"
   "                           ,mipmap and ,srgb may follow the file, and ,cube or\n"
   "                           ,volume for such a channel of Shadertoy's\n"
   "  -D NAME[=VALUE]          Define a macro\n"
   "  -I DIR                   Look there too for the files of #include\n"
   "  --std LANGUAGE           That of a file without #version: 110, 120, 130, 100es\n"
   "                           or 300es (110, but 300es for Shadertoy's)\n"
   "  --lenient                Take what vendors' compilers take, with a warning\n"
   "\n"
   "The exit status is 0, 1 for a shader's fault, or 2 for wrong usage.\n";

struct render_settings {
   struct settings base;
   const char *output;
   unsigned width, height;
   string_list textures;
   bool is_opaque;
};

/* ---- Progress ---- */

struct bar {
   time_t start;
   int shown; /* in percent; -1 before it first is */
};

static void show_progress(void *user, double share)
{
   struct bar *bar = user;
   if ((int)(100 * share) == bar->shown || time(NULL) - bar->start < 2)
      return;
   bar->shown = (int)(100 * share);
   char cells[BAR_LENGTH + 1] = {0};
   memset(cells, '#', (size_t)(share * BAR_LENGTH));
   fprintf(stderr, "\r[%-*s] %d%%", BAR_LENGTH, cells, bar->shown);
   fflush(stderr);
}

/* ---- Inputs ---- */

/* A shader that does not have the uniform goes without. */
static void offer_resolution(struct arbsl_kernel *kernel, const char *name, unsigned width,
                             unsigned height, unsigned depth)
{
   arbsl_kernel_set_uniform(kernel, name, (float[]){(float)width, (float)height, (float)depth}, 3);
}

static bool set_uniforms(const struct job *job, const struct arbsl_program *program,
                         struct arbsl_kernel *kernel)
{
   struct settings settings = *job->settings;
   struct job renamed = *job;
   settings.uniforms = assign_both_names(job->arena, program, &settings.uniforms);
   renamed.settings = &settings;
   struct uniforms uniforms;
   if (!assign_uniforms(&renamed, program, &uniforms))
      return false;
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++) {
      unsigned size = uniform->rows * uniform->columns;
      for (unsigned e = 0; uniform->location >= 0 && e < MAX2(uniform->length, 1); e++)
         if (uniform->base != ARBSL_SAMPLER && uniforms.settled[uniform->location + e * size])
            arbsl_kernel_set_uniform(kernel, arena_printf(job->arena, "%s[%u]", uniform->name, e),
                                     &uniforms.values[uniform->location + e * size], size);
   }
   return true;
}

/* The element of the sampler that a value of --texture is for; -1 if it is for another. */
static long element_of(const struct arbsl_variable *uniform, const char *assignment)
{
   size_t length = strlen(uniform->name);
   if (uniform->base != ARBSL_SAMPLER || strncmp(assignment, uniform->name, length) != 0)
      return -1;
   const char *rest = assignment + length;
   return *rest == '[' ? strtol(rest + 1, NULL, 10) : *rest == '=' ? 0 : -1;
}

/* The image of a channel that is never sampled still gives its resolution. */
static const struct arbsl_variable *sampler_of(const struct arbsl_program *program,
                                               const char *assignment)
{
   static const struct arbsl_variable plain = {.target = ARBSL_TEXTURE_2D};
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++)
      if (element_of(uniform, assignment) >= 0)
         return uniform;
   return &plain;
}

static void report_missing_textures(const struct job *job, const struct arbsl_program *program,
                                    const string_list *textures)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++) {
      for (long e = 0; uniform->base == ARBSL_SAMPLER && e < MAX2((long)uniform->length, 1); e++) {
         bool is_given = false;
         VECTOR_FOREACH (texture, textures)
            is_given |= element_of(uniform, *texture) == e;
         const char *name =
            uniform->length ? arena_printf(job->arena, "%s[%ld]", uniform->name, e) : uniform->name;
         if (!is_given)
            fprintf(stderr,
                    "%s: warning: the sampler '%s' has no texture, and reads as black: give "
                    "--texture %s=FILE.png\n",
                    job->name, name, name);
      }
   }
}

/* NULL on failure. */
static struct arbsl_texture *set_texture(const struct job *job, const struct arbsl_program *program,
                                         struct arbsl_kernel *kernel, const char *assignment)
{
   char *description = arena_strdup(job->arena, assignment), *name = strsep(&description, "=");
   struct arbsl_sampler sampler;
   struct arbsl_texture *texture =
      load_texture(job->arena, description, sampler_of(program, assignment), &sampler);
   if (!texture)
      return NULL;
   if (!arbsl_kernel_set_sampler(kernel, name, &sampler))
      fprintf(stderr, "%s: warning: %s\n", job->name, arbsl_kernel_error(kernel));
   if (!strncmp(name, "iChannel", strlen("iChannel"))) {
      struct arbsl_texture_image image = arbsl_texture_get_image(texture, 0, 0);
      offer_resolution(
         kernel, arena_printf(job->arena, "iChannelResolution[%s]", name + strlen("iChannel")),
         image.width, image.height, image.depth);
   }
   return texture;
}

/* ---- Rendering ---- */

/* A picture with a loop that was cut short is still written, since it shows where. */
static enum status draw(const struct render_settings *settings, struct arbsl_kernel *kernel)
{
   struct bar bar = {time(NULL), -1};
   struct arbsl_picture picture = {
      .size = sizeof picture,
      .pixels = checked(calloc((size_t)settings->width * settings->height, 4)),
      .width = settings->width,
      .height = settings->height,
      .progress = stream_is_terminal(stderr) ? show_progress : NULL,
      .user = &bar,
   };
   bool is_whole = arbsl_kernel_render(kernel, &picture);
   if (bar.shown >= 0)
      fprintf(stderr, "\r%*s\r", BAR_LENGTH + (int)strlen("[] 100%"), "");
   if (!is_whole)
      fprintf(stderr, "%s\n", arbsl_kernel_error(kernel));
   const char *why = arbsl_kernel_why_interpreted(kernel);
   if (why && debug_enabled(DEBUG_FALLBACK))
      fprintf(stderr, "arbsl: the shader was interpreted: %s\n", why);
   for (size_t i = 0; settings->is_opaque && i < (size_t)picture.width * picture.height; i++)
      ((uint8_t *)picture.pixels)[4 * i + 3] = UINT8_MAX;
   bool is_saved = save_picture(settings->output, &picture);
   free(picture.pixels);
   return !is_saved ? STATUS_USAGE : is_whole ? STATUS_OK : STATUS_FAILED;
}

static enum status set_up_and_draw(const struct job *job, const struct arbsl_program *program,
                                   struct arbsl_kernel *kernel)
{
   const struct render_settings *settings = (const struct render_settings *)job->settings;
   unsigned count = settings->textures.count;
   struct arbsl_texture **textures = ARENA_ARRAY(job->arena, struct arbsl_texture *, count);
   offer_resolution(kernel, "iResolution", settings->width, settings->height, 1);
   bool is_ready = true;
   for (unsigned i = 0; is_ready && i < count; i++) {
      textures[i] = set_texture(job, program, kernel, settings->textures.items[i]);
      is_ready = textures[i];
   }
   if (is_ready)
      report_missing_textures(job, program, &settings->textures);
   enum status status =
      is_ready && set_uniforms(job, program, kernel) ? draw(settings, kernel) : STATUS_USAGE;
   for (unsigned i = 0; i < count; i++)
      arbsl_texture_free(textures[i]);
   return status;
}

static bool spares_textures(const struct job *job, const struct render_settings *settings)
{
   struct job reader = {.messages = job->messages};
   VECTOR_FOREACH (texture, &settings->textures) {
      const char *path = texture_path(job->arena, strchr(*texture, '=') + 1);
      VECTOR_PUSH(job->arena, &reader.inputs, {.name = path, .identity = path});
   }
   return spares_inputs(&reader, settings->output);
}

static enum status render(const struct job *job, const struct arbsl_program *program)
{
   const struct render_settings *settings = (const struct render_settings *)job->settings;
   if (!is_standard_stream(settings->output) &&
       !(spares_inputs(job, settings->output) && spares_textures(job, settings)))
      return STATUS_USAGE;
   struct arbsl_kernel_options kernel_options = {
      .size = sizeof kernel_options,
      .stage = ARBSL_STAGE_FRAGMENT,
      .trace = debug_trace(),
   };
   struct arbsl_kernel *kernel = checked(arbsl_kernel_create(program, &kernel_options));
   enum status status = report(job, arbsl_kernel_log(kernel), job->name)
                           ? set_up_and_draw(job, program, kernel)
                           : STATUS_FAILED;
   arbsl_kernel_free(kernel);
   return status;
}

/* ---- The command line ---- */

static void read_size(struct render_settings *settings)
{
   char *end;
   unsigned long width = strtoul(optarg, &end, 10);
   unsigned long height = *end == 'x' ? strtoul(end + 1, &end, 10) : 0;
   if (*end || !width || !height || MAX2(width, height) > LONGEST_SIDE)
      usage_error("--size takes WxH, each from 1 to %d, not '%s'", LONGEST_SIDE, optarg);
   settings->width = width;
   settings->height = height;
}

static void apply_option(struct arena *arena, struct render_settings *settings, int option)
{
   switch (option) {
   case 'o':
      settings->output = optarg;
      break;
   case 'D':
      VECTOR_PUSH(arena, &settings->base.defines, optarg);
      break;
   case 'I':
      VECTOR_PUSH(arena, &settings->base.include_folders, optarg);
      break;
   case SIZE:
      read_size(settings);
      break;
   case UNIFORM:
      VECTOR_PUSH(arena, &settings->base.uniforms, read_assignment("--uniform"));
      break;
   case TEXTURE:
      VECTOR_PUSH(arena, &settings->textures, read_assignment("--texture"));
      break;
   case STD:
      settings->base.language = read_language();
      break;
   case LENIENT:
      settings->base.lenient = true;
      break;
   default: /* 'h' */
      exit(print_help(&render_command));
   }
}

static enum status render_file(struct arena *arena, int argc, char **argv)
{
   static const struct target picture_target = {.name = "picture", .translate = render};
   struct render_settings settings = {
      .base = {.target = &picture_target,
               .stage = ARBSL_STAGE_FRAGMENT,
               .lenient = debug_lenient()},
      .width = DEFAULT_SIDE,
      .height = DEFAULT_SIDE,
   };
   for (int option; (option = next_option(argc, argv, ":o:D:I:h", options)) != -1;)
      apply_option(arena, &settings, option);
   if (optind != argc - 1)
      usage_error(optind == argc ? "a file to render is missing" : "it renders one file at a time");
   if (!settings.output)
      usage_error("-o OUT.png is missing");
   if (is_standard_stream(settings.output) && stream_is_terminal(stdout))
      usage_error("-o - would write a PNG file to the terminal");

   struct job job = {.settings = &settings.base,
                     .arena = arena,
                     .name = name_of_file(argv[optind]),
                     .messages = stderr};
   enum status status = load_file(&job, argv[optind]);
   if (status == STATUS_OK)
      status = exchange_sources(&job);
   VECTOR_FOREACH (shader, &job.shaders)
      if (shader->source.stage == ARBSL_STAGE_FRAGMENT)
         settings.is_opaque |= adapt_shadertoy(&job, shader, &settings.textures);
   return status == STATUS_OK ? build(&job) : status;
}

static int render_main(int argc, char **argv)
{
   jmp_buf escape;
   if (setjmp(escape))
      errx(STATUS_FAILED, "out of memory");
   struct arena arena = {.escape = &escape};
   enum status status = render_file(&arena, argc, argv);
   suggest_leniency();
   arena_free(&arena);
   return status;
}

const struct command render_command = {
   .name = "render",
   .arguments = " [OPTION...] FILE.frag -o OUT.png",
   .summary = "Run a fragment shader on the CPU, and save its picture",
   .details = details,
   .main = render_main,
};
