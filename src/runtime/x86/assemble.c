/* Makes the bytes of a listing whose values have their places, and all that is not a vector's. */
#include "runtime/x86/listing.h"

/* AX, DX and DI serve the loads from tables. */
enum { FRAME = BX, ROWS = SI, ITERATIONS_LEFT = BP };

static const uint8_t kept_registers[] = {BX, BP, SI, DI};

/* A branch or a loop that is open. A jump is known by where it ends. */
struct nest {
   size_t start, exit_jump, overrun_jump;
   unsigned loop;
};

/* Lines that are mostly skipped. They go after all the others, out of the CPU's way. */
struct detour {
   const struct placed_line *first;
   size_t jump;
};

struct assembler {
   const struct listing *l;
   struct x86_target target;
   VECTOR(uint8_t) bytes;
   VECTOR(struct nest) nests;
   VECTOR(struct detour) detours;
   /* What the general registers hold, so that it is not loaded again. */
   struct loaded {
      value tables[DI + 1], index;
      unsigned lane;
   } loaded;
};

static struct x86_place direct(unsigned reg)
{
   return (struct x86_place){.reg = reg};
}

static struct x86_place in_frame(size_t offset)
{
   return (struct x86_place){.reg = FRAME, .is_memory = true, .offset = (int32_t)offset};
}

#define HEADER(field) in_frame(offsetof(struct x86_frame, field))

static struct x86_place place_of(const struct assembler *a, value v)
{
   const struct value_info *info = value_info(a->l, v);
   struct x86_place place = in_frame(info->offset);
   place.reg = info->kind == VALUE_ROW ? ROWS : FRAME;
   return place;
}

static void put(struct assembler *a, const struct x86_instruction *instruction)
{
   while (a->bytes.count + X86_LONGEST_INSTRUCTION > a->bytes.capacity)
      a->bytes.items = vector_grow(a->l->arena, a->bytes.items, &a->bytes.capacity, 1);
   a->bytes.count =
      x86_encode(a->target, instruction, a->bytes.items + a->bytes.count) - a->bytes.items;
}

#define PUT(name, ...) put(a, &(struct x86_instruction){.op = X86_##name, __VA_ARGS__})

/* ---- Jumps ---- */

static size_t jump(struct assembler *a, enum x86_op op)
{
   put(a, &(struct x86_instruction){.op = op});
   return a->bytes.count;
}

static void aim(struct assembler *a, size_t from, size_t to)
{
   int32_t distance = (int32_t)(to - from);
   memcpy(a->bytes.items + from - sizeof distance, &distance, sizeof distance);
}

static size_t label(struct assembler *a)
{
   a->loaded = (struct loaded){0};
   return a->bytes.count;
}

/* JE then jumps if the condition holds in no lane. */
static void test(struct assembler *a, unsigned condition)
{
   if (a->target.isa == ISA_AVX512) {
      PUT(PMOVD2M, .place = direct(condition));
      PUT(KORTESTW);
   } else {
      PUT(MOVMSKPS, .reg = CX, .place = direct(condition));
      PUT(TEST, .reg = CX, .place = direct(CX));
   }
}

static size_t jump_if_none(struct assembler *a, unsigned condition)
{
   test(a, condition);
   return jump(a, X86_JE);
}

static void end_loop(struct assembler *a, struct nest loop)
{
   aim(a, jump(a, X86_JMP), loop.start);
   aim(a, loop.overrun_jump, label(a));
   PUT(MOV_NUMBER, .place = direct(ITERATIONS_LEFT), .immediate = 0);
   PUT(CMP, .place = HEADER(overrun_loop), .immediate = 0);
   size_t is_known = jump(a, X86_JNE);
   PUT(MOV_NUMBER, .place = HEADER(overrun_loop), .immediate = (int32_t)loop.loop + 1);
   aim(a, is_known, label(a));
   aim(a, loop.exit_jump, label(a));
}

/* ---- Functions ---- */

/* Mask register n has bit n alone. Register 0 takes the results of comparisons. */
static void fill_masks(struct assembler *a)
{
   for (unsigned mask = 1; a->target.isa == ISA_AVX512 && mask < 8; mask++) {
      PUT(MOV_NUMBER, .place = direct(AX), .immediate = 1 << mask);
      PUT(KMOVW, .reg = mask, .place = direct(AX));
   }
}

/* Code that uses only SSE is slow while the upper halves of the registers are in use. */
static void leave_avx(struct assembler *a)
{
   if (a->target.isa != ISA_BASELINE)
      PUT(ZEROUPPER);
}

static unsigned argument(const struct assembler *a, unsigned index)
{
   return a->target.is_64_bit ? (index ? SI : DI) : (index ? DX : AX);
}

/* With the return address and the kept registers, it makes a multiple of 16 bytes. */
static int32_t stack_padding(const struct assembler *a)
{
   return a->target.is_64_bit ? 8 : 12;
}

static void enter(struct assembler *a)
{
   for (unsigned i = 0; i < COUNT_OF(kept_registers); i++)
      PUT(PUSH, .place = direct(kept_registers[i]));
   PUT(ADD_POINTER, .place = direct(SP), .immediate = -stack_padding(a));
   PUT(MOV_POINTER, .reg = FRAME, .place = direct(argument(a, 0)));
}

static void leave(struct assembler *a)
{
   leave_avx(a);
   PUT(ADD_POINTER, .place = direct(SP), .immediate = stack_padding(a));
   for (unsigned i = COUNT_OF(kept_registers); i--;)
      PUT(POP, .place = direct(kept_registers[i]));
   PUT(RET);
}

static void start_groups(struct assembler *a)
{
   enter(a);
   fill_masks(a);
   VECTOR_PUSH(a->l->arena, &a->nests, {.start = label(a)});
   PUT(MOV_POINTER, .reg = ROWS, .place = HEADER(group_rows));
   PUT(MOV, .reg = ITERATIONS_LEFT, .place = HEADER(iteration_limit));
}

static void end_groups(struct assembler *a, unsigned lanes)
{
   PUT(ADD_POINTER, .place = HEADER(group_rows), .immediate = (int32_t)(lanes * sizeof(float)));
   PUT(SUB, .place = HEADER(lanes_left), .immediate = (int32_t)lanes);
   aim(a, jump(a, X86_JG), VECTOR_POP(&a->nests).start);
   leave(a);
}

static struct x86_place saved_register(const struct assembler *a, unsigned reg)
{
   return in_frame(SAVED_REGISTERS_OFFSET + reg * x86_vector_bytes(a->target));
}

static void call_out(struct assembler *a, unsigned step, uint32_t busy_registers)
{
   FOREACH_BIT (reg, busy_registers)
      PUT(MOVAPS_STORE, .reg = reg, .place = saved_register(a, reg));
   leave_avx(a);
   PUT(MOV_POINTER, .reg = argument(a, 0), .place = direct(FRAME));
   PUT(MOV_NUMBER, .place = direct(argument(a, 1)), .immediate = (int32_t)step);
   PUT(CALL, .place = HEADER(call_out));
   label(a);
   PUT(MOV_POINTER, .reg = ROWS, .place = HEADER(group_rows));
   fill_masks(a);
   FOREACH_BIT (reg, busy_registers)
      PUT(MOVAPS, .reg = reg, .place = saved_register(a, reg));
}

/* ---- Lines ---- */

static void put_control(struct assembler *a, const struct placed_line *placed,
                        struct x86_code *code)
{
   unsigned condition = placed->instruction.reg;
   switch ((enum line_op)placed->line->op) {
   case LINE_START:
      leave(a);
      code->batch_entry = label(a);
      start_groups(a);
      break;
   case LINE_SELDOM:
      test(a, condition);
      jump(a, X86_JNE);
      VECTOR_PUSH(a->l->arena, &a->detours, {.first = placed + 1, .jump = label(a)});
      break;
   case LINE_END_SELDOM:
      break;
   case LINE_IF:
      VECTOR_PUSH(a->l->arena, &a->nests, {.exit_jump = jump_if_none(a, condition)});
      break;
   case LINE_END:
      aim(a, VECTOR_POP(&a->nests).exit_jump, label(a));
      break;
   case LINE_LOOP:
      VECTOR_PUSH(a->l->arena, &a->nests, {.start = label(a)});
      break;
   case LINE_WHILE:
      VECTOR_LAST(&a->nests).loop = placed->line->detail;
      VECTOR_LAST(&a->nests).exit_jump = jump_if_none(a, condition);
      PUT(SUB, .place = direct(ITERATIONS_LEFT), .immediate = 1);
      VECTOR_LAST(&a->nests).overrun_jump = jump(a, X86_JB);
      break;
   case LINE_REPEAT:
      end_loop(a, VECTOR_POP(&a->nests));
      break;
   case LINE_CALL:
      call_out(a, placed->line->detail, placed->busy_registers);
      break;
   }
}

/* An index is never a variable, so what was loaded of it stays right. */
static struct x86_place place_in_table(struct assembler *a, const struct line *line)
{
   if (a->loaded.tables[line->base] != line->table)
      PUT(MOV_POINTER, .reg = line->base, .place = place_of(a, line->table));
   if (a->loaded.index != line->index || a->loaded.lane != line->lane) {
      struct x86_place lane = place_of(a, line->index);
      lane.offset += line->lane * (int32_t)sizeof(int);
      PUT(MOV, .reg = AX, .place = lane);
   }
   a->loaded.tables[line->base] = line->table;
   a->loaded.index = line->index;
   a->loaded.lane = line->lane;
   return (struct x86_place){.reg = line->base,
                             .is_memory = true,
                             .is_indexed = true,
                             .offset = (int32_t)(line->detail * sizeof(int))};
}

static void put_instruction(struct assembler *a, const struct placed_line *placed)
{
   struct x86_instruction instruction = placed->instruction;
   unsigned result = instruction.reg;
   if (placed->in_memory)
      instruction.place = place_of(a, placed->in_memory);
   else if (placed->line && placed->line->table)
      instruction.place = place_in_table(a, placed->line);

   if (a->target.isa == ISA_AVX512 && x86_ops[instruction.op].properties & COMPARES) {
      instruction.reg = 0;
      put(a, &instruction);
      PUT(PMOVM2D, .reg = result);
   } else if (instruction.op != X86_MOVAPS || placed->in_memory ||
              instruction.place.reg != result) {
      put(a, &instruction);
   }
   if (value_info(a->l, placed->written)->is_stored)
      PUT(MOVAPS_STORE, .reg = result, .place = place_of(a, placed->written));
}

static bool is_line(const struct placed_line *placed, enum line_op op)
{
   return placed->line && placed->line->op == op;
}

static void put_detour(struct assembler *a, struct detour detour)
{
   aim(a, detour.jump, label(a));
   for (const struct placed_line *placed = detour.first; !is_line(placed, LINE_END_SELDOM);
        placed++)
      put_instruction(a, placed);
   aim(a, jump(a, X86_JMP), detour.jump);
}

void x86_assemble(const struct listing *l, placed_list lines, struct x86_code *code)
{
   struct assembler a = {.l = l, .target = l->target};
   enter(&a);
   VECTOR_FOREACH (placed, &lines) {
      if (placed->line && line_is_control(placed->line))
         put_control(&a, placed, code);
      else
         put_instruction(&a, placed);
      if (is_line(placed, LINE_SELDOM))
         while (!is_line(placed, LINE_END_SELDOM))
            placed++;
   }
   end_groups(&a, code->group_lanes);
   VECTOR_FOREACH (detour, &a.detours)
      put_detour(&a, *detour);
   code->bytes = a.bytes.items;
   code->size = a.bytes.count;
}
