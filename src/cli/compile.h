/* The steps of `arbsl compile`. Each says in the job's messages why it failed. */
#ifndef CLI_COMPILE_H
#define CLI_COMPILE_H

#include <arbsl/arb.h>
#include <stdio.h>

#include "cli/cli.h"
#include "util/shader_test.h"
#include "util/vector.h"

struct job;

/* A value of --target. */
struct target {
   const char *name;
   /* Reports its own faults, and hands the result to write_outputs(). */
   enum status (*translate)(const struct job *job, const struct arbsl_program *program);
};

extern const struct target arb_target, nv_target, c_target, hlsl9_target, hlsl11_target;

/* The command line. */
struct settings {
   const struct target *target;
   const struct arbsl_arb_profile *profile;
   const char *output_folder, *language;
   enum arbsl_stage stage; /* of files whose name does not tell; ARBSL_STAGE_COUNT if not given */
   VECTOR(const char *) defines, uniforms;
   unsigned draw_buffers;
   bool check, stats, no_precompute, line_directives;
   bool several_programs;
};

/* One program on its way from files to files. */
struct job {
   const struct settings *settings;
   struct arena *arena;         /* emptied after the job */
   const char *name;            /* its first file */
   FILE *output, *messages;     /* for standard output and standard error */
   VECTOR(const char *) inputs; /* the files that it has read */
   VECTOR(struct shader_source) shaders;
   VECTOR(const char *) shader_names;
};

extern const char *const stage_names[ARBSL_STAGE_COUNT];

/* compile.c: both check the argument that getopt has just read. */
const char *read_language(void);
const char *read_assignment(const char *option);

/* batch.c */
typedef VECTOR(const char *) file_list; /* those of one program */
enum status compile_programs(const struct settings *settings, const file_list *programs,
                             size_t count);

/* input.c */
bool is_shader_test(const char *path);
/* ARBSL_STAGE_COUNT if neither the name nor --stage tells. */
enum arbsl_stage stage_of_file(const struct settings *settings, const char *path);
/* The name without its folder and suffix. */
char *stem_of_file(struct arena *arena, const char *path);
enum status load_file(struct job *job, const char *path);
/* Follows ARBSL_DUMP_PATH and ARBSL_READ_PATH. */
enum status exchange_sources(struct job *job);

/* build.c */
enum status build(struct job *job);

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
