/* What no driver at hand can confirm: the NV options and the limits, against the specifications. */
#include <stdio.h>

#include "../support/harness.h"
#include "machine.h"
#include "util/text.h"

#define V0 "!!ARBvp1.0 TEMP t, u; ADDRESS a; "
#define V2 "!!ARBvp1.0 OPTION NV_vertex_program2; TEMP t, u; ADDRESS a; "
#define V3 "!!ARBvp1.0 OPTION NV_vertex_program3; TEMP t, u; ADDRESS a; "
#define F0 "!!ARBfp1.0 TEMP t, u; "
#define F1 "!!ARBfp1.0 OPTION NV_fragment_program; TEMP t, u; SHORT TEMP h; "
#define F2 "!!ARBfp1.0 OPTION NV_fragment_program2; TEMP t, u; SHORT TEMP h; "
#define ARRAY "PARAM p[] = {10, 11, 12}; "
#define DEPENDENT "TEX t, t, texture, 2D; "
#define TWICE(text) text text

/* Each program gets an END. */
static const struct refusal {
   const char *text, *error, *profile;
} refusals[] = {
   {.text = F0 "MOVC t, u;", .error = "not an instruction"},
   {.text = F0 "MOV t, |u|;", .error = "expected a number"},
   {.text = F0 "RCP t, 2;", .error = "needs one component"},
   {.text = F0 "MOV result.color[1], t;", .error = "not in this language"},
   {.text = F1 "RCP t, 2.0.x;", .error = "expected ';'"},
   {.text = F1 "IF GT.x; ENDIF;", .error = "not an instruction"},
   {.text = F1 "TXL t, u, texture, 2D;", .error = "not an instruction"},
   {.text = F1 "TEXH t, u, texture, 2D;", .error = "not an instruction"},
   {.text = F1 "RCPX t, u.x;", .error = "not an instruction"},
   {.text = F1 "CMPC t, u, u, u;", .error = "not an instruction"},
   {.text = F1 "MOV t, fragment.facing;", .error = "not in this language"},
   {.text = F1 "MOV t (GT1), u;", .error = "expected a condition"},
   {.text = F1 "RFL t, u, u;", .error = "cannot write w"},
   {.text = F1 "PK2H h, u;", .error = "SHORT"},
   {.text = F1 "UP4B t, h.x;", .error = "SHORT"},
   {.text = F1 "TEMP ADDH_SAT;", .error = "reserved"},
   {.text = F1 "SHORT OUTPUT o = result.color; MOV o, t; MOV result.color, t;",
    .error = "two sizes"},
   {.text = F2 "IF GT.x;", .error = "no end"},
   {.text = F2 "IF (GT.x); ENDIF;", .error = "expected a condition"},
   {.text = F2 "IF GT; ELSE; ELSE; ENDIF;", .error = "has no IF"},
   {.text = F2 "REP 2; IF GT; ENDREP; ENDIF;", .error = "has no REP"},
   {.text = F2 "LOOP 2; ENDREP;", .error = "has no REP"},
   {.text = F2 "BRK;", .error = "outside a loop"},
   {.text = F2 "REP t; ENDREP;", .error = "must be a parameter"},
   {.text = F2 "REP 2; " TWICE(TWICE("REP 2; ")), .error = "nested too deeply"},
   {.text = F2 "IF GT; inner: ENDIF;", .error = "inside a block"},
   {.text = F2 "BRA on; on:", .error = "not an instruction"},
   {.text = F2 "REP 2; MOV t, fragment.texcoord[A0.x]; ENDREP;", .error = "inside a LOOP"},
   {.text = F2 "LOOP 2; MOV t, fragment.texcoord[A0.x + 10]; ENDLOOP;", .error = "out of range"},
   {.text = F2 ARRAY "LOOP 2; MOV t, p[A0.x]; ENDLOOP;", .error = "only a vertex program"},
   {.text = V0 ARRAY "MOV t, p[a.x + 64];", .error = "out of range"},
   {.text = V0 ARRAY "MOV t, p[a.x - 65];", .error = "out of range"},
   {.text = V0 "MOV t, 3000000000;", .error = "too large"},
   {.text = V0 "ADD t, vertex.normal, vertex.attrib[2];", .error = "aliases"},
   {.text = V0 "ADD t, vertex.position, vertex.attrib[0];", .error = "attrib[0] aliases"},
   {.text = V0 "ADD t, vertex.attrib[4], vertex.color.secondary;", .error = "attrib[4] aliases"},
   {.text = V0 "ADD t, vertex.texcoord[7], vertex.attrib[15];", .error = "attrib[15] aliases"},
   {.text = V0 "ATTRIB unread = vertex.fogcoord; MOV t, vertex.attrib[5];",
    .error = "attrib[5] aliases"},
   {.text = V2 "MOV_SAT t, u;", .error = "not an instruction"},
   {.text = V2 "CMP t, u, u, u;", .error = "not an instruction"},
   {.text = V2 "TEX t, u, texture, 2D;", .error = "not an instruction"},
   {.text = V2 "BRA nowhere;", .error = "not defined"},
   {.text = V2 "MOV result.clip[6], t;", .error = "not in this language"},
   {.text = V2 "MOV t, vertex.texcoord[a.x];", .error = "no relative addressing"},
   {.text = V2 "ADDRESS b, c;", .error = "too many address"},
   {.text = V3 "TXD t, u, u, u, texture, 2D;", .error = "not an instruction"},
   {.text = V3 "TEX t, u, texture, SHADOW2D;", .error = "not a texture target"},
   {.text = V3 "POPAC a;", .error = "not an instruction"},
   {.text = "!!ARBfp1.0 OPTION ARB_fog_exp; OPTION ARB_fog_linear;", .error = "excludes"},
   {.text = F2, .error = "lacks the option", .profile = "nv30"},
   {.text = V3, .error = "lacks the option", .profile = "nv30"},
   {.text = F0 TWICE(TWICE(DEPENDENT)) "KIL t;", .error = "5 indirections", .profile = "r300"},
   {.text = F0 TWICE(TWICE(TWICE(TWICE(TWICE(TWICE("MOV t, u;")))))),
    .error = "64 ALU instructions",
    .profile = "minimum"},
   {.text = F0 "MOV t, fragment.texcoord[2];", .error = "beyond the 2", .profile = "minimum"},
   {.text = F0 "PARAM p[] = {program.local[0..23], 1};",
    .error = "25 parameters",
    .profile = "minimum"},
   {.text = V3 "TEX t, u, texture[0], 2D; TEX t, u, texture[1], 2D; TEX t, u, texture[2], 2D;"
               "TEX t, u, texture[3], 2D; TEX t, u, texture[9], 2D;",
    .error = "5 vertex textures",
    .profile = "nv40"},
};

static const struct count {
   const char *text;
   enum arbsl_arb_resource resource;
   unsigned expected;
} counts[] = {
   {F0, ARBSL_ARB_INDIRECTIONS, 1},
   {F0 "TEX t, fragment.color, texture, 2D; TEX u, fragment.color, texture, 2D;",
    ARBSL_ARB_INDIRECTIONS, 1},
   {F0 "MOV u.x, 1; TEX t, u.y, texture, 2D;", ARBSL_ARB_INDIRECTIONS, 2},
   {F0 "MOV result.color, t; TEX t, fragment.color, texture, 2D;", ARBSL_ARB_INDIRECTIONS, 2},
   {F0 "KIL t; MOV t, u;", ARBSL_ARB_TEX_INSTRUCTIONS, 1},
   {F0 "MAD t, 2, {2, 2, 2, 2}, {2};", ARBSL_ARB_PARAMETERS, 2},
   {F0 "ADD t, state.material.diffuse, state.material.front.diffuse;", ARBSL_ARB_PARAMETERS, 1},
   {V0 "PARAM p[] = {1, 1}; ADD t, p[0], 1;", ARBSL_ARB_PARAMETERS, 1},
   {V0 "PARAM p[] = {1, 1}; ADD t, p[a.x - 64], 1;", ARBSL_ARB_PARAMETERS, 2},
   {V2 "start: BRA start;", ARBSL_ARB_INSTRUCTIONS, 1},
};

/*
 * What `t` holds at the end in the first lane, with ? for an undefined component; or the fault.
 * Component i of attribute n is n + i * lane. A lookup gives (s, lod, ds/dx, dt/dy).
 */
static const struct run {
   const char *text, *expected;
} runs[] = {
   {F0 "MOV t.xy, 1; MUL t.y, u, 0;", "1 ? ? ?"},
   {F0 "MOV u.x, 1; CMP t, {-1, 1, -1, 0}, u.x, u.y;", "1 ? 1 ?"},
   {F0 "TXP t, {6, 0, 0, 2}, texture, 2D;", "3 0 0 0"},
   {F0 "TXP t, {6, 0, 0, -2}, texture, 2D;", "? ? ? ?"},
   {F0 "TXP t, {6, 0, 0, 0}, texture, 2D;", "? ? ? ?"},
   {F2 "TXP t, {6, 0, 0, -2}, texture, 2D;", "? ? ? ?"},
   {V3 "TXP t, {6, 0, 0, -2}, texture, 2D;", "-3 0 0 0"},
   {F1 "MOV t, -|{-1, 2, -3, 4}.wzyx|;", "-4 -3 -2 -1"},
   {F1 "MOV t (EQ), 1; MOV t (NE), 2;", "1 1 1 1"},
   {F1 "MOVC t, {-2, 0, 2, 5}; MOV t (GE.zyxx), 7;", "7 7 2 5"},
   {F1 "RCP u, 0; MULC u, u, 0; MOV t, 0; MOV t.x (NE), 1; MOV t.y (LE), 1; MOV t.z (GT), 1;",
    "1 0 0 0"},
   {F1 "MOVC t, {-1, 0, 1, 1}; MOVC t (NE), 0; ADD t (EQ), t, 3;", "3 3 3 3"},
   {F1 "MOV h, {2049, 2051, 65520, 4e-8}; MOV t, h;", "2048 2052 inf 5.96046e-08"},
   {F1 "SUBH t, 2049, 2048;", "0 0 0 0"},
   {F1 "SUB h, 2049, 2048; SUBR h.x, 2049, 2048; MOV t, h;", "1 0 0 0"},
   {F1 "MOVRC h, 1e-9; MOV t, 1; MOV t (GT), 2;", "1 1 1 1"},
   {F1 "MOVX t, {3, -3, 0.0004, 0.001};", "1.99902 -2 0 0.000976562"},
   {F1 "PK2H u, {-1.5, 6e-8}; UP2H t, u.x;", "-1.5 5.96046e-08 -1.5 5.96046e-08"},
   {F1 "PK2H u, {1, 1}; UP4UB t, u.x; MUL t, t, 255;", "0 60 0 60"},
   {F1 "PK4B u, {-2, 0, 1, 2}; UP4B t, u.x; MUL t, t, 127;", "-128 0 127 127"},
   {F1 "PK4UB u, {1, 1, -1, 0}; UP2US t, u.x;", "1 0 1 0"},
   {F1 "RFL t.xyz, {0, 2, 0}, {1, 2, 3};", "-1 2 -3 ?"},
   {F1 "X2D t, {1, 2}, {10, 100}, {1, 2, 3, 4};", "211 432 211 432"},
   {F1 "SGT t.x, 1, 1; SLE t.y, 1, 1; SNE t.z, 1, 2; SEQ t.w, 1, 2;", "0 1 1 0"},
   {F1 "DDX t.xy, fragment.texcoord; DDY t.zw, fragment.texcoord;", "0 1 4 6"},
   {F1 "TXD t, 1, 2, 3, texture, 2D;", "1 0 2 3"},
   {F1 "MOVC t, {1, 1, -1, 1}; KIL LT.z;", "killed"},
   {F1 "MOVC t, {1, 1, -1, 1}; KIL LT.xyww;", "1 1 -1 1"},
   {F2 "TXL t, {1, 2, 3, 4}, texture, 2D;", "1 4 0 0"},
   {F2 "NRM t, {0, 3, 4, 9};", "0 0.6 0.8 ?"},
   {F2 "DP2 t.x, {1, 2, 3}, 2; DP2A t.y, {1, 2}, 2, {5, 6}; DIV t.z, 6, 4; MOV_SSAT t.w, -3;",
    "6 11 1.5 -1"},
   {F2 "MOVC t, {0, 1, 0, 0}; IF GT; MOV t.x, 5; IF GT.x; MOV t.z, 6; ELSE; MOV t.w, 7; ENDIF; "
       "ELSE; MOV t, 9; ENDIF;",
    "5 1 0 7"},
   {F2 "MOV t, 0; REP 3.5; ADD t.x, t, 1; REP 2; ADD t.y, t, 1; ENDREP; REP 0; MOV t, 9; ENDREP; "
       "ENDREP;",
    "3 6 0 0"},
   {F2 "MOV t, 0; REP 2; REP 9; ADD t.x, t, 1; SUBC u, t.x, 4; BRK (GE.x); ENDREP; ADD t.y, t, 1; "
       "ENDREP;",
    "5 2 0 0"},
   {F2 "MOV t, 0; LOOP {3, 1, 2}; ADD t, t, fragment.texcoord[A0.x + 1]; ENDLOOP;", "36 36 36 36"},
   {F2 "twice: ADD t, t, t; RET; main: MOV t, 1; CAL twice; CAL twice (FL); CAL twice;", "4 4 4 4"},
   {F2 "REP 256; ENDREP;", "a loop count is over 255"},
   {F2 "REP 255; REP 255; MOV t, 1; ENDREP; ENDREP;",
    "the program executes over 65536 instructions"},
   {V0 ARRAY "ARL a.x, {-0.5}.x; MOV t, p[a.x + 3]; MOV t.w, p[a.x];", "12 12 12 ?"},
   {V2 "MOV t, 0; again: ADD t, t, 2; SUBC u, t, 5; BRA again (LT.x);", "6 6 6 6"},
   {V2 "SSG t, {-3, 0, 2}; RCC t.w, 0;", "-1 0 1 1.84467e+19"},
   {V2 ARRAY "ARR a, {0.5, 1.5, 1, -2}; MOV t.x, p[a.x]; MOV t.y, p[a.y]; ARA a, a; MOV t.z, "
             "p[a.x]; MOV t.w, p[a.w];",
    "10 12 11 10"},
   {V2 "self: CAL self;", "the call stack overflows"},
   {V3 "MOVC0 t, -1; MOVC1_SAT t, 2; MOV t.x (LT), 5; MOV t.y (GT1), 6; MOV t.z (GT0), 7;",
    "5 6 1 1"},
   {V3 "TXB t, {1, 2, 3, 4}, texture, 2D;", "1 4 0 0"},
   {V3 "ARL a, 2; PUSHA a; ARL a, 0; POPA a; MOV t, vertex.texcoord[a.y + 1];", "11 11 11 11"},
   {V3 "POPA a;", "POPA finds no address register on the stack"},
   {V3 "ARL a, 8; MOV result.texcoord[a.x], 1;", "a result's index is out of range"},
};

static jmp_buf escape;
static struct arena arena = {.escape = &escape};

static const struct assembly *load(const char *text, const char *ending, const char *profile)
{
   return assemble(&arena, strstr(text, "ARBvp") ? ARBSL_STAGE_VERTEX : ARBSL_STAGE_FRAGMENT,
                   arena_printf(&arena, "%s %s END", text, ending),
                   profile ? arbsl_arb_find_profile(profile) : NULL);
}

static void report(bool is_good, const char *text, const char *actual)
{
   EXPECT(is_good, "%s\n   gives: %s", text, actual);
}

static void echo_lookup(const struct lookup *lookup, float *color)
{
   const float echo[] = {lookup->coordinates[0], lookup->lod, lookup->gradients[0][0],
                         lookup->gradients[1][1]};
   memcpy(color, echo, sizeof echo);
}

static const char *describe_run(const char *text)
{
   const struct assembly *assembly = load(text, "MOV result.color, t;", NULL);
   if (assembly->error)
      return assembly->error;
   struct value *values = ARENA_ARRAY(&arena, struct value, assembly->parameters.count);
   for (unsigned i = 0; i < assembly->parameters.count; i++)
      memcpy(values[i].at, assembly->parameters.items[i].constant, sizeof values[i].at);
   struct invocation lanes[LANES] = {0};
   for (int lane = 0; lane < LANES; lane++)
      for (int i = 0; i < 4 * SLOT_COUNT; i++)
         lanes[lane].attributes[i / 4].at[i % 4] = (i >> 2) + i % 4 * lane;
   execute_assembly(assembly, &(struct environment){.parameters = values, .sample = echo_lookup},
                    lanes, LANES);
   if (lanes->fault || lanes->is_killed)
      return lanes->fault ? lanes->fault : "killed";

   struct value color =
      lanes->results[assembly->stage == ARBSL_STAGE_VERTEX ? SLOT_COLOR : RESULT_COLOR];
   struct text description = {.arena = &arena};
   for (int i = 0; i < 4; i++)
      text_printf(&description, color.taints[i] ? " ?" : " %g", color.at[i]);
   return text_string(&description) + 1;
}

static void refusals_name_their_cause(void)
{
   for (const struct refusal *row = refusals; row < refusals + COUNT_OF(refusals); row++) {
      const char *error = load(row->text, "", row->profile)->error;
      report(error && strstr(error, row->error), row->text, error ? error : "no error");
   }
}

static void resources_are_counted(void)
{
   for (const struct count *row = counts; row < counts + COUNT_OF(counts); row++) {
      const struct assembly *assembly = load(row->text, "", NULL);
      report(!assembly->error && assembly->usage[row->resource] == row->expected, row->text,
             assembly->error ? assembly->error : "another count");
   }
}

static void programs_give_their_values(void)
{
   for (const struct run *row = runs; row < runs + COUNT_OF(runs); row++) {
      const char *actual = describe_run(row->text);
      report(!strcmp(actual, row->expected), row->text, actual);
   }
}

static void in_arena(void (*run)(void))
{
   if (setjmp(escape))
      abandon_tests();
   run();
   arena_free(&arena);
}

const struct test tests[] = {
   TEST_IN(in_arena, refusals_name_their_cause),
   TEST_IN(in_arena, resources_are_counted),
   TEST_IN(in_arena, programs_give_their_values),
   {0},
};
