/* The steps of `arbsl compile`. Each says in the job's messages why it failed. */
#ifndef CLI_COMPILE_H
#define CLI_COMPILE_H

#include <arbsl/arb.h>
#include <stdio.h>

#include "cli/cli.h"
#include "util/shader_test.h"
#include "util/vector.h"

struct job;

typedef VECTOR(const char *) string_list;

/* A value of --target. */
struct target {
   const char *name;
   /* Reports its own faults, and hands the result to write_outputs(). */
   enum status (*translate)(const struct job *job, const struct arbsl_program *program);
   unsigned disabled_extensions; /* so that a shader which asks takes its other path */
};

extern const struct target arb_target, nv_target, c_target, hlsl9_target, hlsl11_target;

/* The command line. */
struct settings {
   const struct target *target;
   const struct arbsl_arb_profile *profile;
   const char *output_folder, *language;
   enum arbsl_stage stage; /* of files whose name does not tell; ARBSL_STAGE_COUNT if not given */
   string_list defines, include_folders, uniforms;
   unsigned draw_buffers, clip_planes;
   bool check, stats, no_precompute, line_directives, fixed_function, has_clip_planes;
   bool lenient, passes, several_programs;
};

/* A file that a job has read. */
struct input {
   const char *name;     /* the first path that led to it */
   const char *identity; /* the same for all such paths */
   const char *text;
   size_t length;
};

struct shader {
   struct shader_source source;
   const char *name;
   string_list defines; /* beyond those of -D */
   const char *prologue;
};

/* One program on its way from files to files. */
struct job {
   const struct settings *settings;
   struct arena *arena;     /* emptied after the job */
   const char *name;        /* its first file */
   FILE *output, *messages; /* for standard output and standard error */
   VECTOR(struct input) inputs;
   VECTOR(struct shader) shaders;
   const struct arbsl_arb_varyings *varyings; /* from a STEM.json among its files; else NULL */
   bool has_included;                         /* each #include sets it */
};

extern const char *const stage_names[ARBSL_STAGE_COUNT];

/* compile.c: both check the argument that getopt has just read. */
const char *read_language(void);
const char *read_assignment(const char *option);

/* batch.c */
typedef string_list file_list; /* those of one program */
enum status compile_programs(const struct settings *settings, const file_list *programs,
                             size_t count);

/* input.c */
bool is_standard_stream(const char *path);
bool is_shader_test(const char *path);
bool is_description(const char *path);
/* Says so, and returns true, if the name is that of a file in Cg. */
bool report_cg(const struct job *job, const char *name);
/* For messages. */
const char *name_of_file(const char *path);
/* The name without its folder and suffix. */
char *stem_of_file(struct arena *arena, const char *path);
/* Reads each file once. NULL, with errno set, on failure; the next call may move the result. */
const struct input *read_input(struct job *job, const char *path);
enum status load_file(struct job *job, const char *path);
/* Follows ARBSL_DUMP_PATH and ARBSL_READ_PATH. */
enum status exchange_sources(struct job *job);

/* include.c: the library's callback, whose `user` is the job. */
const char *include_file(void *user, struct arbsl_include *file);

/* stages.c: adds a file's shader, or both. Its stage is ARBSL_STAGE_COUNT if nothing has told. */
enum status add_stages(struct job *job, struct shader shader);

/* description.c */
enum status read_description(struct job *job, const struct input *input);

/* build.c: the first two print nothing. */
struct arbsl_preprocessed *preprocess_shader(struct job *job, const struct shader *shader);
struct arbsl_shader *compile_shader(struct job *job, const struct shader *shader,
                                    const struct arbsl_trace *trace);
bool has_word(const struct arbsl_preprocessed *preprocessed, enum arbsl_word_list list,
              const char *word);
enum status build(struct job *job);
/* Says so if --lenient would have let any job so far compile. */
void suggest_leniency(void);

/* uniforms.c */
struct uniforms {
   union arbsl_scalar *values; /* the program's initial ones, with --uniform applied */
   bool *settled;              /* for each: it was given, or is a sampler's unit */
};
/* False on wrong usage. */
bool assign_uniforms(const struct job *job, const struct arbsl_program *program,
                     struct uniforms *uniforms);
/* False if the text holds only for the initial value of a uniform that was not given. */
bool check_pinned(const struct job *job, const struct arbsl_program *program,
                  const struct uniforms *uniforms, const struct arbsl_arb_bindings *bindings);

/* messages.c: returns whether the log is free of errors. `name` heads messages with no place. */
bool report(const struct job *job, const struct arbsl_log *log, const char *name);
/* Says what errno holds against the file. */
void report_file(const struct job *job, const char *path);

/* output.c */
struct output {
   const char *suffix;
   const char *text; /* NULL if the program has no such part */
   bool file_only;   /* it stays off standard output */
};
/* False, with a message, if writing to `path` would destroy one of the job's inputs. */
bool spares_inputs(const struct job *job, const char *path);
/* To -o's folder; else, unless --stats is given, to standard output. `comment` starts a comment. */
enum status write_outputs(const struct job *job, const char *comment, const struct output *outputs,
                          size_t count);

#endif
