/* A program's header, options and statements. */
#include "reader.h"

static const struct option {
   const char *name;
   unsigned stage, adds;  /* enum language */
   unsigned needs;        /* enum arbsl_arb_capability */
   unsigned instructions; /* that it takes from the limit */
} options[] = {
   {.name = "ARB_position_invariant", .stage = VP, .adds = POSITION_INVARIANT, .instructions = 4},
   {.name = "NV_vertex_program2",
    .stage = VP,
    .adds = VP2,
    .needs = ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2},
   {.name = "NV_vertex_program3",
    .stage = VP,
    .adds = VP2 | VP3,
    .needs = ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3},
   {.name = "ARB_fog_linear", .stage = FP, .adds = FOG, .instructions = 2},
   {.name = "ARB_fog_exp", .stage = FP, .adds = FOG, .instructions = 3},
   {.name = "ARB_fog_exp2", .stage = FP, .adds = FOG, .instructions = 4},
   {.name = "ARB_precision_hint_fastest", .stage = FP, .adds = PRECISION_HINT},
   {.name = "ARB_precision_hint_nicest", .stage = FP, .adds = PRECISION_HINT},
   {.name = "ARB_fragment_program_shadow",
    .stage = FP,
    .adds = SHADOW,
    .needs = ARBSL_ARB_HAS_SHADOW},
   {.name = "ARB_draw_buffers",
    .stage = FP,
    .adds = DRAW_BUFFERS,
    .needs = ARBSL_ARB_HAS_DRAW_BUFFERS},
   {.name = "ATI_draw_buffers",
    .stage = FP,
    .adds = DRAW_BUFFERS,
    .needs = ARBSL_ARB_HAS_ATI_DRAW_BUFFERS},
   {.name = "NV_fragment_program",
    .stage = FP,
    .adds = FP1,
    .needs = ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM},
   {.name = "NV_fragment_program2",
    .stage = FP,
    .adds = FP1 | FP2,
    .needs = ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2},
};

static void read_option(struct reader *r)
{
   for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
      if (!speaks(r, option->stage) || !scan_take(r, option->name))
         continue;
      if (option->needs & ~r->profile->capabilities)
         fail_load(r, "the profile lacks the option %s", option->name);
      unsigned bit = 1u << (option - options);
      if (!(r->options & bit) && speaks(r, option->adds & (PRECISION_HINT | FOG)))
         fail_load(r, "the option %s excludes an earlier one", option->name);
      r->options |= bit;
      r->reserved_instructions = MAX2(r->reserved_instructions, option->instructions);
      r->out->language |= option->adds;
      scan_expect(r, ";");
      return;
   }
   fail_load(r, "the option '%s' is not supported", r->token.text);
}

static void read_statement(struct reader *r)
{
   if (speaks(r, VP2 | FP2) && !strcmp(scan_peek(r).text, ":")) {
      assemble_label(r);
      return;
   }
   if (!assemble_declaration(r))
      assemble_instruction(r);
   scan_expect(r, ";");
}

static void read_program(struct reader *r, const char *text)
{
   const char *header = speaks(r, VP) ? "!!ARBvp1.0" : "!!ARBfp1.0";
   if (strncmp(text, header, strlen(header)) != 0)
      fail_load(r, "the program does not start with %s", header);
   r->token = (struct token){.rest = text + strlen(header), .line = 1};
   scan_advance(r);
   while (scan_take(r, "OPTION"))
      read_option(r);
   r->out->statements = r->token.start;
   while (!scan_take(r, "END")) {
      if (r->token.kind == TOKEN_END)
         fail_load(r, "the program has no END");
      read_statement(r);
   }
   resolve_branch_labels(r);
   check_whole_program(r);
}

const struct assembly *assemble(struct arena *arena, enum arbsl_stage stage, const char *text,
                                const struct arbsl_arb_profile *profile)
{
   static const struct arbsl_arb_profile unlimited = {.capabilities = ~0u};
   struct reader *r = ARENA_NEW(arena, struct reader);
   r->arena = arena;
   r->profile = profile ? profile : &unlimited;
   r->out = ARENA_NEW(arena, struct assembly);
   *r->out = (struct assembly){
      .text = text, .stage = stage, .language = stage == ARBSL_STAGE_VERTEX ? VP : FP};
   if (!setjmp(r->escape))
      read_program(r, text);
   return r->out;
}
