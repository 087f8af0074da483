/* A program's header, options and statements. */
#include "reader.h"

static const struct option {
   const char *name;
   unsigned stage, adds;  /* enum language */
   unsigned needs;        /* enum arbsl_arb_capability */
   unsigned instructions; /* that it takes from the limit */
} options[] = {
   {"ARB_position_invariant", VP, POSITION_INVARIANT, .instructions = 4},
   {"NV_vertex_program2", VP, VP2, ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2},
   {"NV_vertex_program3", VP, VP2 | VP3, ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3},
   {"ARB_fog_linear", FP, FOG, .instructions = 2},
   {"ARB_fog_exp", FP, FOG, .instructions = 3},
   {"ARB_fog_exp2", FP, FOG, .instructions = 4},
   {"ARB_precision_hint_fastest", FP, PRECISION_HINT},
   {"ARB_precision_hint_nicest", FP, PRECISION_HINT},
   {"ARB_fragment_program_shadow", FP, SHADOW, ARBSL_ARB_HAS_SHADOW},
   {"ARB_draw_buffers", FP, DRAW_BUFFERS, ARBSL_ARB_HAS_DRAW_BUFFERS},
   {"ATI_draw_buffers", FP, DRAW_BUFFERS, ARBSL_ARB_HAS_ATI_DRAW_BUFFERS},
   {"NV_fragment_program", FP, FP1, ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM},
   {"NV_fragment_program2", FP, FP1 | FP2, ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2},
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
