/* The interpreter. Each lane has a place of its own, and those at the same place run together. */
#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "machine.h"
#include "random.h"
#include "util/macros.h"

struct loop {
   unsigned start;
   int iterations_left;
   bool has_index; /* a LOOP, not a REP */
   float index, increment;
};

struct lane {
   struct invocation *io;
   struct value *temporaries;
   struct value addresses[2];
   struct value codes[2]; /* the values that set them */
   unsigned next, executed;
   struct loop loops[MAX_LOOP_DEPTH];
   struct call {
      unsigned next, loop_depth;
      bool is_address; /* from PUSHA */
      struct value address;
   } calls[MAX_CALL_DEPTH];
   unsigned loop_depth, call_depth;
   /* For the instruction that is running. */
   bool is_active;
   struct value sources[3];
};

struct machine {
   const struct assembly *assembly;
   const struct environment *environment;
   struct lane lanes[LANES];
   unsigned lane_count;
};

static float garbage;

void set_garbage(float number)
{
   garbage = number;
}

struct value undefined_register(void)
{
   return (struct value){{garbage, garbage, garbage, garbage},
                         {UNDEFINED, UNDEFINED, UNDEFINED, UNDEFINED}};
}

/* ---- Operands ---- */

/* In a fragment program, A0.x is the index of the innermost LOOP. */
static struct value address_of(const struct lane *lane, struct relative relative)
{
   for (unsigned depth = lane->loop_depth; depth--;)
      if (lane->loops[depth].has_index)
         return (struct value){.at = {fmaxf(lane->loops[depth].index, 0)}};
   const struct value *address = &lane->addresses[relative.address];
   return (struct value){{address->at[relative.component]}, {address->taints[relative.component]}};
}

/* -1 if it is outside its array. */
static int index_of(const struct lane *lane, const struct operand *operand)
{
   struct relative relative = operand->relative;
   if (!relative.count)
      return operand->index;
   float index = address_of(lane, relative).at[0] + operand->index;
   return index >= relative.first && index < relative.first + relative.count ? (int)index : -1;
}

static struct value *registers_of(struct lane *lane, enum file file)
{
   struct value *const files[] = {
      [FILE_TEMPORARY] = lane->temporaries,
      [FILE_ATTRIBUTE] = lane->io->attributes,
      [FILE_RESULT] = lane->io->results,
      [FILE_ADDRESS] = lane->addresses,
   };
   return files[file];
}

static struct value fetch(const struct machine *m, struct lane *lane, const struct operand *operand)
{
   int index = index_of(lane, operand);
   if (index < 0)
      return undefined_register();
   struct value value = operand->file == FILE_PARAMETER ? m->environment->parameters[index]
                                                        : registers_of(lane, operand->file)[index];
   for (int i = 0; operand->relative.count && i < 4; i++)
      value.taints[i] |= address_of(lane, operand->relative).taints[0];
   return value;
}

/* With no suffix, an instruction need be no more precise than its destination. */
static enum precision precision_of(const struct instruction *instruction)
{
   bool follows_result =
      !instruction->has_precision && strpbrk(instruction->opcode->suffixes, "Hh");
   return follows_result && instruction->result.is_short ? PRECISION_HALF : instruction->precision;
}

static struct value load(const struct machine *m, struct lane *lane, const struct operand *operand,
                         enum precision precision)
{
   struct value from = fetch(m, lane, operand), value = {0};
   for (int i = 0; i < 4; i++) {
      unsigned selected = operand->swizzle[i];
      float x = selected < 4 ? from.at[selected] : selected == SELECT_ONE;
      x = round_to(precision, operand->absolute ? fabsf(x) : x);
      value.at[i] = operand->negated >> i & 1 ? -x : x;
      value.taints[i] = selected < 4 ? from.taints[selected] : 0;
   }
   return value;
}

static uint8_t taint_of(const struct value *value, unsigned components)
{
   uint8_t taint = 0;
   for (int i = 0; i < 4; i++)
      taint |= components >> i & 1 ? value->taints[i] : 0;
   return taint;
}

/* For each component, 1 if the condition holds and 0 if not. */
static struct value test(const struct lane *lane, const struct condition *condition)
{
   const struct value *codes = &lane->codes[condition->code_register];
   struct value passed = {0};
   for (int i = 0; i < 4; i++) {
      float x = codes->at[condition->swizzle[i]];
      enum condition_code code = x < 0 ? CODE_LT : x > 0 ? CODE_GT : x == 0 ? CODE_EQ : CODE_UN;
      passed.at[i] = (condition->passes & code) != 0;
      if (condition->passes && condition->passes != CODE_ANY)
         passed.taints[i] = codes->taints[condition->swizzle[i]];
   }
   return passed;
}

/* Whether any component is true. One that is surely true settles it, whatever the others are. */
static bool decide(struct lane *lane, struct value passed)
{
   bool is_taken = false;
   for (int i = 0; i < 4; i++) {
      if (passed.at[i] && !passed.taints[i])
         return true;
      is_taken |= passed.at[i] != 0;
   }
   if (!lane->io->is_killed)
      lane->io->taint |= taint_of(&passed, 0xf);
   return is_taken;
}

static void store(struct lane *lane, const struct instruction *instruction, struct value value)
{
   struct value passed = test(lane, &instruction->condition);
   int index = index_of(lane, &instruction->result);
   if (index < 0) {
      lane->io->fault = "a result's index is out of range";
      return;
   }
   struct value *targets[] = {&registers_of(lane, instruction->result.file)[index],
                              &lane->codes[instruction->code_register]};
   for (int i = 0; i < 4; i++) {
      float x = round_to(instruction->precision, value.at[i]);
      if (instruction->result.is_short)
         x = round_to(PRECISION_HALF, x);
      if (instruction->saturates)
         x = fminf(fmaxf(x, instruction->is_signed ? -1 : 0), 1);
      for (int t = 0; instruction->write_mask >> i & 1 && t <= instruction->sets_codes; t++) {
         if (passed.at[i]) {
            targets[t]->at[i] = x;
            targets[t]->taints[i] = value.taints[i];
         }
         targets[t]->taints[i] |= passed.taints[i];
      }
   }
}

/* ---- Arithmetic ---- */

/* What a result's taint has beyond that of the components in the opcode's `reads`. */
static uint8_t own_taint(enum mnemonic op, const struct value *sources, int i)
{
   float x = sources[0].at[0];
   switch (op) {
   case ASM_CMP:
      return sources[sources[0].at[i] < 0 ? 1 : 2].taints[i];
   case ASM_NRM:
   case ASM_XPD:
      return i == 3 ? UNDEFINED : 0;
   case ASM_SCS:
      return i >= 2 || fabsf(x) > (float)M_PI ? UNDEFINED : 0;
   case ASM_COS:
   case ASM_SIN:
      return isfinite(x) ? 0 : DOUBTFUL;
   case ASM_LG2:
   case ASM_POW:
   case ASM_RSQ:
      return x < 0 ? DOUBTFUL : 0;
   default:
      return 0;
   }
}

static struct value compute(const struct machine *m, const struct instruction *instruction,
                            const struct value *sources)
{
   const struct opcode *opcode = instruction->opcode;
   double wide[3][4];
   for (int i = 0; i < 12; i++)
      wide[i / 4][i % 4] = sources[i / 4].at[i % 4];
   struct value result = {0};
   for (int i = 0; i < 4; i++) {
      if (!(instruction->write_mask >> i & 1))
         continue;
      double exact = opcode->evaluate(wide[0], wide[1], wide[2], i);
      result.at[i] =
         (float)exact == exact ? (float)exact : jitter((float)exact, m->environment->noise);
      /* The chips have no denormals, but MOV must keep packed numbers. */
      if (opcode->op != ASM_MOV && fpclassify(result.at[i]) == FP_SUBNORMAL)
         result.at[i] *= 0;
      result.taints[i] = own_taint(opcode->op, sources, i);
      if (result.taints[i] & UNDEFINED && opcode->op != ASM_CMP)
         result.at[i] = garbage;
      for (unsigned s = 0; s < instruction->source_count; s++)
         result.taints[i] |= taint_of(&sources[s], opcode->reads[s] >> 4 * i);
   }
   return result;
}

static struct value convert(const struct opcode *opcode, const struct value *source)
{
   bool reads_two = opcode->op == ASM_PK2H || opcode->op == ASM_PK2US;
   struct value result;
   for (int i = 0; i < 4; i++) {
      result.at[i] = opcode->class == IS_PACKING ? pack_fields(opcode->op, source->at)
                                                 : unpack_field(opcode->op, source->at[0], i);
      result.taints[i] = taint_of(source, reads_two ? 0x3 : 0xf);
   }
   return result;
}

/* Of the first source, from a lane to its neighbour in x (step 1) or in y (step 2). */
static struct value difference(const struct machine *m, unsigned lane, unsigned step,
                               bool is_projective)
{
   const struct lane *low = &m->lanes[lane & ~step], *high = &m->lanes[lane | step];
   const struct value *from = low->sources, *to = high->sources;
   struct value result = {0};
   for (int i = 0; i < 4; i++) {
      if (!low->is_active || !high->is_active) {
         result.taints[i] = DOUBTFUL;
         continue;
      }
      result.at[i] = is_projective ? to->at[i] / to->at[3] - from->at[i] / from->at[3]
                                   : to->at[i] - from->at[i];
      result.taints[i] = from->taints[i] | to->taints[i];
   }
   return result;
}

static struct value sample(const struct machine *m, const struct instruction *instruction,
                           unsigned lane)
{
   static const unsigned axes_of[] = {
      [ARBSL_TEXTURE_1D] = 1,   [ARBSL_TEXTURE_2D] = 3,        [ARBSL_TEXTURE_3D] = 7,
      [ARBSL_TEXTURE_CUBE] = 7, [ARBSL_TEXTURE_RECTANGLE] = 3,
   };
   enum mnemonic op = instruction->opcode->op;
   const struct value *sources = m->lanes[lane].sources;
   unsigned axes = axes_of[instruction->sampler.target];
   bool reads_w = op != ASM_TEX && op != ASM_TXD;
   uint8_t taint = taint_of(sources, axes | instruction->sampler.shadow << 2 | reads_w << 3);

   /*
    * ARB_fragment_program section 3.11.6.2, which the NV options leave as it is. The TXP of
    * NV_vertex_program3 has no such rule.
    */
   if (op == ASM_TXP && m->assembly->stage == ARBSL_STAGE_FRAGMENT && sources->at[3] <= 0)
      return undefined_register();

   struct lookup lookup = {
      .sampler = instruction->sampler,
      .has_gradients = op != ASM_TXL && m->assembly->stage == ARBSL_STAGE_FRAGMENT,
      .lod = op == ASM_TXB || op == ASM_TXL ? sources->at[3] : 0,
   };
   for (int i = 0; i < 3; i++)
      lookup.coordinates[i] = op == ASM_TXP ? sources->at[i] / sources->at[3] : sources->at[i];
   for (unsigned way = 0; lookup.has_gradients && way < 2; way++) {
      /* A quad has one level of detail. */
      struct value gradient =
         op == ASM_TXD ? sources[1 + way] : difference(m, 0, 1 << way, op == ASM_TXP);
      taint |= taint_of(&gradient, axes);
      for (int i = 0; i < 3; i++)
         lookup.gradients[way][i] = axes >> i & 1 ? gradient.at[i] : 0;
   }
   struct value color = {.taints = {taint, taint, taint, taint}};
   struct noise noise = m->environment->noise;
   bool is_rough = noise.seed && noise.is_coarse;
   /* OpenGL lets a driver approximate the level of detail, and chips filter with 8-bit weights. */
   if (is_rough && lookup.has_gradients)
      lookup.lod += random_float(&noise.seed, -0.5f, 0.5f);
   m->environment->sample(&lookup, color.at);
   for (int i = 0; is_rough && i < 4; i++)
      color.at[i] += random_float(&noise.seed, -1, 1) / 512;
   return color;
}

/* ---- Control ---- */

static void kill_if(struct lane *lane, const struct instruction *instruction)
{
   struct value passed = lane->sources[0];
   for (int i = 0; i < 4; i++)
      passed.at[i] = passed.at[i] < 0;
   /* The lane runs on, for the derivatives of its neighbours. */
   if (decide(lane, instruction->source_count ? passed : test(lane, &instruction->condition)))
      lane->io->is_killed = true;
}

static void start_loop(struct lane *lane, const struct instruction *instruction)
{
   const float *given = lane->sources[0].at;
   float count = floorf(given[0]);
   lane->io->taint |= lane->sources[0].taints[0];
   if (lane->loop_depth == MAX_LOOP_DEPTH)
      lane->io->fault = "loops are nested too deeply";
   else if (count > MAX_LOOP_COUNT)
      lane->io->fault = "a loop count is over 255";
   else if (count > 0)
      lane->loops[lane->loop_depth++] =
         (struct loop){.start = lane->next - 1,
                       .iterations_left = (int)count,
                       .has_index = instruction->opcode->op == ASM_LOOP,
                       .index = floorf(given[1]),
                       .increment = floorf(given[2])};
   else
      lane->next = instruction->jump + 1;
}

static void end_iteration(struct lane *lane)
{
   struct loop *loop = &lane->loops[lane->loop_depth - 1];
   loop->index += loop->increment;
   if (--loop->iterations_left)
      lane->next = loop->start + 1;
   else
      lane->loop_depth--;
}

static void push(struct lane *lane, struct call entry)
{
   if (lane->call_depth == MAX_CALL_DEPTH)
      lane->io->fault = "the call stack overflows";
   else
      lane->calls[lane->call_depth++] = entry;
}

static void call(struct lane *lane, unsigned target)
{
   push(lane, (struct call){.next = lane->next, .loop_depth = lane->loop_depth});
   lane->next = target;
}

static void return_from_call(struct lane *lane, unsigned end)
{
   struct call back =
      lane->call_depth ? lane->calls[--lane->call_depth] : (struct call){.next = end};
   if (back.is_address)
      lane->io->fault = "RET finds an address register on the stack";
   lane->next = back.next;
   lane->loop_depth = back.loop_depth;
}

static void pop_address(struct lane *lane, const struct instruction *instruction)
{
   if (lane->call_depth && lane->calls[lane->call_depth - 1].is_address)
      store(lane, instruction, lane->calls[--lane->call_depth].address);
   else
      lane->io->fault = "POPA finds no address register on the stack";
}

static void branch(const struct assembly *assembly, struct lane *lane,
                   const struct instruction *instruction)
{
   enum mnemonic op = instruction->opcode->op;
   bool holds = decide(lane, test(lane, &instruction->condition));
   if (op == ASM_ELSE || (op == ASM_IF && !holds))
      lane->next = instruction->jump + 1;
   else if (op == ASM_LOOP || op == ASM_REP)
      start_loop(lane, instruction);
   else if (op == ASM_ENDLOOP || op == ASM_ENDREP)
      end_iteration(lane);
   else if (op == ASM_BRK && holds)
      lane->next = assembly->instructions.items[lane->loops[--lane->loop_depth].start].jump + 1;
   else if (op == ASM_BRA && holds)
      lane->next = instruction->jump;
   else if (op == ASM_CAL && holds)
      call(lane, instruction->jump);
   else if (op == ASM_PUSHA)
      push(lane, (struct call){.is_address = true, .address = lane->sources[0]});
   else if (op == ASM_POPA)
      pop_address(lane, instruction);
   else if (op == ASM_RET && holds)
      return_from_call(lane, assembly->instructions.count);
}

static void perform(struct machine *m, const struct instruction *instruction, unsigned index)
{
   struct lane *lane = &m->lanes[index];
   const struct opcode *opcode = instruction->opcode;
   lane->next++;
   if (++lane->executed > MAX_EXECUTED && m->assembly->language & (VP2 | FP2))
      lane->io->fault = "the program executes over 65536 instructions";
   else if (opcode->class == IS_FLOW)
      branch(m->assembly, lane, instruction);
   else if (opcode->op == ASM_KIL)
      kill_if(lane, instruction);
   else if (opcode->class == IS_TEXTURE)
      store(lane, instruction, sample(m, instruction, index));
   else if (opcode->class != IS_ALU)
      store(lane, instruction, convert(opcode, lane->sources));
   else if (opcode->op == ASM_DDX || opcode->op == ASM_DDY)
      store(lane, instruction, difference(m, index, opcode->op == ASM_DDX ? 1 : 2, false));
   else
      store(lane, instruction, compute(m, instruction, lane->sources));
}

static bool is_running(const struct machine *m, const struct lane *lane)
{
   return lane->next < m->assembly->instructions.count && !lane->io->fault;
}

static bool is_behind(const struct lane *a, const struct lane *b)
{
   return a->call_depth != b->call_depth ? a->call_depth > b->call_depth : a->next < b->next;
}

/* The lanes that are furthest behind go first, so all meet again after a block. */
static bool step(struct machine *m)
{
   struct lane *end = m->lanes + m->lane_count, *last = NULL;
   for (struct lane *lane = m->lanes; lane < end; lane++)
      if (is_running(m, lane) && (!last || is_behind(lane, last)))
         last = lane;
   if (!last)
      return false;
   const struct instruction *instruction = &m->assembly->instructions.items[last->next];
   for (struct lane *lane = m->lanes; lane < end; lane++) {
      lane->is_active = is_running(m, lane) && !is_behind(last, lane);
      for (unsigned i = 0; lane->is_active && i < instruction->source_count; i++)
         lane->sources[i] = load(m, lane, &instruction->sources[i], precision_of(instruction));
   }
   for (unsigned i = 0; i < m->lane_count; i++)
      if (m->lanes[i].is_active)
         perform(m, instruction, i);
   return true;
}

void execute_assembly(const struct assembly *assembly, const struct environment *environment,
                      struct invocation *invocations, unsigned count)
{
   size_t stride = assembly->temporary_count + 1;
   struct value *temporaries = calloc(LANES * stride, sizeof *temporaries);
   if (!temporaries)
      err(1, "temporaries");
   for (size_t i = 0; i < LANES * stride; i++)
      temporaries[i] = undefined_register();

   struct machine m = {assembly, environment, .lane_count = count};
   for (unsigned i = 0; i < count; i++) {
      struct invocation *io = &invocations[i];
      m.lanes[i] = (struct lane){io,
                                 temporaries + i * stride,
                                 {undefined_register(), undefined_register()},
                                 .next = assembly->entry};
      for (int slot = 0; slot < SLOT_COUNT; slot++)
         io->results[slot] = slot >= SLOT_CLIP ? (struct value){0} : undefined_register();
   }
   while (step(&m))
      continue;
   for (unsigned i = 0; assembly->stage == ARBSL_STAGE_FRAGMENT && i < count; i++)
      invocations[i].results[RESULT_DEPTH].at[2] =
         clamp_color(invocations[i].results[RESULT_DEPTH].at[2]);
   free(temporaries);
}
