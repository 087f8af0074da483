#include "runtime/x86/builder.h"

/* The lines between the start and the end of a branch or a loop. */
struct block_info {
   unsigned parent;
   bool is_closed, is_branch, is_seldom;
};

/* The lines so far, but for those of an inner loop that is open, and the block that they end in. */
struct body {
   line_list lines;
   unsigned block;
};

/* A line, or a given value, in the form of words without padding. */
struct key {
   uint32_t words[8];
};

struct known {
   struct key key;
   value result; /* 0 in an empty entry */
   unsigned block;
};

enum { FIRST_CAPACITY = 512, KEY_OF_GIVEN = 0xff };

void x86_builder_start(struct builder *b, struct listing *l)
{
   *b = (struct builder){.l = l, .isa = l->target.isa, .known_capacity = FIRST_CAPACITY};
   b->known = ARENA_ARRAY(l->arena, struct known, b->known_capacity);
   VECTOR_PUSH(l->arena, &b->blocks, {0});
   VECTOR_PUSH(l->arena, &b->bodies, {0});
   listing_add_value(l, (struct value_info){.kind = VALUE_GIVEN}); /* stands for none */
}

static void append_all(struct builder *b, line_list *to, line_list from)
{
   VECTOR_FOREACH (line, &from)
      VECTOR_PUSH(b->l->arena, to, *line);
}

static void append(struct builder *b, struct line line)
{
   VECTOR_PUSH(b->l->arena, &VECTOR_LAST(&b->bodies).lines, line);
}

void x86_builder_finish(struct builder *b)
{
   struct listing *l = b->l;
   l->lines = b->set_up;
   VECTOR_PUSH(l->arena, &l->lines, {.op = LINE_START});
   append_all(b, &l->lines, b->bodies.items->lines);
}

/* ---- Numbering ---- */

static struct known *find_entry(const struct builder *b, const struct key *key)
{
   uint32_t hash = 0;
   for (unsigned i = 0; i < COUNT_OF(key->words); i++)
      hash = (hash ^ hash >> 15 ^ key->words[i]) * 0x9e3779b1;
   for (hash ^= hash >> 15;; hash++) {
      struct known *entry = &b->known[hash & (b->known_capacity - 1)];
      if (!entry->result || !memcmp(&entry->key, key, sizeof *key))
         return entry;
   }
}

static void grow_table(struct builder *b)
{
   const struct known *old = b->known, *end = old + b->known_capacity;
   b->known_capacity *= 4;
   b->known = ARENA_ARRAY(b->l->arena, struct known, b->known_capacity);
   for (; old < end; old++)
      if (old->result)
         *find_entry(b, &old->key) = *old;
}

/* Its `result` is 0 unless that can be used here; then the caller must set it. */
static struct known *look_up(struct builder *b, struct key key)
{
   if (2 * b->known_count >= b->known_capacity)
      grow_table(b);
   struct known *entry = find_entry(b, &key);
   b->known_count += !entry->result;
   if (!entry->result || b->blocks.items[entry->block].is_closed)
      *entry = (struct known){.key = key};
   return entry;
}

/* ---- Values ---- */

value x86_given(struct builder *b, enum x86_given_kind kind, uint64_t bits)
{
   struct known *entry = look_up(b, (struct key){{KEY_OF_GIVEN, kind, bits, bits >> 32}});
   if (!entry->result)
      entry->result = listing_add_value(b->l, (struct value_info){
                                                 .kind = VALUE_GIVEN,
                                                 .given = kind,
                                                 .varies = kind == GIVEN_LANE_NUMBERS,
                                                 .bits = bits,
                                              });
   return entry->result;
}

value x86_splat_int(struct builder *b, int32_t number)
{
   return x86_given(b, GIVEN_CONSTANT, (uint32_t)number * UINT64_C(0x100000001));
}

value x86_splat(struct builder *b, float number)
{
   return x86_splat_int(b, (union arbsl_scalar){.f = number}.i);
}

bool x86_is_constant(const struct builder *b, value v, int32_t *word)
{
   const struct value_info *info = value_info(b->l, v);
   *word = (int32_t)info->bits;
   return info->kind == VALUE_GIVEN && info->given == GIVEN_CONSTANT &&
          (uint32_t)info->bits == info->bits >> 32;
}

value x86_row_value(struct builder *b, unsigned row)
{
   return listing_add_value(
      b->l,
      (struct value_info){.kind = VALUE_ROW, .varies = true, .offset = row * sizeof(union row)});
}

static value add_line(struct builder *b, struct line line, struct value_info result)
{
   line.result = listing_add_value(b->l, result);
   line_list *list =
      result.kind == VALUE_SET_UP ? &b->set_up : &b->bodies.items[result.depth].lines;
   VECTOR_PUSH(b->l->arena, list, line);
   return line.result;
}

value x86_compute(struct builder *b, struct line line)
{
   const value sources[] = {line.operands[0], line.operands[1], line.operands[2], line.index};
   bool varies = false, lasts = !line.table, reads_variable = false;
   unsigned depth = 0, deepest = b->bodies.count - 1;
   for (unsigned i = 0; i < COUNT_OF(sources); i++) {
      const struct value_info *info = value_info(b->l, sources[i]);
      varies |= info->varies;
      lasts &= info->kind == VALUE_GIVEN || info->kind == VALUE_SET_UP;
      reads_variable |= info->kind == VALUE_VARIABLE;
      depth = MAX2(depth, MIN2(info->depth, deepest));
   }
   const struct block_info *block = &b->blocks.items[VECTOR_LAST(&b->bodies).block];
   if (!lasts && (reads_variable || block->is_branch))
      depth = deepest;
   varies |= !lasts && block->is_seldom;
   uint32_t bytes = line.op | line.immediate << 8 | line.lane << 16;
   struct known *entry =
      look_up(b, (struct key){{bytes, sources[0], sources[1], sources[2], sources[3], line.table,
                               line.detail, reads_variable ? b->epoch : 0}});
   if (!entry->result) {
      struct value_info result = {
         .kind = lasts ? VALUE_SET_UP : VALUE_COMPUTED, .varies = varies, .depth = depth};
      entry->result = add_line(b, line, result);
      entry->block = lasts ? 0 : b->bodies.items[depth].block;
   }
   return entry->result;
}

/* ---- What changes ---- */

value x86_new_variable(struct builder *b, bool varies)
{
   return listing_add_value(b->l, (struct value_info){.kind = VALUE_VARIABLE, .varies = varies});
}

void x86_assign(struct builder *b, value variable, value v)
{
   append(b, (struct line){.op = X86_MOVAPS, .result = variable, .operands = {v}});
   b->epoch++;
}

value x86_variable_from(struct builder *b, value v)
{
   value variable = x86_new_variable(b, true);
   x86_assign(b, variable, v);
   return variable;
}

value x86_snapshot(struct builder *b, value v)
{
   return add_line(
      b, (struct line){.op = X86_MOVAPS, .operands = {v}},
      (struct value_info){.varies = value_info(b->l, v)->varies, .depth = b->bodies.count - 1});
}

void x86_store_row(struct builder *b, unsigned row, value v)
{
   append(b,
          (struct line){.op = X86_MOVAPS_STORE, .result = x86_row_value(b, row), .operands = {v}});
}

void x86_control(struct builder *b, enum line_op op, value condition, unsigned detail)
{
   unsigned block = VECTOR_LAST(&b->bodies).block;
   if (op == LINE_LOOP) {
      b->epoch++;
      VECTOR_PUSH(b->l->arena, &b->bodies, {0});
   }
   append(b, (struct line){.op = op, .operands = {condition}, .detail = detail});
   if (op == LINE_REPEAT) {
      line_list loop = VECTOR_POP(&b->bodies).lines;
      append_all(b, &VECTOR_LAST(&b->bodies).lines, loop);
   }
   if (op == LINE_IF || op == LINE_SELDOM || op == LINE_LOOP) {
      VECTOR_LAST(&b->bodies).block = b->blocks.count;
      VECTOR_PUSH(b->l->arena, &b->blocks,
                  {.parent = block, .is_branch = op != LINE_LOOP, .is_seldom = op == LINE_SELDOM});
   } else if (op == LINE_END || op == LINE_END_SELDOM || op == LINE_REPEAT) {
      b->blocks.items[block].is_closed = true;
      VECTOR_LAST(&b->bodies).block = b->blocks.items[block].parent;
   }
}
