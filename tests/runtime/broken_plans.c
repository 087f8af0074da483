/* Breaks a plan, or its bytecode, in one way at a time. The validator must name the rule. */
#include <stdio.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "runtime/interpreter.h"

static const char *const source =
   "uniform float table[4], gain; uniform sampler2D image; varying vec4 a;\n"
   "void main() {\n"
   "   float x = table[int(a.w)], limit = a.y * a.z;\n"
   "   while (x < limit)\n"
   "      x = sqrt(sqrt(sqrt(x))) + exp2(gain);\n" /* costly enough to follow the test */
   "   gl_FragColor.x = a.x < 0.0 ? -texture2D(image, a.yz).x : abs(x);\n"
   "}\n";

struct subject {
   struct plan *plan;
   struct instruction *instructions;
   struct bytecode code;
};

static unsigned find(const struct subject *s, enum step_op op)
{
   for (unsigned at = 0; at < s->plan->steps.count; at++)
      if (s->plan->steps.items[at].op == op)
         return at;
   fprintf(stderr, "the plan has no %s\n", step_infos[op].name);
   exit(EXIT_FAILURE);
}

/* The first step of that kind, its instruction, and the register that it writes. */
#define STEP(name) (s->plan->steps.items[find(s, STEP_##name)])
#define CODE(name) (s->instructions[find(s, STEP_##name)])
#define RESULT(name) (s->plan->registers.items[STEP(name).result])
#define LAST_STEP VECTOR_LAST(&s->plan->steps)

/* A name, the damage, and a part of the message. */
/* clang-format off */
#define FAULTS(X)                                                                                  \
   X(no_register,    STEP(SQRT).operands[0] = s->plan->registers.count, "a register exists")       \
   X(read_early,     STEP(F2I).operands[0] = STEP(SQRT).result, "written before it is read")       \
   X(bool_as_float,  STEP(SQRT).operands[0] = STEP(LANES).result, "operands have the right type")  \
   X(int_as_float,   STEP(SQRT).operands[0] = STEP(F2I).result, "operands have the right type")    \
   X(wrong_result,   RESULT(SQRT).type = LANE_vbool, "a result has the right type")                \
   X(false_sharing,  RESULT(SQRT).kind = REGISTER_SHARED, "alike in all lanes")                    \
   X(write_constant, STEP(F2I).result = 0, "no step writes a parameter")                           \
   X(write_twice,    STEP(ABS).result = STEP(PICK).result, "only a loop writes a register again")  \
   X(leave_tail,     STEP(ABS).operands[0] = STEP(SQRT).result, "may have been skipped")           \
   X(leave_branch,   LAST_STEP.operands[0] = STEP(NEG).result, "may have been skipped")            \
   X(wrong_end,      STEP(IF).detail.partner++, "nest, and name their ends")                       \
   X(no_test,        STEP(WHILE).op = STEP_IF, "nest, and name their ends")                        \
   X(stray_test,     STEP(IF).op = STEP_WHILE, "a loop has one test")                              \
   X(wrong_start,    STEP(REPEAT).detail.partner--, "goes back to its start")                      \
   X(no_place,       s->plan->loop_places.count = 0, "a place in the source")                      \
   X(long_table,     STEP(PICK).detail.table.count = 99, "a table lies among the parameters")      \
   X(no_sampler,     STEP(SAMPLE).detail.lookup.unit = 1, "a sampler exists")                      \
   X(no_coordinate,  STEP(STORE).detail.row = ROW_R, "operands are stored before it")              \
   X(no_quads,       s->plan->signature.uses_quads = false, "asks for quads")                      \
   X(other_channel,  STEP(LOAD).detail.row++, "what the last lookup gave")                         \
   X(store_input,    LAST_STEP.detail.row = LOOKUP_ROWS, "a store is for a lookup or an output")   \
   X(no_output,      s->plan->steps.count--, "each output is stored once")                         \
   X(no_parameter,   s->plan->registers.items[0].index = 99, "a parameter exists")                 \
   X(no_uniforms,    s->plan->parameters.runs.count = 0, "computed from earlier ones")             \
   X(no_constants,   s->plan->parameters.steps.count = 0, "each parameter is computed once")       \
   X(outside_frame,  CODE(SQRT).result = (uint32_t)s->code.frame_size, "lies in the frame")        \
   X(wrong_slot,     CODE(SQRT).operands[0] = CODE(MUL).result, "found where it was left")         \
   X(clobber_input,  CODE(SQRT).result = CODE(F2I).operands[0], "overwritten while it is needed")  \
   /* The limit is not read again in this iteration, but it is in the next. */                     \
   X(clobber_limit,  CODE(SQRT).result = CODE(MUL).result, "overwritten while it is needed")       \
   X(lose_chunks,    CODE(END).result += CHUNK_BYTES, "an end finds what its start kept")

#define X(name, damage, rule) static void name(struct subject *s) { damage; }
FAULTS(X)
#undef X
/* clang-format on */

static const struct fault {
   const char *name;
   void (*cause)(struct subject *s);
   const char *rule;
} faults[] = {{.name = "no fault"},
#define X(function, damage, message) {.name = #function, .cause = function, .rule = message},
              FAULTS(X)
#undef X
};

struct trial {
   const struct arbsl_program *program;
   const struct fault *fault;
};

static void try_fault(struct compiler *c, void *data)
{
   const struct trial *trial = data;
   struct subject s = {
      .plan = plan_stage(c, trial->program, &(struct plan_options){.stage = ARBSL_STAGE_FRAGMENT})};
   bytecode_assemble(c, s.plan, &s.code);
   s.instructions = (struct instruction *)s.code.instructions;
   if (trial->fault->cause)
      trial->fault->cause(&s);
   plan_validate(c, s.plan);
   bytecode_validate(c, s.plan, &s.code);
}

static void check_caught(const struct arbsl_program *program, const struct fault *fault)
{
   struct arena arena = {0};
   struct arbsl_log log;
   compiler_run(&arena, &log, NULL, try_fault, &(struct trial){.program = program, .fault = fault});
   const char *said = arbsl_log_text(&log);
   EXPECT(fault->rule ? !!strstr(said, fault->rule) : !*said, "%s: the validators said '%s'",
          fault->name, said);
   arena_free(&arena);
}

/* ---- The printer ---- */

static void check_dump(void *user, enum arbsl_stage stage, const char *title, const char *text)
{
   static const char *const lines[] = {
      "= UNIFORM[0..3]\n",     " = EXP2 p",       " = F2I INPUT[", ": IF v",
      ":    LOOP\n",           ":       WHILE v", ":    REPEAT\n", ":    SAMPLE unit 0",
      ": STORE OUTPUT[0].x v",
   };
   if (stage != ARBSL_STAGE_FRAGMENT || strcmp(title, "plan"))
      return;
   bool *is_right = user;
   *is_right = true;
   for (size_t i = 0; i < COUNT_OF(lines); i++)
      *is_right &= !!strstr(text, lines[i]);
   if (!*is_right)
      fputs(text, stdout);
}

static bool is_printed(const struct arbsl_program *program)
{
   bool is_right = false;
   struct arena arena = {0};
   struct arbsl_log log;
   struct arbsl_trace trace = {.flags = ARBSL_TRACE_PASSES, .write = check_dump, .user = &is_right};
   compiler_run(&arena, &log, &trace, try_fault,
                &(struct trial){.program = program, .fault = faults});
   arena_free(&arena);
   if (!is_right)
      puts("the dump of the plan is missing or wrong");
   return is_right;
}

static void plans_are_printed_and_validated(void)
{
   struct arbsl_shader *shader = arbsl_compile(&(struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = ARBSL_STAGE_FRAGMENT,
      .strings = &source,
      .string_count = 1,
   });
   struct arbsl_program *program = arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options), .shaders = &shader, .shader_count = 1});
   CHECK(is_printed(program));
   for (size_t i = 0; i < COUNT_OF(faults); i++)
      check_caught(program, &faults[i]);
   arbsl_program_free(program);
   arbsl_shader_free(shader);
}

const struct test tests[] = {
   TEST(plans_are_printed_and_validated),
   {0},
};
